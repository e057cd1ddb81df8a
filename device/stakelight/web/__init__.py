"""The phone page, the table view, the simulator page and their API."""
