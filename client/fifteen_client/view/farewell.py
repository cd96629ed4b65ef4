"""What is left on the terminal once the client has quit."""

from fifteen_client.model.leaving import pays_antes_when_absent
from fifteen_client.model.state import AtTable, Game
from fifteen_client.view import pages
from fifteen_client.view.standings import standings_page
from fifteen_client.view.waits import turn_seconds
from fifteen_client.view.words import Voice, counted
from fifteen_protocol.errors import ORDERLY_CODES

_LEAST_WAIT_FOR_A_SEAL = 60  # seconds; see "the long wait" in docs/DEAL.md


def farewell(model: Game, voice: Voice) -> tuple[str, ...]:
    # Plain mode has printed its pages already, and they stay in sight.
    recap = _recap(model, voice) if isinstance(model, AtTable) and not voice.spoken else []
    if model.ending:
        code, text = model.ending
        if code not in ORDERLY_CODES:  # the program reports any other as its failure
            return tuple(recap)
        is_over = isinstance(model, AtTable) and model.is_over
        return *recap, "The host has gone. Thank you for playing!" if is_over else text
    return *recap, *(_how_to_come_back(model) if isinstance(model, AtTable) else ())


def _recap(model: AtTable, voice: Voice) -> list[str]:
    """What is worth keeping in sight once the full screen has gone."""
    if model.standings and (model.is_over or model.link == "host_stopped"):
        page = standings_page(model.standings, voice, final=model.has_final_standings)
        return [page.banner, *page.lines] if page.banner else page.lines
    if model.leaving == "after_hand" and model.is_at_result:
        return pages.result_page(model, voice).lines
    return []


def _how_to_come_back(model: AtTable) -> list[str]:
    if not model.table.hand or model.is_over:
        return []
    if model.role != "guest":
        command = "play" if model.role == "solo" else "host"
        return [f"The game is saved: {command} again to resume it."]
    if not model.is_seat_remembered:
        return ["This computer could not remember your seat: the table's owner can give it back."]
    if model.has_dropped:
        seconds = counted(int(_seconds_to_rejoin(model)), "second")
        return [
            "You are still in this hand, and only this computer can show your card.",
            f"Join again from here within {seconds}, or you cannot win it.",
        ]
    if pays_antes_when_absent(model):
        return ["Your seat pays antes until you join again under the same name."]
    if model.me and not (model.is_tournament and not model.me.chips):
        return ["Your chips wait for you: join again under the same name."]
    return []


def _seconds_to_rejoin(model: AtTable) -> float:
    turn_time = model.rules.turn_time or _LEAST_WAIT_FOR_A_SEAL
    if model.table.phase == "draw":
        return max(turn_time, _LEAST_WAIT_FOR_A_SEAL)
    # Before the drawing, the turn clock may run out sooner, and pass for them.
    return (turn_seconds(model) if model.legal else None) or turn_time
