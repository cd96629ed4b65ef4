"""How a measured match differs from a game: every hand is a fresh trial of the same players."""

from msgspec.structs import replace

from fifteen_protocol.requests import Hello
from fifteen_server.game.game import Game
from fifteen_server.game.player import Player
from fifteen_server.game.seating import Seating
from fifteen_server.host import Host
from fifteen_server.rules.state import Hand
from fifteen_server.table import Table


class _MatchSeating(Seating):
    """Everyone counts as a bot, so nobody owns the table, and the seats never change."""

    @property
    def is_fixed(self) -> bool:
        return True

    @property
    def takes_newcomers(self) -> bool:
        return not self._ledger.hand_number

    def admit(self, newcomer: Player, *, watch: bool) -> None:
        super().admit(replace(newcomer, bot=True), watch=watch)


class Match(Game):
    """Nothing is carried, and each hand starts from full stacks."""

    seating_type = _MatchSeating

    def clear_result(self) -> None:
        super().clear_result()
        for player in self.ledger.seated():
            self.ledger.buy_in(player, self.settings.terms.chips - player.chips)

    def _finish_hand(self, hand: Hand) -> None:
        super()._finish_hand(hand)
        self._refund("arena")


class Arena(Host):
    """A host with one match, whatever table a guest asks for."""

    game_type = Match

    def _choose_table(self, hello: Hello, address: str | None) -> Table:
        return super()._choose_table(replace(hello, table=None), address)
