"""What both ends of a game must agree on: cards, messages and frames."""

VERSION = 1
DEFAULT_PORT = 1515
SEATS = 6
SERVICE_TYPE = "_fifteen._tcp.local."
