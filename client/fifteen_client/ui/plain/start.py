"""The start screen, in plain mode."""

import trio

from fifteen_client.net import discovery
from fifteen_client.net.address import parse_address
from fifteen_client.ui.parser import valid_name
from fifteen_client.ui.plain.stdio import read_own_line
from fifteen_client.ui.questions import Misunderstood
from fifteen_client.ui.start import TAGLINE, Plan, traditional_rules
from fifteen_protocol.text import tidy


def choose_plan(name: str, *, join_only: bool) -> tuple[Plan | None, str]:
    """The choice, or None to quit, and the name that the person ended with."""
    print(f"Fifteen. {TAGLINE}", flush=True)
    games = _list_games()
    own = "" if join_only else "play to play against bots, learn for a lesson, host to host, "
    while True:
        print(
            f"You are {name}. Type {own}a game's number or an address to join it, "
            "look to search again, name and a new name, help, or quit.",
            flush=True,
        )
        typed = read_own_line()
        line = "quit" if typed is None else tidy(typed)
        word, _, rest = line.partition(" ")
        try:
            match word.casefold():
                case "q" | "quit" | "exit":
                    return None, name
                case "p" | "play" if not join_only:
                    return "play", name
                case "learn" | "lesson" if not join_only:
                    return "learn", name
                case "h" | "host" if not join_only:
                    return "host", name
                case "n" | "name":
                    name = valid_name(rest)
                case "?" | "help" | "rules":
                    print(*filter(None, traditional_rules().lines), sep="\n")
                case "l" | "look" | "":
                    games = _list_games()
                case other:
                    target = rest if other in ("j", "join") else line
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
