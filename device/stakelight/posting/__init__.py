"""Results go to a webhook in Discord's format. It follows the journal, and knows no game."""
