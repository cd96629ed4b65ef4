"""Past games as JSON Lines, one hand a line. docs/SAVED-GAMES.md has the format."""

import json
from collections.abc import Iterator
from datetime import datetime

import msgspec

from fifteen.history.reading import PastGame
from fifteen.history.record.games import SeenHand

_PRINTABLE_ASCII = bytes(range(0x20, 0x7F))
_FEW_LETTERS = 50  # escaping a non-ASCII letter takes a pass over the line, so more go to `json`
_LONGEST_GAP = 1000  # a longer run of missed hands is exported as one line


def export_hands(games: dict[int, PastGame], only: int | None = None) -> Iterator[str]:
    """Every hand of these numbered games, or `only` the hand with that number."""
    for number, game in games.items():
        began = datetime.fromtimestamp(game.began).astimezone().isoformat(timespec="seconds")
        facts = {"game": number, "began": began, "table": game.table, "values": game.values}
        for hand in game.hands_and_gaps(only):
            for fields in _as_fields(hand):
                yield _as_json(facts | fields)


def _as_fields(hand: SeenHand | range) -> list[dict[str, object]]:
    """The fields of each line for a hand, or for a run of missed hands."""
    if isinstance(hand, SeenHand):
        fields: dict[str, object] = {"hand": hand.number, "events": hand.events}
        if not hand.is_whole:
            fields["missed"] = True
        return [fields]
    if len(hand) > _LONGEST_GAP:
        return [{"hand": hand[0], "events": (), "missed": True, "through": hand[-1]}]
    return [{"hand": number, "events": (), "missed": True} for number in hand]


def _as_json(fields: dict[str, object]) -> str:
    """Encode as JSON in ASCII, as `json.dumps` would, but several times as fast."""
    encoded = msgspec.json.format(msgspec.json.encode(fields), indent=0)
    text = encoded.decode()
    letters = set(encoded.translate(None, _PRINTABLE_ASCII).decode())  # those to escape
    if len(letters) > _FEW_LETTERS:
        return json.dumps(msgspec.to_builtins(fields))
    for letter in letters:
        text = text.replace(letter, json.dumps(letter)[1:-1])
    return text
