"""How much the server takes from a client. docs/api.md lists these, and a test holds the two equal."""

JSON_BYTES = 64_000
HISTORY_PAGE = 200
COMMAND_ID_LENGTH = 64

# Clients on the network share each of these two, and the machine itself has its own, so it is never crowded out.
CONNECTIONS = 200
STREAMS = 50
# One address on the network.
CONNECTIONS_PER_PEER = 32
REQUESTS_PER_SECOND = 30
REQUEST_BURST = 150

IDLE_SECONDS = 15
"""How long a connection may go without asking anything, pause in a body, or leave an event unread."""
