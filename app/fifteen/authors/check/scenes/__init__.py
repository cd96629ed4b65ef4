"""The scenes. Each is something that a real host or a real network does, or a later host may."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from fifteen.authors.check.scenes import endings, frames, sitting, turns
from fifteen.authors.check.stage import Stage


class Scene(NamedTuple):
    name: str
    section: str  # of docs/PROTOCOL.md
    play: Callable[[Stage], Awaitable[None]]


SCENES = (
    Scene("hello, and two plain hands", "Quick start", frames.plain_hands),
    Scene("frames split across reads", "Frames", frames.split),
    Scene("frames joined in one read", "Frames", frames.joined),
    Scene("a long frame, and large numbers", "Limits", frames.large),
    Scene("unknown fields, types and error codes", "Versions", frames.unknown_things),
    Scene("alone in the lobby, with no clock", "state", sitting.lobby),
    Scene("a full table, so `you` is nil", "state", sitting.full_table),
    Scene("gaps between the seats", "TableState", sitting.gaps),
    Scene("a name that is taken", "welcome", sitting.name_taken),
    Scene("six seats with non-ASCII names", "state", sitting.six_names),
    Scene("a turn repeated in a second state", "Turns", turns.repeated),
    Scene("redeals, and a void hand", "Phases", turns.redeals),
    Scene("a pot with no winner, and one with no showdown", "Events", turns.odd_results),
    Scene("a short all-in", "Turns", turns.short_all_in),
    Scene("raises under a pot limit", "Turns", turns.pot_limit),
    Scene("a pause, chat and new rules", "Turns", turns.interruptions),
    Scene("a refused move", "Errors", turns.refused_move),
    Scene("a turn asked again after an error", "Turns", turns.asked_after_error),
    Scene("the end of the game", "over", endings.end_of_game),
    Scene("`over` on a connection that stays open", "over", endings.over_but_open),
    Scene("joining after the end", "over", endings.too_late),
    Scene("a final error: a refused hello", "Errors", endings.refused_hello),
    Scene("a final error: replaced", "Rejoining", endings.replaced),
    Scene("a final error: the host stops", "Errors", endings.host_stops),
    Scene("a final error with an unknown code", "Versions", endings.unknown_code),
    Scene("rejoining by token", "Rejoining", endings.rejoin),
    Scene("rejoining after an error marked retry", "Rejoining", endings.retry),
    Scene("rejoining where another certificate answers", "TLS", endings.impostor),
)
