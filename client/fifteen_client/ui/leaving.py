"""What a person is asked before they quit, and told afterwards."""

from functools import partial

from fifteen_client.text.words import counted
from fifteen_client.ui import pages
from fifteen_client.ui.presenter import Presenter
from fifteen_client.ui.questions import Confirmation, Option, confirm, no, yes

_LEAST_WAIT_FOR_A_SEAL = 60  # seconds; see "the long wait" in docs/DEAL.md


def question_before_quitting(presenter: Presenter) -> Confirmation | None:
    """None where quitting costs nobody anything."""
    situation = presenter.situation
    table, me, welcome = situation.table, situation.me, situation.welcome
    if table is None or welcome is None or situation.trouble or situation.role == "solo":
        return None
    stay = no(partial(presenter.plan_to_leave, None))
    if situation.role == "host":
        if table.hand and table.stage != "over":
            when = "now" if table.phase == "waiting" else "after this hand"
            save = Option("s", "save", presenter.quit, "resume later", also=("y", "yes", "да"))
            end = Option("e", "end", partial(presenter.plan_to_leave, "with_game"), when)
            return Confirmation("Quitting stops the game for everyone.", [save, end, stay])
        if situation.has_company or welcome.tables > 1:
            return confirm("Quitting stops the game for everyone. Quit?", presenter.quit)
        return None
    if me is None:
        return None
    in_tournament = welcome.rules.style == "tournament" and table.stage in ("running", "last_hand")
    antes = " Your seat goes on paying antes." if in_tournament and me.chips else ""
    if not situation.is_in_hand:
        return confirm(f"This is a tournament.{antes} Leave?", presenter.quit) if antes else None
    # The host says "play" or "enough" for whoever has left, but cannot show a sealed card.
    if not me.sealed and (table.phase == "draw" or not me.chips):
        cost = "the host plays out this hand for you"
    elif me.stake:
        cost = f"you cannot win this hand, with {counted(me.stake, 'chip')} of yours in it"
    else:
        cost = "you cannot win this hand"
    wait = Option("w", "wait", partial(presenter.plan_to_leave, "after_hand"), "leave when it ends")
    return Confirmation(
        f"If you leave now, {cost}.{antes} Leave?", [yes(presenter.quit), wait, stay]
    )


def recap(presenter: Presenter) -> list[str]:
    """What is worth keeping in sight once the full screen has gone."""
    if presenter.final_page:
        return presenter.final_page.lines
    if presenter.situation.leaving == "after_hand" and presenter.situation.is_at_result:
        return pages.result_page(presenter.situation).lines
    return []


def farewell(presenter: Presenter) -> list[str]:
    situation, ending = presenter.situation, presenter.ending
    table, welcome = situation.table, situation.welcome
    if ending:
        return [str(ending)] if ending.code == "host_closed" else []
    if situation.lesson:
        return ["Now try a real game: fifteen play"] if situation.lesson.is_finished else []
    if not (table and welcome and table.hand) or table.stage == "over":
        return []
    if situation.role != "guest":
        command = "play" if situation.role == "solo" else "host"
        return [f"The game is saved: {command} again to resume it."]
    if presenter.has_dropped:
        turn = welcome.rules.turn_time or _LEAST_WAIT_FOR_A_SEAL
        sealed = max(turn, _LEAST_WAIT_FOR_A_SEAL)
        # Before the drawing, the turn clock may run out sooner, and pass for them.
        seconds = sealed if table.phase == "draw" else turn
        if situation.legal and situation.seconds_left and table.phase != "draw":
            seconds = situation.seconds_left
        return [
            "You are still in this hand, and only this computer can show your card.",
            f"Join again from here within {counted(int(seconds), 'second')}, or you cannot win it.",
        ]
    if situation.me and welcome.rules.style == "tournament":
        antes = "Your seat pays antes until you join again under the same name."
        return [antes] if situation.me.chips else []
    if situation.you:
        return ["Your chips wait for you: join again under the same name."]
    return []
