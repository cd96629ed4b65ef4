"""English text that can be translated later, where the reader's language is known."""

import re
from collections.abc import Mapping
from typing import Self

_FIELD = re.compile(r"\{([a-z_]+)\}")


class Phrase(str):
    """English text that remembers the template and the fields that it was made from.

    Any program can use it as the string that it is. A console passes it to `Voice.say`, which
    looks the template up in its catalog. A phrase made with no fields may be given them there.
    """

    template: str
    fields: dict[str, object]
    context: str

    def __new__(cls, template: str, /, **fields: object) -> Self:
        phrase = super().__new__(cls, template.format(**fields) if fields else template)
        phrase.template = template
        phrase.fields = fields
        phrase.context = ""
        return phrase

    @classmethod
    def in_context(cls, context: str, template: str) -> Self:
        """Make a phrase whose English has several meanings. `context` says which this is."""
        phrase = cls(template)
        phrase.context = context
        return phrase

    def __str__(self) -> str:
        return self  # so that `str(error)` is still a phrase, if the error was raised with one


def plain(value: object) -> str:
    """The value as an ordinary string. msgspec encodes no subclass of one, such as a phrase."""
    return str.__str__(str(value))


def received_phrase(text: str, template: str, fields: Mapping[str, str]) -> str:
    """Make a phrase from a peer's template and fields, or return its text if they do not give it.

    Only bare `{names}` are taken, since `str.format` would do far more at a peer's word.
    """
    has_other_braces = not {"{", "}"}.isdisjoint(_FIELD.sub("", template))
    if not fields or has_other_braces or set(_FIELD.findall(template)) != fields.keys():
        return text
    values: dict[str, object] = dict(fields)
    if "cause" in fields:  # a cause is itself a message, and other fields are names and numbers
        values["cause"] = Phrase(fields["cause"])
    phrase = Phrase(template, **values)
    return phrase if phrase == text else text
