"""Sentences that may begin with a list of players."""

from collections.abc import Collection

from fifteen_client.view.words import Voice


def capitalize_you(text: str, names: Collection[str], voice: Voice) -> str:
    """Give a sentence its capital, if the list of `names` in it begins with "you".

    Anyone else's name keeps the case that its owner gave it.
    """
    if voice.me not in names:
        return text
    return text[0].upper() + text[1:]
