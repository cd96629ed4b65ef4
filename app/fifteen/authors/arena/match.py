"""How a measured match differs from a game: every hand is a fresh trial of the same players."""

from msgspec import Struct
from msgspec.structs import replace

from fifteen.authors.arena.luck import DealLuck, luck_of_draw
from fifteen_protocol.events import Event, gains
from fifteen_protocol.rules.inputs import ClosedCards, Input, OpenCard
from fifteen_protocol.rules.lot import Pick
from fifteen_protocol.rules.state import Hand
from fifteen_protocol.settings import HANDS_AT_EACH_ANTE, STYLES, Chosen, GameSettings
from fifteen_server.game.game import Game
from fifteen_server.game.ledger import Ledger
from fifteen_server.game.player import Player
from fifteen_server.game.seating import Seating
from fifteen_server.settings import HostOptions

STAKES = ("style", "chips", "ante", "limit", "values")  # the settings that a match can be given
DEFAULT_ANTE = 2  # with none, waiting for a good card costs nothing, and a match measures little
_TOURNAMENT_HANDS = 6 * HANDS_AT_EACH_ANTE


class PlayedHand(Struct, frozen=True):
    """One hand of a match. `won` and `luck` are in chips, from the dealer's left to the dealer."""

    number: int
    won: dict[str, int]
    luck: dict[str, float]
    cards: dict[str, str | None]  # each closed card of the last deal, shown or not
    events: tuple[Event, ...]


class _MatchSettings(GameSettings, frozen=True):
    def ante_for(self, hand: int) -> int:
        """The ante for a hand. A tournament's starts over, or it would soon take every stack."""
        if hand:  # hands count from 1, and 0 is the time before the first
            hand = (hand - 1) % _TOURNAMENT_HANDS + 1
        return super().ante_for(hand)


def match_options(chosen: Chosen, players: int, hands: int, turn_time: float = 0) -> HostOptions:
    """The options of a match's host. `chosen` has values for any of `STAKES`.

    Raises SettingError if they do not fit together.
    """
    ante = STYLES[chosen.get("style", "traditional")]["ante"] or DEFAULT_ANTE
    fixed = {"hands": hands, "turn_time": turn_time, "pace": 0, "rebuy": False}
    settings = _MatchSettings.of({"ante": ante, **chosen, **fixed})
    settings.check()
    return HostOptions(settings, players, sealed_deal=False, exits_when_over=True)


class _MatchSeating(Seating):
    """Seating that never changes. Everyone counts as a bot, so nobody owns the table."""

    @property
    def is_fixed(self) -> bool:
        return True

    @property
    def takes_newcomers(self) -> bool:
        return not self._ledger.hand_number

    def admit(self, newcomer: Player, *, watch: bool) -> None:
        super().admit(replace(newcomer, bot=True), watch=watch)


class Match(Game):
    """A game in which each hand starts from full stacks and an empty pot, and luck is counted."""

    seating_type = _MatchSeating

    def __init__(self, ledger: Ledger, options: HostOptions, pick: Pick) -> None:
        super().__init__(ledger, options, pick)
        self.last_played: PlayedHand | None = None
        self._deal_luck = DealLuck()
        self._deals: list[Hand] = []  # the open hand, as it stood after each of its deals
        self._draw_luck: list[list[float]] = []

    def take(self, given: Input) -> None:
        assert self.hand is not None
        if isinstance(given, OpenCard):
            self._draw_luck.append(luck_of_draw(self.hand, given.card))
        super().take(given)
        if isinstance(given, ClosedCards):
            self._deals.append(self.hand)

    def clear_result(self) -> None:
        super().clear_result()
        for player in self.ledger.seated():
            self.ledger.buy_in(player, self.settings.chips - player.chips)

    def _finish_hand(self, hand: Hand) -> None:
        super()._finish_hand(hand)
        self._refund("arena")
        assert self.last_record is not None
        number, events = self.last_record
        nets = gains(events)
        won = {entrant.name: nets[entrant.name] for entrant in hand.entrants}
        luck = dict(zip(won, self._count_luck(list(won.values())), strict=True))
        cards = {entrant.name: entrant.closed for entrant in hand.entrants}
        self.last_played = PlayedHand(number, won, luck, cards, events)

    def _count_luck(self, won: list[int]) -> list[float]:
        """Each player's luck in the hand just ended. Then learn from it, and clear its record."""
        no_luck = [0.0] * len(won)
        of_draws = _sum_by_place([no_luck, *self._draw_luck])
        of_deals = [self._deal_luck.of(deal) for deal in self._deals]
        won_without_draws = [net - luck for net, luck in zip(won, of_draws, strict=True)]
        for deal in self._deals:
            self._deal_luck.learn(deal, won_without_draws)
        self._deals = []
        self._draw_luck = []
        return _sum_by_place([of_draws, *of_deals])


def _sum_by_place(rows: list[list[float]]) -> list[float]:
    return [sum(chips) for chips in zip(*rows, strict=True)]
