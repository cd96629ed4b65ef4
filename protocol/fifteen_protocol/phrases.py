"""English text that can be translated later, where the reader's language is known."""

from typing import Self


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
