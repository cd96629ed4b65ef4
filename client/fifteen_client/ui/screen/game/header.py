"""The bar along the top: the hand, the table's terms, and how to join it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from fifteen_client.ui import status
from fifteen_client.ui.invitation import Invitation
from fifteen_client.ui.screen.rows import Row, spread, width_of
from fifteen_client.ui.situation import Situation
from fifteen_client.ui.waits import last_hand_in
from fifteen_protocol.trust import short_code


class _Fact(NamedTuple):
    """Where room is short, the facts that are worth least go first."""

    text: str
    worth: int
    on_the_right: bool = False


def draw_header(situation: Situation, invitation: Invitation | None, width: int) -> Row:
    facts = list(_facts(situation, invitation))
    while True:
        left = " · ".join(fact.text for fact in facts if not fact.on_the_right)
        right = " · ".join(fact.text for fact in facts if fact.on_the_right)
        if len(facts) == 1 or width_of([("", left + right)]) + 4 <= width:
            row = spread([("", f" {left}")], [("", f"{right} ")], width)
            return [("bar", text) for _, text in row]
        facts.remove(min(facts, key=lambda fact: fact.worth))


def _facts(situation: Situation, invitation: Invitation | None) -> Iterator[_Fact]:
    table, welcome = situation.table, situation.welcome
    yield _Fact("Fifteen", 9 if table is None or table.phase == "waiting" else 2)
    if table and welcome:
        rules = welcome.rules
        if welcome.tables > 1:
            yield _Fact(welcome.table, 7)
        if table.phase != "waiting":
            hand = f"hand {table.hand} of {rules.hands}" if rules.hands else f"hand {table.hand}"
            yield _Fact("last hand" if table.stage == "last_hand" else hand, 10)
            yield _Fact(status.PHASE_NAMES[table.phase], 6)
        if rules.style != "traditional":
            yield _Fact(rules.style, 3, on_the_right=True)
        if rules.limit == "pot":
            yield _Fact("pot limit", 3, on_the_right=True)
        if table.rise:
            rise = f"ante {table.rise.ante} from hand {table.rise.hand}"
            yield _Fact(rise, 7, on_the_right=True)
        if (seconds := last_hand_in(situation)) is not None:
            minutes = max(math.ceil(seconds / 60), 1)
            yield _Fact(f"{minutes} min left", 8, on_the_right=True)
        if table.spectators:
            yield _Fact(f"{len(table.spectators)} watching", 0, on_the_right=True)
    if invitation:
        yield _Fact(f"join: {invitation.addresses[0][0].short()}", 1, on_the_right=True)
        yield _Fact(short_code(invitation.fingerprint), 1, on_the_right=True)
