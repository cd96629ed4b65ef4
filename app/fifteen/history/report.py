"""Past games in words: the list of them, one game, and one hand."""

from collections.abc import Iterator
from pathlib import Path

from fifteen.history.reading import PastGame
from fifteen_client.view.narration import narrate
from fifteen_client.view.standings import standings_page
from fifteen_client.view.words import Voice, listing
from fifteen_protocol.events import HandBegan, gains

_MISSED = "missed while you were offline"
_PARTLY_MISSED = "part of it was missed while you were offline"


def list_games(games: dict[int, PastGame], data_dir: Path) -> Iterator[str]:
    for number, game in games.items():
        yield f"{number:>3}  {game.headline()}"
    if games:
        yield "fifteen history GAME shows one, and fifteen history GAME HAND retells a hand."
    else:
        yield f"No games are saved in {data_dir}. Each game that you play, host or join will be."


def describe_game(number: int, game: PastGame, voice: Voice, width: int) -> Iterator[str]:
    """The standings, in a form that fits `width` columns, and a line for each hand."""
    yield f"Game {number}, {game.headline()}"
    yield from standings_page(game.standings, voice, final=game.is_over).lines_within(width)
    yield ""
    if game.first_hand > 1:
        yield f"{_span(range(1, game.first_hand))}: before you joined"
    for hand in game.hands_and_gaps():
        if isinstance(hand, range):
            yield f"{_span(hand)}: {_MISSED}"
        elif not hand.result:
            yield f"Hand {hand.number}: its end was {_MISSED}"
        else:
            changes = [f"{name} {net:+}" for name, net in gains(hand.events).items() if net]
            note = "" if hand.is_whole else f" ({_PARTLY_MISSED})"
            yield f"Hand {hand.number}: {', '.join(changes) or 'no chips moved'}{note}"


def retell_hand(game: PastGame, number: int, voice: Voice) -> Iterator[str]:
    for hand in game.hands_and_gaps(number):
        if isinstance(hand, range):
            yield f"Hand {number} was {_MISSED}."
            return
        if not hand.is_whole:
            yield f"Hand {number}: {_PARTLY_MISSED}. This is what you saw."
        for event in hand.events:
            yield from (line.text for line in narrate(event, voice))
            if isinstance(event, HandBegan):
                yield f"Stacks: {listing(f'{s.name} {s.chips}' for s in event.stacks)}."


def _span(hands: range) -> str:
    return f"Hand {hands[0]}" if len(hands) == 1 else f"Hands {hands[0]} to {hands[-1]}"
