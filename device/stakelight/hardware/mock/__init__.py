"""Stand-ins for the parts. They sit beneath the real libraries, so the production drivers run on them."""
