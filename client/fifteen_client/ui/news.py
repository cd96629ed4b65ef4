"""The lines that a welcome or a state adds to the log."""

from collections.abc import Iterator

from fifteen_client.text.narration import narrate
from fifteen_client.text.words import Line, sentence
from fifteen_client.ui.seats import is_broke
from fifteen_client.ui.situation import Situation
from fifteen_protocol.events import gains
from fifteen_protocol.messages import State, Welcome


def of_welcome(welcome: Welcome, situation: Situation) -> Iterator[Line]:
    """`situation` has not yet taken the welcome."""
    before = situation.welcome
    if before and (before.name, before.table) == (welcome.name, welcome.table):
        # A new game with other card values brings a welcome too, on a link that never dropped.
        if situation.trouble is not None:
            text = "Connected again."
            if situation.you is not None and before.token != welcome.token:
                text += " This is a new game, with new stacks."
            yield Line(text, "warning")
    elif situation.role != "solo":
        text = f"You are {welcome.name}, at table {welcome.table}."
        if welcome.tables > 1 and situation.role == "guest":
            text += " The menu lists the others."
        yield Line(text, "news")


def of_state(state: State, situation: Situation, *, is_first: bool) -> Iterator[Line]:
    """`situation` has already taken the state."""
    table, voice = state.table, situation.voice
    if is_first and table.resumed:
        yield Line(f"Resumed the saved game at hand {table.hand}, as {voice.me}.", "warning")
    for event in state.events:
        yield from narrate(event, voice)
    if table.phase == "result":
        nets = gains(state.events)
        for seat in table.seats:
            if nets[seat.name] < 0 and is_broke(situation, seat):
                yield Line(sentence(f"{voice.does(seat.name, 'have')} no chips left."), "result")
