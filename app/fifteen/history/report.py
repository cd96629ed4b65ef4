"""Past games in words: the list of them, one game, and one hand."""

import time
from collections.abc import Iterator
from pathlib import Path

from fifteen.history.reading import PastGame
from fifteen.history.record.games import SeenHand
from fifteen_client.view.narration import narrate
from fifteen_client.view.standings import standings_page
from fifteen_client.view.words import Voice
from fifteen_protocol.events import HandBegan, gains


def list_games(games: dict[int, PastGame], data_dir: Path, voice: Voice) -> Iterator[str]:
    """A line for each numbered game, and one on how to see more."""
    if not games:
        yield voice.say(
            "No games are saved in {folder}. Each game that you play, host or join will be.",
            folder=data_dir,
        )
        return
    for number, game in games.items():
        yield f"{number:>3}  {_summary(game, voice)}"
    yield voice.say("fifteen history GAME shows one, and fifteen history GAME HAND retells a hand.")


def headline(number: int, game: PastGame, voice: Voice) -> str:
    """The first line of a report on one game."""
    return voice.say("Game {number}, {summary}", number=number, summary=_summary(game, voice))


def describe_game(number: int, game: PastGame, voice: Voice, width: int) -> Iterator[str]:
    """The standings, in a form that fits `width` columns, and a line for each hand."""
    yield headline(number, game, voice)
    yield from standings_page(game.standings, voice, final=game.is_over).lines_within(width)
    yield ""
    if game.first_hand > 1:
        earlier = _hand_numbers(range(1, game.first_hand), voice)
        yield voice.say("{hands}: before you joined", hands=earlier)
    for hand_or_gap in game.hands_and_gaps():
        if isinstance(hand_or_gap, SeenHand):
            yield _outcome(hand_or_gap, voice)
        else:
            missed = _hand_numbers(hand_or_gap, voice)
            yield voice.say("{hands}: missed while you were offline", hands=missed)


def retell_hand(game: PastGame, number: int, voice: Voice) -> Iterator[str]:
    """Every event of one hand, as it was told at the table."""
    hand = next(game.hands(number, number), None)
    if hand is None or not hand.events:
        yield voice.say("Hand {hand} was missed while you were offline.", hand=number)
        return
    if not hand.is_whole:
        yield voice.say(
            "You were there for only part of hand {hand}. This is what you saw.",
            hand=number,
        )
    for event in hand.events:
        for line in narrate(event, voice):
            yield line.text
        if isinstance(event, HandBegan):
            stacks = voice.all_of(f"{stack.name} {stack.chips}" for stack in event.stacks)
            yield voice.say("Stacks: {stacks}.", stacks=stacks)


def _summary(game: PastGame, voice: Voice) -> str:
    """When and where a game was played, how far it went, and each player's net."""
    facts = [
        time.strftime("%Y-%m-%d %H:%M", time.localtime(game.began)),
        _where(game, voice),
        voice.say_count("{count} hand", "{count} hands", game.hands_played),
    ]
    if not game.is_over:
        facts.append(_unfinished(game, voice))
    return f"{', '.join(facts)}: {_nets(game, voice)}"


def _unfinished(game: PastGame, voice: Voice) -> str:
    if game.kind == "joined":  # the others may have finished it since
        return voice.say_in("a past game", "unfinished when you left")
    return voice.say_in("a past game", "unfinished")


def _nets(game: PastGame, voice: Voice) -> str:
    if not game.standings:
        return voice.say_in("a past game", "no standings")
    return ", ".join(f"{standing.name} {standing.net:+}" for standing in game.standings)


def _where(game: PastGame, voice: Voice) -> str:
    if game.kind == "solo":
        return voice.say_in("a past game", "solo")
    if game.kind == "hosted":
        return voice.say_in("a past game", "table {table}", table=game.table)
    return voice.say_in("a past game", "guest at table {table}", table=game.table)


def _outcome(hand: SeenHand, voice: Voice) -> str:
    """One line on whose chips a hand moved."""
    if not hand.result:
        return voice.say("Hand {hand}: its end was missed while you were offline", hand=hand.number)
    nets = ", ".join(f"{name} {net:+}" for name, net in gains(hand.events).items() if net)
    if not nets:
        nets = voice.say("no chips moved")
    if hand.is_whole:
        return voice.say("Hand {hand}: {nets}", hand=hand.number, nets=nets)
    return voice.say(
        "Hand {hand}: {nets} (you were there for only part of it)",
        hand=hand.number,
        nets=nets,
    )


def _hand_numbers(hands: range, voice: Voice) -> str:
    if len(hands) == 1:
        return voice.say("Hand {hand}", hand=hands[0])
    return voice.say("Hands {first} to {last}", first=hands[0], last=hands[-1])
