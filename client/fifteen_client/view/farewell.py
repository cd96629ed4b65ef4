"""What is left on the terminal once the client has quit."""

from fifteen_client.model.leaving import pays_antes_when_absent
from fifteen_client.model.state import AtTable, InSession
from fifteen_client.view import pages
from fifteen_client.view.standings import standings_page
from fifteen_client.view.waits import turn_seconds
from fifteen_client.view.words import Voice
from fifteen_protocol.errors import ORDERLY_CODES

# The least seconds that a host waits for a sealed card: "the long wait" in docs/DEAL.md.
_LEAST_WAIT_FOR_A_SEAL = 60


def farewell(model: InSession, voice: Voice) -> tuple[str, ...]:
    """The lines to leave: the last page that is worth keeping, and why the game has ended."""
    lines = []
    # Plain mode has printed its pages already, and they stay in sight.
    if isinstance(model, AtTable) and not voice.spoken:
        lines += _recap(model, voice)
    if not voice.spoken:
        lines += [voice.say(warning) for warning in model.deal_warnings.values()]
    if model.ending:
        lines += _why_it_ended(model, *model.ending, voice)
    elif isinstance(model, AtTable):
        lines += _how_to_come_back(model, voice)
    return tuple(lines)


def _why_it_ended(model: InSession, code: str, text: str, voice: Voice) -> list[str]:
    if code not in ORDERLY_CODES:  # the program reports any other as its failure
        return []
    if isinstance(model, AtTable) and model.is_over:
        if model.role != "guest":  # the host was this same program
            return []
        return [voice.say("The host has gone. Thank you for playing!")]
    return [voice.say(text)]


def _recap(model: AtTable, voice: Voice) -> list[str]:
    """What is worth keeping in sight once the full screen has gone."""
    if model.standings and (model.is_over or model.link == "host_stopped"):
        page = standings_page(model.standings, voice, final=model.has_final_standings)
        return [page.banner, *page.lines] if page.banner else page.lines
    if model.leaving == "after_hand" and model.is_at_result:
        return pages.result_page(model, voice).lines
    return []


def _how_to_come_back(model: AtTable, voice: Voice) -> list[str]:
    if not model.table.hand or model.is_over:
        return []
    if model.role == "solo":
        return [voice.say("The game is saved: play again to resume it.")]
    if model.role != "guest":
        return [voice.say("The game is saved: host again to resume it.")]
    if not model.is_seat_remembered:
        return [
            voice.say(
                "This computer could not remember your seat: the table's owner can give it back."
            )
        ]
    if model.has_dropped:
        return [
            voice.say("You are still in this hand, and only this computer can show your card."),
            voice.say_count(
                "Join again from here within {count} second, or you cannot win it.",
                "Join again from here within {count} seconds, or you cannot win it.",
                int(_seconds_to_rejoin(model)),
            ),
        ]
    if pays_antes_when_absent(model):
        return [voice.say("Your seat pays antes until you join again under the same name.")]
    if model.me is None:
        return []
    if model.is_tournament and not model.me.chips:
        return []
    return [voice.say("Your chips wait for you: join again under the same name.")]


def _seconds_to_rejoin(model: AtTable) -> float:
    turn_time = model.rules.turn_time or _LEAST_WAIT_FOR_A_SEAL
    if model.table.phase == "draw":
        return max(turn_time, _LEAST_WAIT_FOR_A_SEAL)
    # Before the drawing, the turn clock may run out sooner, and pass for them.
    if model.legal:
        return turn_seconds(model) or turn_time
    return turn_time
