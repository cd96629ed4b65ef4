"""Exports past games as JSON Lines, one hand a line. docs/SAVED-GAMES.md has the format.

A hand is "missed" if this computer did not see all of it, as when a guest's link was down.
"""

import json
from collections.abc import Iterator
from datetime import datetime

import msgspec

from fifteen.history.reading import PastGame
from fifteen.history.record.games import SeenHand

_PRINTABLE_ASCII = bytes(range(0x20, 0x7F))
# Escaping takes a pass over the line for each distinct character. With more, `json` is used.
_MOST_TO_ESCAPE = 50
_LONGEST_GAP = 1000  # a longer run of missed hands is exported as one line


def export_hands(games: dict[int, PastGame], only_hand: int | None = None) -> Iterator[str]:
    """Yield a line for each hand of the games, given by number, or for `only_hand` alone."""
    for number, game in games.items():
        began = datetime.fromtimestamp(game.began).astimezone().isoformat(timespec="seconds")
        game_fields = {"game": number, "began": began, "table": game.table, "values": game.values}
        for hand_or_gap in game.hands_and_gaps(only_hand):
            if isinstance(hand_or_gap, SeenHand):
                yield _as_json(game_fields | _hand_fields(hand_or_gap))
            else:
                for fields in _gap_fields(hand_or_gap):
                    yield _as_json(game_fields | fields)


def _hand_fields(hand: SeenHand) -> dict[str, object]:
    fields: dict[str, object] = {"hand": hand.number, "events": hand.events}
    if not hand.is_whole:
        fields["missed"] = True
    return fields


def _gap_fields(gap: range) -> list[dict[str, object]]:
    """The fields of each line for a run of hands that were wholly missed."""
    if len(gap) > _LONGEST_GAP:
        return [{"hand": gap[0], "events": (), "missed": True, "through": gap[-1]}]
    return [{"hand": number, "events": (), "missed": True} for number in gap]


def _as_json(fields: dict[str, object]) -> str:
    """Encode as JSON in ASCII, as `json.dumps` would, but several times as fast.

    msgspec is quick, but writes UTF-8, so each character beyond ASCII is escaped afterwards.
    """
    encoded = msgspec.json.format(msgspec.json.encode(fields), indent=0)
    text = encoded.decode()
    to_escape = set(encoded.translate(None, _PRINTABLE_ASCII).decode())
    if len(to_escape) > _MOST_TO_ESCAPE:
        return json.dumps(msgspec.to_builtins(fields))
    for character in to_escape:
        text = text.replace(character, json.dumps(character)[1:-1])
    return text
