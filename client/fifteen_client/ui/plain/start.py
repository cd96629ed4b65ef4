"""The start screen, in plain mode."""

from collections.abc import Callable

import trio

from fifteen_client.net import discovery
from fifteen_client.net.address import parse_address
from fifteen_client.ui.plain.set_up import Say, ask_for_plan
from fifteen_client.ui.plain.stdio import read_own_line
from fifteen_client.ui.questions import Misunderstood
from fifteen_client.ui.start import NAME_QUESTION, TAGLINE, OwnGames, Plan, traditional_rules
from fifteen_client.ui.typed import valid_name
from fifteen_protocol.text import tidy


def choose_plan(
    name: str, own_games: OwnGames | None, say: Say, rename: Callable[[str], None]
) -> Plan | None:
    """None to quit. With no `own_games`, it offers only to join."""
    say(f"Fifteen. {TAGLINE}")
    if own_games and (standing := own_games.league_line(name)):
        say(standing)
    games = _list_games(say)
    own = "play to play against bots, learn for a lesson, host to host, " if own_games else ""
    while True:
        say(
            f"You are {name}. Type {own}a game's number or an address to join it, "
            "look to search again, name and a new name, help, or quit."
        )
        typed = read_own_line()
        line = "quit" if typed is None else tidy(typed)
        word, _, rest = line.partition(" ")
        try:
            match word.casefold():
                case "q" | "quit" | "exit":
                    return None
                case "p" | "play" if own_games:
                    if plan := ask_for_plan(own_games.set_up("play"), say):
                        return plan
                case "learn" | "lesson" if own_games:
                    return "learn"
                case "h" | "host" if own_games:
                    if plan := ask_for_plan(own_games.set_up("host"), say):
                        return plan
                case "n" | "name":
                    rename(name := valid_name(rest))
                case "?" | "help" | "rules":
                    for rule in filter(None, traditional_rules().lines):
                        say(rule)
                case "l" | "look" | "":
                    games = _list_games(say)
                case other:
                    target = rest if other in ("j", "join") else line
                    game = games.get(target or "1")
                    return game.address if game else parse_address(target)
        except (Misunderstood, ValueError) as problem:
            say(str(problem))
        except EOFError:
            return None


def ask_name(suggestion: str, say: Say) -> str | None:
    """None at the end of the input."""
    while True:
        say(f"{NAME_QUESTION} Type a name, or press Enter for {suggestion}.")
        if (typed := read_own_line()) is None:
            return None
        try:
            return valid_name(typed.strip() or suggestion)
        except Misunderstood as problem:
            say(str(problem))


def _list_games(say: Say) -> dict[str, discovery.NearbyGame]:
    games = {str(number): game for number, game in enumerate(trio.run(discovery.look), 1)}
    for number, game in games.items():
        say(f"{number}: {game.describe()}")
    if not games and discovery.is_enabled():
        say(f"No game was found nearby. {discovery.NONE_FOUND}")
    return games
