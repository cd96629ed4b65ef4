"""Checks and carries out the two orders that change settings: `adjust` and `new_game`.

Each raises ProtocolError for a refusal, and has then changed nothing. `now` is in seconds since
1970.
"""

from typing import Any

from fifteen_protocol.errors import ProtocolError, require
from fifteen_protocol.events import Adjusted, Ordered
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.requests import Adjust, NewGame
from fifteen_protocol.setting_kinds import SettingError, Until
from fifteen_protocol.settings import GameSettings, requested
from fifteen_server.game.game import Game
from fifteen_server.game.ledger import Ledger
from fifteen_server.game.player import Player

_MUST_FIT_TOGETHER = {"style", "ante", "chips", "bots"}


def adjust(game: Game, owner: Player, order: Adjust, now: float) -> None:
    """Change those settings that can change during a game."""
    ledger = game.ledger
    chosen = _chosen_in(order, now)
    if not chosen:
        raise ProtocolError("bad_message", "Give `turn_time`, `pace`, `hints` or `minutes`.")
    minutes = chosen.pop("minutes", None)
    if minutes is not None:
        _require_finishing_time_can_move(ledger)
        game.move_finishing_time(minutes, now)
        if ledger.stage == "lobby":  # so that it outlasts a change to the other settings
            chosen["minutes"] = Until(ledger.finish_at) if ledger.finish_at else 0
    game.change_settings(chosen)
    game.add_news(Adjusted(owner.name, order.turn_time, order.pace, order.hints, order.minutes))


def call_new_game(game: Game, owner: Player, order: NewGame, now: float) -> None:
    """Have a new game follow this one. In the lobby, only change the settings."""
    chosen = _chosen_in(order, now)
    settings = game.settings.changed(chosen)
    # Saved settings need not pass today's check, so it is made only if these change.
    if not _MUST_FIT_TOGETHER.isdisjoint(chosen):
        _require_fit(settings, needs_a_seat="bots" in chosen)
    replaces_bots = "bots" in chosen or "bot_level" in chosen
    game.add_news(Ordered(owner.name, "new_game"))
    game.set_up_new_game(settings, replaces_bots=replaces_bots)


def _chosen_in(order: Adjust | NewGame, now: float) -> dict[str, Any]:
    """The settings that an order gives, each checked by itself."""
    try:
        return requested(order, now)
    except SettingError as error:
        raise ProtocolError("bad_message", f"`{error.setting}` is wrong. {error}") from None


def _require_fit(settings: GameSettings, *, needs_a_seat: bool) -> None:
    try:
        settings.check(needs_a_seat=needs_a_seat)
    except SettingError as error:
        raise ProtocolError("bad_message", str(error)) from None


def _require_finishing_time_can_move(ledger: Ledger) -> None:
    """Refuse once the game is ending for any reason but its finishing time."""
    require(ledger.stage != "over", Phrase("The game is over."))
    is_ending_early = ledger.stage == "last_hand" and ledger.finish_at is None
    is_called = is_ending_early or ledger.one_more or ledger.renew
    require(not is_called, Phrase("The last hand has been called."))
