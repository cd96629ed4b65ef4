"""Every style on the screen.

A piece of text names one style or several. An entry with two names, such as "felt quiet", applies
to text that has both, and overrides what each says alone.

Text off the table keeps the terminal's colours, or uses those that read on light and on dark. The
table brings its own background. NO_COLOR drops backgrounds, so what must keep its shape there is
drawn in reverse (cards, the name of the player to move) or with block characters (the rail).
"""

from prompt_toolkit.styles import Style

_TEXT = {
    "quiet": "dim",
    "strong": "bold",
    "bar": "reverse",  # the header
    "selected": "reverse",  # by the arrows
    "lit": "bold reverse ansigreen",  # the button whose key is in the line
    "key": "bold ansicyan",
    "turn": "bold ansigreen",
    "good": "bold ansigreen",
    "bad": "bold ansired",
    "red-suit": "ansired",
    # The tones of the log.
    "heading": "bold underline",
    "result": "bold",
    "news": "dim",
    "chat": "ansicyan",
    "hint": "ansicyan",
    "lesson": "ansicyan",
    "warning": "bold ansimagenta",
}

_TABLE = {
    "felt": "bg:#005f00 #ffffff",  # the cloth, and text on it
    "felt quiet": "nodim #afd7af",
    "felt good": "#ffd75f",
    "felt bad": "#ffafaf",
    "felt print": "#5faf5f",  # marks printed on the cloth: the name, and where a card goes
    "rail": "#875f00",  # the wooden edge of the table
    "plate": "bg:#303030 #eeeeee",  # the box with a player's name and stack
    "plate quiet": "nodim #bcbcbc",
    "plate good": "#87ff87",
    "plate bad": "#ff8787",
    "plate turn": "#ffd75f",
    "plate rim": "#8a8a8a",  # its frame
    "moving": "bold reverse #ffd75f bg:#000000",  # the name of the player to move
    "winning": "bold reverse #87ff87 bg:#000000",
    "banner": "bold reverse #ffd75f bg:#000000",  # a moment, or the game's winner
    "bubble": "reverse #ffffff bg:#000000",  # chat, at the speaker's seat
    "dealer": "bold reverse #ffaf00 bg:#000000",  # the D that marks the dealer
    # Reverse swaps the two colours, so here `bg` is that of the rank and the suit.
    "black-card": "reverse #ffffff bg:#000000",
    "red-card": "reverse #ffffff bg:#d70000",
    "card-edge": "reverse #ffffff bg:#808080",
    "card-back": "bg:#0000af #afd7ff",
}

# By the background of a cell of the QR code.
_QR = {
    "qr-dark": "#ffffff bg:#000000",
    "qr-light": "reverse #ffffff bg:#000000",
}

# By what a chip is worth: its colour, and the shade that parts it from the next in a stack.
_CHIPS = {
    1: ("#ffffff", "#a8a8a8"),
    5: ("#ff5f5f", "#af0000"),
    25: ("#5fafff", "#005fd7"),
    100: ("#ffd700", "#af8700"),
    500: ("#ff87ff", "#af00af"),
}
CHIP_VALUES = tuple(_CHIPS)

_COLOURED = {
    **_TEXT,
    **_TABLE,
    **{f"chip-{value}": colour for value, (colour, _) in _CHIPS.items()},
    **{f"stack-{value}": f"{colour} bg:{shade}" for value, (colour, shade) in _CHIPS.items()},
}


def _without_colour(style: str) -> str:
    return " ".join(word for word in style.split() if not word.startswith(("#", "bg:", "ansi")))


STYLE = Style.from_dict(_COLOURED | _QR)
# The QR code keeps its black and white. In the terminal's own two colours, it would come out
# inverted on either a light theme or a dark one.
NO_COLOR_STYLE = Style.from_dict(
    {name: _without_colour(style) for name, style in _COLOURED.items()} | _QR
)
