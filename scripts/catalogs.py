"""Brings the catalogs up to date with the messages in the source.

    python scripts/catalogs.py        adds new messages to each catalog, and drops unused ones
    python scripts/catalogs.py de     does that, and begins a catalog for German too

Babel's own extractor takes one message from a call, where `Voice.about` has two.
"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
CATALOGS = ROOT / "client/fifteen_client/languages"
SOURCE_FOLDERS = ("client", "bots", "app", "server", "protocol")


class Message(NamedTuple):
    text: str
    plural: str | None = None
    context: str | None = None

    @property
    def id(self) -> str | tuple[str, str]:
        return (self.text, self.plural) if self.plural else self.text


class Use(NamedTuple):
    """One call that says a message."""

    message: Message
    file: str
    call: ast.Call


def uses() -> Iterator[Use]:
    """Every place in the source where a message is written."""
    for folder in SOURCE_FOLDERS:
        for path in sorted((ROOT / folder).rglob("*.py")):
            tree = ast.parse(path.read_text("utf-8"))
            calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
            for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
                for message in _messages_in(call):
                    yield Use(message, path.relative_to(ROOT).as_posix(), call)


def _messages_in(call: ast.Call) -> list[Message]:
    function = ast.unparse(call.func)
    arguments = [_literal(each) for each in call.args]
    if function.endswith(".say") or function == "Phrase":
        found = [Message(text) for text in arguments[:1]]
    elif function.endswith(".about"):
        found = [Message(text) for text in arguments[1:3]]
    elif function.endswith(".say_count"):
        found = [Message(arguments[0], plural=arguments[1])]
    elif function.endswith(".about_count"):
        found = [Message(one, plural=many) for one, many in arguments[1:3]]
    elif function.endswith((".say_in", "Phrase.in_context")):
        found = [Message(arguments[1], context=arguments[0])]
    else:
        found = []
    return [message for message in found if isinstance(message.text, str)]


def _literal(node: ast.expr) -> Any:
    """The value of a constant or of a tuple of them. None for any other expression."""
    if isinstance(node, ast.Tuple):
        return tuple(_literal(each) for each in node.elts)
    return node.value if isinstance(node, ast.Constant) else None


def template() -> Catalog:
    """A catalog of every message, with no translations."""
    catalog = Catalog()
    for message, file, _ in uses():
        catalog.add(message.id, context=message.context, locations=[(file, None)])
    return catalog


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(path: Path, catalog: Catalog) -> None:
    with path.open("wb") as file:
        write_po(file, catalog, width=100, ignore_obsolete=True, include_lineno=False)


def main(new_codes: list[str]) -> None:
    catalogs = {path: read(path) for path in CATALOGS.glob("*.po")}
    for code in new_codes:
        blank = Catalog(code, project="Fifteen", header_comment=f"# Fifteen: {code}", fuzzy=False)
        catalogs.setdefault(CATALOGS / f"{code}.po", blank)
    messages = template()
    for path, catalog in catalogs.items():
        catalog.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        write(path, catalog)
        missing = [each for each in catalog if each.id and not is_translated(each.string)]
        print(f"{path.name}: {len(missing)} of {len(catalog)} messages have no translation.")


def is_translated(translation: str | tuple[str, ...] | list[str] | None) -> bool:
    """Whether every form has its text. Babel gives a new message None."""
    if isinstance(translation, tuple | list):
        return all(translation)
    return bool(translation)


if __name__ == "__main__":
    main(sys.argv[1:])
