"""`fifteen history`."""

import gc
import json
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

import click
import msgspec

from fifteen import options
from fifteen.history.by_number import numbered_game, numbered_games
from fifteen.history.reading import PastGame
from fifteen.history.record.games import SeenHand
from fifteen.options import Whole
from fifteen.person.output import print_report
from fifteen_client.view.narration import narrate
from fifteen_client.view.standings import standings_page
from fifteen_client.view.words import Voice, counted, listing
from fifteen_protocol.events import HandBegan, gains

_MISSED = "missed while you were offline"
_PARTLY_MISSED = "part of it was missed while you were offline"
_PRINTABLE_ASCII = bytes(range(0x20, 0x7F))
_FEW_LETTERS = 50  # escaping a non-ASCII letter takes a pass over the line, so more go to `json`
_LONGEST_GAP = 1000  # a longer run of missed hands is exported as one line


@click.command("history")
@click.argument("number", type=Whole(1, 10**9), required=False, metavar="[GAME]")
@click.argument("hand", type=Whole(1, 10**9), required=False)
@click.option("--json", "as_json", is_flag=True, help="Export JSON Lines, one hand a line.")
@options.plain
@options.data_dir
def command(
    number: int | None, hand: int | None, as_json: bool, plain: bool, data_dir: Path
) -> None:
    """List past games, show one GAME, or retell one HAND of it."""
    gc.freeze()  # decoding hands brings on collections, and each would walk every imported module
    if number is None:
        games = numbered_games(data_dir)
        lines = _export(games, None) if as_json else _list(games, data_dir)
    else:
        game, voice = numbered_game(number, data_dir), Voice(spoken=plain)
        if hand is not None:
            _check_hand(number, game, hand)
        if as_json:
            lines = _export({number: game}, hand)
        else:
            lines = _describe(number, game, voice) if hand is None else _retell(game, hand, voice)
    print_report(lines, "The history", is_json=as_json)


def _check_hand(number: int, game: PastGame, hand: int) -> None:
    if hand > game.hands_played:
        played = counted(game.hands_played, "finished hand")
        raise click.ClickException(f"Game {number} has {played}, so there is no hand {hand}.")
    if hand < game.first_hand:
        raise click.ClickException(
            f"You joined game {number} at hand {game.first_hand}, so you have no hand {hand}."
        )


def _list(games: dict[int, PastGame], data_dir: Path) -> Iterator[str]:
    for number, game in games.items():
        yield f"{number:>3}  {game.headline()}"
    if games:
        yield "fifteen history GAME shows one, and fifteen history GAME HAND retells a hand."
    else:
        yield f"No games are saved in {data_dir}. Each game that you play, host or join will be."


def _describe(number: int, game: PastGame, voice: Voice) -> Iterator[str]:
    yield f"Game {number}, {game.headline()}"
    yield from standings_page(game.standings, voice, final=game.is_over).lines
    yield ""
    if game.first_hand > 1:
        yield f"{_span(range(1, game.first_hand))}: before you joined"
    for hand in _hands_and_gaps(game, None):
        if isinstance(hand, range):
            yield f"{_span(hand)}: {_MISSED}"
        elif not hand.result:
            yield f"Hand {hand.number}: its end was {_MISSED}"
        else:
            changes = [f"{name} {net:+}" for name, net in gains(hand.events).items() if net]
            note = "" if hand.is_whole else f" ({_PARTLY_MISSED})"
            yield f"Hand {hand.number}: {', '.join(changes) or 'no chips moved'}{note}"


def _retell(game: PastGame, number: int, voice: Voice) -> Iterator[str]:
    for hand in _hands_and_gaps(game, number):
        if isinstance(hand, range):
            yield f"Hand {number} was {_MISSED}."
            return
        if not hand.is_whole:
            yield f"Hand {number}: {_PARTLY_MISSED}. This is what you saw."
        for event in hand.events:
            yield from (line.text for line in narrate(event, voice))
            if isinstance(event, HandBegan):
                yield f"Stacks: {listing(f'{s.name} {s.chips}' for s in event.stacks)}."


def _export(games: dict[int, PastGame], only: int | None) -> Iterator[str]:
    for number, game in games.items():
        began = datetime.fromtimestamp(game.began).astimezone().isoformat(timespec="seconds")
        facts = {"game": number, "began": began, "table": game.table, "values": game.values}
        for hand in _hands_and_gaps(game, only):
            for fields in _as_fields(hand):
                yield _as_json(facts | fields)


def _as_fields(hand: SeenHand | range) -> list[dict[str, object]]:
    if isinstance(hand, SeenHand):
        fields: dict[str, object] = {"hand": hand.number, "events": hand.events}
        return [fields if hand.is_whole else fields | {"missed": True}]
    if len(hand) > _LONGEST_GAP:
        return [{"hand": hand[0], "events": (), "missed": True, "through": hand[-1]}]
    return [{"hand": number, "events": (), "missed": True} for number in hand]


def _as_json(fields: dict[str, object]) -> str:
    """In ASCII, as `json.dumps` would give it, but several times as fast."""
    encoded = msgspec.json.format(msgspec.json.encode(fields), indent=0)
    text, letters = encoded.decode(), set(encoded.translate(None, _PRINTABLE_ASCII).decode())
    if len(letters) > _FEW_LETTERS:
        return json.dumps(msgspec.to_builtins(fields))
    for letter in letters:
        text = text.replace(letter, json.dumps(letter)[1:-1])
    return text


def _hands_and_gaps(game: PastGame, only: int | None) -> Iterator[SeenHand | range]:
    """Each hand, with a range in the place of those that were wholly missed."""
    due, last = (only, only) if only else (game.first_hand, game.hands_played)
    for hand in game.hands(due, last):
        if not hand.events:
            continue
        if hand.number > due:
            yield range(due, hand.number)
        yield hand
        due = hand.number + 1
    if due <= last:
        yield range(due, last + 1)


def _span(hands: range) -> str:
    return f"Hand {hands[0]}" if len(hands) == 1 else f"Hands {hands[0]} to {hands[-1]}"
