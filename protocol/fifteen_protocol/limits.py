"""The limits that docs/PROTOCOL.md promises."""

REQUEST_BYTES = 4096
KEEPER_REQUEST_BYTES = 16_384  # a shuffle step is larger than any other request
MESSAGE_BYTES = 256 * 1024
ITEMS = 256  # in one array or map
NAME_LENGTH = 24
CHAT_LENGTH = 200
PASSWORD_LENGTH = 200
SHORTEST_TOKEN, LONGEST_TOKEN = 22, 128  # one that a client makes; 22 of base64 hold 128 bits
CHIPS = 10_000_000  # one buy-in
CHIPS_IN_GAME = 2_000_000_000  # rebuys stop here, so that every count fits 32 bits
HELLO_SECONDS = 10.0
SKIP_SECONDS = 20
SHORTEST_TURN, SLOWEST_PACE = 10, 10  # in seconds, for what the owner may set at the table
UNGREETED = 100  # connections yet to say hello, plus one for each seat that the host may have
SPECTATORS = 50
SCREENS = 20  # at one table
HANDS_AT_A_TIME = 3  # in answer to one `get_hands`
PLAYERS_IN_GAME = 200
PLAYERS_FROM_ONE_ADDRESS = 60
LONGEST_SECONDS = 86_400  # for any clock, pace or finishing time
OUTBOX_BYTES = 512 * 1024
REFUSALS_IN_A_ROW = 50
CHAT_BURST, CHAT_PER_SECOND = 8, 1.0
REQUEST_BURST, REQUESTS_PER_SECOND = 40, 10.0
REJOIN_BURST, NEWCOMER_BURST, HELLOS_PER_SECOND = 10, 64, 1.0
