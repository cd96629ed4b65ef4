"""`fifteen.match`: strategies play each other on the real rules, with no host between them."""

import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from numbers import Real
from random import Random
from typing import Any, Self, cast, get_args

from fifteen.authors.arena.match import Match, PlayedHand, match_options
from fifteen.authors.arena.scoreboard import Report, Scoreboard
from fifteen_bots import strategy_for
from fifteen_client import IllegalMove, Strategy, View
from fifteen_client.strategy import EVENTS_KEPT
from fifteen_protocol import SEATS, limits
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.events import Event
from fifteen_protocol.fields import Action, Level
from fifteen_protocol.rules.inputs import Decision
from fifteen_protocol.rules.lot import Pick
from fifteen_protocol.setting_kinds import SettingError, ValueKind, Whole, Words
from fifteen_protocol.settings import SETTINGS, Limit, StyleName
from fifteen_server.dealer.plain import deal_plainly
from fifteen_server.game.game import Game, Record
from fifteen_server.game.ledger import Ledger
from fifteen_server.game.names import unique_name
from fifteen_server.game.player import Player
from fifteen_server.game.view import private_view, public_view

MOST_HANDS = 10**8


def match(
    *contestants: Strategy | Level,
    hands: int = 2000,
    seed: int | None = None,
    style: StyleName = "traditional",
    chips: int = 100,
    ante: int | None = None,
    limit: Limit | None = None,
    values: str = "quinze",
    on_hand: Callable[[PlayedHand], None] | None = None,
) -> Report:
    """Play 2 to 6 strategies or levels against each other, and say what each wins a hand.

    Raises IllegalMove, or whatever a strategy raises.
    """
    if not 2 <= len(contestants) <= SEATS:
        raise ValueError(f'A match takes 2 to {SEATS} contestants, such as: decide, "expert".')
    _require("hands", hands, Whole(1, MOST_HANDS))
    stakes = {"style": style, "chips": chips, "ante": ante, "limit": limit, "values": values}
    chosen = {name: value for name, value in stakes.items() if value is not None}
    for name, value in chosen.items():
        _require(name, value, SETTINGS[name].kind)

    strategies, kinds = _name_contestants(contestants, seed)
    try:
        options = match_options(chosen, len(strategies), hands)
    except SettingError as error:
        raise ValueError(str(error)) from None
    pick = seeded_pick(seed)
    score = Scoreboard(options.settings)
    game = Match(Ledger("main"), options, pick)
    for _ in play_out(game, strategies, pick):
        assert game.last_played is not None
        score.add(game.last_played)
        if on_hand:
            on_hand(game.last_played)
    return score.report(kinds)


def seeded_pick(seed: int | None) -> Pick:
    """A way to pick cards: repeatable with a seed, and otherwise unpredictable."""
    return secrets.choice if seed is None else Random(seed).choice


def seeded_bot(level: Level, seed: int | None, seat: int) -> Strategy:
    """A bundled bot. With a seed, each seat has its own repeatable choices."""
    return strategy_for(level, None if seed is None else Random(f"{seed} {seat}"))


def play_out(game: Game, strategies: Mapping[str, Strategy], pick: Pick) -> Iterator[Record]:
    """Seat the strategies under their names, play the game to its end, and yield each hand."""
    for name in strategies:
        game.seating.admit(Player(name, bot=True), watch=False)
    seen = _RecentEvents([])
    game.proceed(0)
    while game.hand:
        deal_plainly(game, pick)
        mover = game.mover
        if mover:
            seen = seen.followed_by(game.take_news())
            you = private_view(game, mover)
            assert you is not None
            move = strategies[mover.name](View(game.rules, public_view(game), you, seen))
            try:
                game.take(_decision(move))
            except ProtocolError as refusal:
                raise IllegalMove(f"{mover.name} gave {move!r}. {refusal}") from None
        else:
            assert game.last_record is not None
            yield game.last_record
            game.clear_result()
            game.proceed(0)


class _RecentEvents(Sequence[Event]):
    """The latest events so far. Turns share one list, since a copy for each would be slow."""

    def __init__(self, events: list[Event]) -> None:
        self._events = events
        self._places = range(len(events))[-EVENTS_KEPT:]

    def followed_by(self, news: Sequence[Event]) -> Self:
        """Return these events with `news` added. A view that a strategy kept stays as it was."""
        events = self._events
        if len(events) >= 2 * EVENTS_KEPT:  # begin a new list, so that old events can be freed
            events = list(self)
        events += news
        return type(self)(events)

    def __len__(self) -> int:
        return len(self._places)

    def __iter__(self) -> Iterator[Event]:
        return iter(self._events[self._places.start : self._places.stop])

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return tuple(self._events[place] for place in self._places[index])
        return self._events[self._places[index]]


def _decision(move: object) -> Decision:
    """Check what a strategy returned, as strictly as a host checks an `act`."""
    match move:
        case (str(action), None | int() as amount):
            return Decision(cast(Action, action), amount)
        case (str(action), Real() as amount) if amount % 1 == 0:  # 7.0, or one of numpy's
            return Decision(cast(Action, action), int(float(amount)))
    raise ProtocolError("bad_message", "Return a `Move`, with a whole number for any `amount`.")


def _name_contestants(
    contestants: Sequence[Strategy | Level], seed: int | None
) -> tuple[dict[str, Strategy], dict[str, str]]:
    """Give each contestant a unique name. Returns their strategies and their kinds, by name."""
    strategies: dict[str, Strategy] = {}
    kinds: dict[str, str] = {}
    for seat, contestant in enumerate(contestants):
        name = unique_name(_name_of(contestant), strategies)
        if callable(contestant):
            strategies[name] = contestant
            kinds[name] = "strategy"
        else:
            strategies[name] = seeded_bot(contestant, seed, seat)
            kinds[name] = contestant
    return strategies, kinds


def _name_of(contestant: Strategy | Level) -> str:
    if not callable(contestant):
        _require("A contestant that is not a function", contestant, Words(get_args(Level)))
        return contestant
    name: str = getattr(contestant, "__name__", type(contestant).__name__)
    return name.strip("<>")[: limits.NAME_LENGTH]


def _require(what: str, value: object, kind: ValueKind) -> None:
    try:
        kind.check(value)
    except SettingError as error:
        raise ValueError(f"{what} is wrong. {error}") from None
