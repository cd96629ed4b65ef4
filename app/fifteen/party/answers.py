"""The words that a party's terminal takes as answers.

The English ones work in every language, and so does whatever the terminal says to type.
"""

from fifteen_client.view.words import Voice
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.text import simplified

YES = Phrase.in_context("typed for yes", "y")
NO = Phrase.in_context("typed for no", "n")
NEXT_ADDRESS = Phrase.in_context("typed for the next address", "a")


def yes_or_no(line: str, voice: Voice) -> bool | None:
    """True for a yes, False for a no, and None for any other line."""
    if line == "yes" or means(line, YES, voice):
        return True
    if line == "no" or means(line, NO, voice):
        return False
    return None


def means(line: str, answer: Phrase, voice: Voice) -> bool:
    """Whether a line from the keyboard is this answer, in English or in the voice's language."""
    return line in (answer, simplified(voice.say(answer)))
