"""No two players at a table may have names that read alike."""

import unicodedata
from collections.abc import Collection
from functools import lru_cache
from itertools import count

from fifteen_protocol import limits
from fifteen_protocol.events import THE_HOST
from fifteen_protocol.text import name_key

# A `normal` bot's character goes by its name, and the names in a row here share one.
_BOT_NAMES = (
    ("Ada", "Dario", "Greta", "Jules"),
    ("Boris", "Edith", "Hugo"),
    ("Cleo", "Felix", "Iris"),
)


def unique_name(wanted: str, taken: Collection[str]) -> str:
    """The name itself, or else with the first number that makes it new: "Ann 2"."""
    taken = ["You", THE_HOST, *taken]  # each player is called "You" on their own screen
    name = wanted
    numbers = count(2)
    while any(read_alike(name, other) for other in taken):
        suffix = f" {next(numbers)}"
        name = wanted[: limits.NAME_LENGTH - len(suffix)].rstrip() + suffix
    return name


def bot_name(taken: Collection[str], bots: Collection[str]) -> str:
    """A name that is not taken, from the row that the fewest of the table's `bots` come from."""
    free = []
    for row in _BOT_NAMES:
        bots_from_row = sum(name in bots for name in row)
        free += [(bots_from_row, name) for name in row if unique_name(name, taken) == name]
    if not free:
        return "Bot"
    _, name = min(free)
    return name


def read_alike(one: str, other: str) -> bool:
    """Whether two names would be taken for the same."""
    if one.isascii() and other.isascii():
        return one.lower() == other.lower()
    return not _readings(one).isdisjoint(_readings(other))


@lru_cache(maxsize=1024)
def _readings(name: str) -> frozenset[str]:
    """What a name can be taken for, going by Unicode's lists of invisible and confusable signs."""
    # Imported here because the lists are large, and a table of ASCII names never needs them.
    import regex
    from confusable_homoglyphs.confusables import confusables_data

    def lookalikes(sign: str) -> list[str]:
        return [entry["c"].strip("\u200e") for entry in confusables_data.get(sign, ())]

    def standard_form(sign: str) -> str:
        # Each family of lookalikes has one member that lists the rest. The rest list only it.
        listed = lookalikes(sign)
        head = listed[0] if len(listed) == 1 else sign
        return min([head, *lookalikes(head)], key=lambda form: (not form.isascii(), form != head))

    visible = " ".join(regex.sub(r"\p{Default_Ignorable_Code_Point}", "", name).split())
    shape = "".join(map(standard_form, unicodedata.normalize("NFKD", visible)))
    return frozenset({f"letters {name_key(visible)}", f"shape {name_key(shape)}"})
