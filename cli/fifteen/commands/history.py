"""`fifteen history`."""

import json
import os
import sys
import time
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

import click
import msgspec

from fifteen import options
from fifteen.options import Whole
from fifteen.past_games import numbered_games
from fifteen.seat import say
from fifteen_client.text.narration import narrate
from fifteen_client.text.words import Voice, counted, listing
from fifteen_client.ui.pages import standings_page
from fifteen_protocol.events import HandBegan, gains
from fifteen_protocol.text import printable
from fifteen_server.storage.savefile import SavedGame, UnreadableError, read_hands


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
    games = numbered_games(data_dir)
    if number is not None:
        if number not in games:
            raise click.ClickException(f"There is no game {number}: fifteen history lists them.")
        games = {number: games[number]}
        if hand is not None and hand > (played := games[number].ledger.hands_played):
            raise click.ClickException(
                f"Game {number} has {counted(played, 'finished hand')}, so there is no hand {hand}."
            )
    voice = Voice(spoken=plain)
    if as_json:
        lines = _export(games, hand)
    elif number is None:
        lines = _list(games, data_dir)
    elif hand is None:
        lines = _describe(number, games[number], voice)
    else:
        lines = _retell(games[number], hand, voice)
    try:
        for line in lines:
            if as_json:
                click.echo(printable(line))
            else:
                say(line)
    except UnreadableError as problem:
        raise click.ClickException(f"{problem}.") from None
    except BrokenPipeError:
        raise  # the reader has seen enough, and click ends quietly
    except OSError as problem:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exiting tries again
        raise click.ClickException(f"The history cannot be written ({problem.strerror}).") from None


def _list(games: dict[int, SavedGame], data_dir: Path) -> Iterator[str]:
    for number, game in games.items():
        yield f"{number:>3}  {_headline(game)}"
    if games:
        yield "fifteen history GAME shows one, and fifteen history GAME HAND retells a hand."
    else:
        yield f"No games are saved in {data_dir}. A game is saved on the computer that hosts it."


def _describe(number: int, game: SavedGame, voice: Voice) -> Iterator[str]:
    yield f"Game {number}, {_headline(game)}"
    yield from standings_page(game.standings(), voice, final=game.ledger.stage == "over").lines
    yield ""
    for hand, events in read_hands(game):
        changes = [f"{name} {net:+}" for name, net in gains(events).items() if net]
        yield f"Hand {hand}: {', '.join(changes) or 'no chips moved'}"


def _retell(game: SavedGame, hand: int, voice: Voice) -> Iterator[str]:
    for _, events in read_hands(game, hand, hand):
        for event in events:
            yield from (line.text for line in narrate(event, voice))
            if isinstance(event, HandBegan):
                yield f"Stacks: {listing(f'{s.name} {s.chips}' for s in event.stacks)}."


def _export(games: dict[int, SavedGame], only: int | None) -> Iterator[str]:
    for number, game in games.items():
        began = datetime.fromtimestamp(game.began).astimezone().isoformat(timespec="seconds")
        facts = {"game": number, "began": began, "table": game.ledger.table}
        for hand, events in read_hands(game, only, only) if only else read_hands(game):
            line = facts | {"values": game.terms.values, "hand": hand, "events": events}
            yield json.dumps(msgspec.to_builtins(line))


def _headline(game: SavedGame) -> str:
    began = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.began))
    where = "solo" if game.path.name.startswith("solo") else f"table {game.ledger.table}"
    hands = counted(game.ledger.hands_played, "hand")
    if game.ledger.stage != "over":
        hands += ", unfinished"
    nets = ", ".join(f"{row.name} {row.net:+}" for row in game.standings())
    return f"{began}, {where}, {hands}: {nets}"
