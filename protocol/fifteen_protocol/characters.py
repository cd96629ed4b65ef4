"""The character of a `normal` bot. The bot plays by it, and the host puts it on the bot's seat."""

CHARACTERS = ("careful", "bold", "curious")


def character_word(name: str) -> str:
    """The character of the bot with this name.

    The characters take turns through the alphabet, as the names of the host's bots do.
    """
    return CHARACTERS[(ord(name.casefold()[0]) - ord("a")) % len(CHARACTERS)]
