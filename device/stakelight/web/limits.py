"""How much the server takes from a client. docs/api.md lists these, and a test holds the two equal."""

JSON_BYTES = 64_000
FRAME_BYTES = 4_000_000
FRAMES_PER_SECOND = 30
HISTORY_PAGE = 200
COMMAND_ID_LENGTH = 64
UPLOADS = 2
"""Campaigns being received at once, each of which is held in memory. Another waits its turn."""

CONNECTIONS = 200
"""From the network. The machine itself has as many again, so that it is never crowded out."""
STREAMS = 50
"""For viewers. GMs' phones have as many again, and so has the machine."""

# One address on the network.
CONNECTIONS_PER_PEER = 32
REQUESTS_PER_SECOND = 30
REQUEST_BURST = 150

IDLE_SECONDS = 15
"""How long a connection may go without asking anything, pause in a body, or leave an event unread."""
FILE_COST = 0.1
"""What a script or a style counts as, in requests: one page loads dozens, and shows nothing if any is refused."""
