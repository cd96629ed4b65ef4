"""The start screen, in plain mode."""

import trio

from fifteen_client.net import discovery
from fifteen_client.net.address import parse_address
from fifteen_client.ui.parser import Misunderstood, valid_name
from fifteen_client.ui.plain.console import read_input
from fifteen_client.ui.start import TAGLINE, Plan
from fifteen_protocol.text import tidy


def choose_plan(name: str, *, join_only: bool) -> tuple[Plan | None, str]:
    """The choice, or None to quit, and the name that the person ended with."""
    print(f"Fifteen. {TAGLINE}", flush=True)
    games = _list_games()
    own = "" if join_only else "play to play against bots, host to host a game, "
    while True:
        print(
            f"You are {name}. Type {own}a game's number or an address to join it, "
            "look to search again, name and a new name, or quit.",
            flush=True,
        )
        line = _read_line()
        word, _, rest = line.partition(" ") if line is not None else ("quit", "", "")
        try:
            match word.casefold():
                case "q" | "quit" | "exit":
                    return None, name
                case "p" | "play" if not join_only:
                    return "play", name
                case "h" | "host" if not join_only:
                    return "host", name
                case "n" | "name":
                    name = valid_name(rest)
                case "l" | "look" | "":
                    games = _list_games()
                case other:
                    target = rest if other in ("j", "join") else line or ""
                    game = games.get(target or "1")
                    return game.address if game else parse_address(target), name
        except (Misunderstood, ValueError) as problem:
            print(problem)


def _list_games() -> dict[str, discovery.NearbyGame]:
    games = {str(number): game for number, game in enumerate(trio.run(discovery.look), 1)}
    for number, game in games.items():
        print(f"{number}: {game.describe()}")
    if not games and discovery.is_enabled():
        print(f"No game was found nearby. {discovery.NONE_FOUND}")
    return games


def _read_line() -> str | None:
    """A byte at a time, so that the lines after it are left for the game."""
    line = bytearray()
    while (byte := read_input(1)) not in (b"\n", b""):
        line += byte
    return tidy(line.decode(errors="replace")) if line or byte else None
