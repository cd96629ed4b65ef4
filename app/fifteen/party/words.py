"""All that a party's terminal says, as whole sentences, and the words that it takes as answers.

None of it tells how a hand or a game went, since the room's screen may still be turning the cards.
"""

YES = ("y", "yes")
NO = ("n", "no")
NEXT_ADDRESS = "a"

# How to join
SCAN = "Scan the code with a phone, or open {url} on it."
OPEN = "On a phone, open {url} to play."
JOIN = "In a terminal, friends can join with: {command}"
SSH = "With nothing installed, they can join with: {command}"
ROOM = "The room's screen is at {url} for any browser or TV."
ROOM_HERE = "The room's screen is at {url} in this computer's browser."
OTHER_ADDRESS = "Type a and Enter to move the code to {address} ({network})."
NO_NETWORK = "This computer has no network. Join a Wi-Fi network or a hotspot to get a code."
ADDRESS_CHANGED = "This computer's address has changed, so everyone must use the new one."
OWNER = "The first person to sit chooses the game and starts it, on their phone."
LEAVE_IT = "Keep the lid open. Ctrl-C saves the game and stops the party."

# An unfinished game
UNFINISHED = "A game that began on {began:%Y-%m-%d} at {began:%H:%M} is unfinished, at hand {hand}."
PLAYERS = "These people were in it: {names}."
RESUME = "Press Enter to resume it, or type n and Enter for a new game. It stays saved."
PASSWORD = "This game has a password. Type it again, or a new one, and press Enter."
RESUMED = "The saved game goes on at hand {hand}, once its players are back."

# A claim to a seat
CLAIM = "Someone on another phone says that they are {name}, and asks for that seat."
ALLOW = "Is it really {name}? Type y or n, and Enter."
ALLOWED = "You have let {name} have the seat."
REFUSED = "You have refused the request for the seat of {name}."
CLAIM_GONE = "The request for the seat of {name} no longer needs your answer."

# The last party's choices
UNREADABLE = "The last party's choices cannot be read from {file}, so they are not used."
BAD_CHOICE = 'The choice "{text}" in {file} is no style or length, so it is not used.'

STOPPED = "The party has stopped, and its games are saved. Run fifteen party to go on."
