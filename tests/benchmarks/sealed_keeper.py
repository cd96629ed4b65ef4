"""One player of the sealed deal's benchmark. It uses only what every release has."""

import json
import sys
import time
from pathlib import Path

import trio

from fifteen_client import Session
from fifteen_protocol.events import Drew, HandBegan
from fifteen_protocol.messages import State
from fifteen_protocol.requests import Act

HANDS = 20


async def keep(address, folder, name):
    """Stays in every hand, and draws one card. The monotonic clock is the same in every process."""
    moments, answered, dealt, phase, began = [], None, 0, None, time.process_time()

    def note(what, which):
        moments.append((what, which, time.monotonic()))

    async with Session(address, name, seats_dir=Path(folder) / "seats") as session:
        while dealt < HANDS or phase != "result":
            if not isinstance(state := await session.receive(), State):
                continue
            table, you, turn = state.table, state.you, state.table.turn
            phase = table.phase
            me = next(seat for seat in table.seats if seat.seat == you.seat)
            for event in state.events:
                if isinstance(event, HandBegan):
                    note("hand", table.hand)
                elif isinstance(event, Drew):
                    note("drawn", f"{table.hand} {event.name}")
            if you.card and dealt != table.hand:
                assert me.sealed
                note("card", dealt := table.hand)
            if turn and turn.seat == you.seat and turn.id != answered:
                answered, legal = turn.id, {offer.action: offer for offer in turn.legal}
                action = next(a for a in ("check", "call", "play", "bet", "enough") if a in legal)
                if table.phase == "draw" and not me.open:
                    note(action := "draw", f"{table.hand} {name}")
                await session.send(Act(turn.id, action, legal[action].min))
    print(json.dumps({"cpu": time.process_time() - began, "moments": moments}))


if __name__ == "__main__":
    trio.run(keep, *sys.argv[1:])
