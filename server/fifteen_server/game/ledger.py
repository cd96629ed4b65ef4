"""Everything about a game that outlasts a hand, and the only code that moves chips between hands.

It is saved as it stands here.
"""

from collections.abc import Iterable
from operator import attrgetter

from msgspec import Struct, field

from fifteen_protocol.bluffs import Bluff
from fifteen_protocol.cards import LIMIT
from fifteen_protocol.events import Result, Share, uncalled, winners
from fifteen_protocol.fields import Stage
from fifteen_protocol.messages import Standing
from fifteen_protocol.rules.state import Hand
from fifteen_protocol.settings import GameSettings
from fifteen_server.game.player import Player

_CHART_POINTS = 32


class Ledger(Struct):
    table: str
    id: str = ""

    # Written by game.py alone.
    settings: GameSettings = field(default=GameSettings(), name="terms")
    had_password: bool = False
    stage: Stage = "lobby"
    paused: bool = False  # by the owner
    one_more: bool = False  # the owner has called one more hand, which is the last once it is dealt
    renew: bool = False  # a new game follows this one
    # That game's settings, if the owner chose them.
    next_settings: GameSettings | None = field(default=None, name="next_terms")
    replaces_bots: bool = False  # that game gets new bots, as its settings say
    hand_number: int = 0
    dealer: int | None = None  # a seat
    in_hand: tuple[str, ...] = ()  # the players in the open hand, from the dealer's left
    turns: int = 0  # taken at this table before the open hand

    # Written by finishing_time.py alone.
    finish_at: float | None = None  # when the last hand is called, in seconds since 1970
    # Written by seating.py alone.
    players: dict[str, Player] = {}
    # Written by roster.py alone.
    barred: dict[str, str] = {}  # each address that is kept out, and who was kicked there
    # Written by ownership.py alone.
    owner: str | None = None
    lender: str | None = None  # an owner whose phone is silent, and who gets the table back
    # Written here alone, like each player's chips.
    carried: tuple[Share, ...] = ()  # chips that nobody won, by who paid them, for the next pot

    @property
    def host(self) -> Player | None:
        return next((player for player in self.players.values() if player.is_host), None)

    @property
    def is_under_way(self) -> bool:
        return self.stage in ("running", "last_hand")

    @property
    def hands_played(self) -> int:
        return self.hand_number - 1 if self.in_hand else self.hand_number

    def seated(self) -> list[Player]:
        seated = [player for player in self.players.values() if player.seat is not None]
        return sorted(seated, key=attrgetter("seat"))

    def spectators(self) -> list[Player]:
        return [p for p in self.players.values() if p.seat is None and p.is_at_table]

    def holder_of(self, token_hash: str) -> Player | None:
        for player in self.players.values():
            if player.token_hash == token_hash:
                return player
        return None

    def moved_from(self, token_hash: str) -> Player | None:
        """The player whose place this token held, until it moved to another device."""
        return next((p for p in self.players.values() if p.old_token_hash == token_hash), None)

    def carried_chips(self) -> int:
        return sum(share.chips for share in self.carried)

    def bought(self) -> int:
        return sum(player.bought for player in self.players.values())

    def is_balanced(self) -> bool:
        """Whether every chip that was bought is accounted for."""
        held = sum(player.chips for player in self.players.values())
        return held + self.carried_chips() == self.bought()

    def is_broke(self, player: Player) -> bool:
        """Whether they have played, and have no chips, nor carried ones that may come back."""
        may_get_some_back = any(share.name == player.name for share in self.carried)
        return player.hands > 0 and not player.chips and not may_get_some_back

    def buy_in(self, player: Player, chips: int) -> None:
        player.chips += chips
        player.bought += chips

    def count_hand(self, hand: Hand, result: Result, bluffs: Iterable[Bluff]) -> None:
        """Take in the stacks that an ended hand leaves, and what its players did in it."""
        self.carried = hand.carried
        won = winners(result)
        for entrant in hand.entrants:
            player = self.players[entrant.name]
            player.hands += 1
            player.last_played = self.hand_number, player.chips
            player.chart = player.chart or (player.chips,)
            player.chips = entrant.chips
            _extend_chart(player)
            if player.lowest is None or player.chips < player.lowest:
                player.lowest = player.chips
            if player.name in won:
                player.hands_won += 1
                player.biggest_pot = max(player.biggest_pot, won[player.name])
        for outcome in result.outcomes:
            if outcome.total == LIMIT:
                self.players[outcome.name].fifteens += 1
        for bluff in bluffs:
            player = self.players[bluff.name]
            player.bluffs += 1
            player.best_bluff = max(player.best_bluff, _pot_of(result))

    def refund_carried(self) -> tuple[Share, ...]:
        shares = self.carried
        self.carried = ()
        for share in shares:
            self.players[share.name].chips += share.chips
        return shares

    def standings(self) -> tuple[Standing, ...]:
        """The players, best first. One who has never been dealt in comes last, with no place."""

        def merit(player: Player) -> tuple[int, ...]:
            """A sort key, by which anyone who is still in (1) beats anyone who is out (0)."""
            if self.settings.is_tournament and (player.status == "removed" or not player.chips):
                # Those who are out place by when they went out. One who was removed with chips
                # went out after those who lost theirs in the same hand.
                last_hand, stack_before_it = player.last_played
                return 0, last_hand, player.chips, stack_before_it
            return 1, player.chips - player.bought

        players = [p for p in self.players.values() if p.hands or p.name in self.in_hand]
        newcomers = [p for p in self.seated() if not (p.hands or p.name in self.in_hand)]
        players.sort(key=lambda player: (merit(player), player.hands_won), reverse=True)
        merits = [merit(player) for player in players]
        placed = [_standing(player, merits.index(merit(player)) + 1) for player in players]
        return (*placed, *(_standing(player, None) for player in newcomers))


def _standing(player: Player, place: int | None) -> Standing:
    chart = player.chart
    if chart[-1:] != (player.chips,):
        chart += (player.chips,)
    return Standing(
        name=player.name,
        chips=player.chips,
        net=player.chips - player.bought,
        hands_won=player.hands_won,
        biggest_pot=player.biggest_pot,
        chart=chart,
        bot=player.bot,
        place=place,
        fifteens=player.fifteens,
        bluffs=player.bluffs,
        best_bluff=player.best_bluff,
        lowest=player.lowest,
    )


def _pot_of(result: Result) -> int:
    """The chips that were played for, which leaves out any bet that nobody matched."""
    contested = (piece for piece in result.slices if piece.reason != "unclaimed")
    return sum(piece.chips - uncalled(result, piece) for piece in contested)


def _extend_chart(player: Player) -> None:
    if player.hands % player.chart_step == 0:
        player.chart += (player.chips,)
        # Halving keeps the chart, and so the saved ledger, the same size in any long game.
        if len(player.chart) > _CHART_POINTS:
            player.chart = player.chart[::2]
            player.chart_step = player.chart_step * 2
