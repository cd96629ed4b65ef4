"""Makes the vectors in docs/rules.json: records of hands, and what each comes to."""

from collections.abc import Callable
from random import Random

import msgspec

from fifteen_protocol import SEATS
from fifteen_protocol.cards import VALUE_TABLES
from fifteen_protocol.events import Share, Slice
from fifteen_protocol.messages import HandStart
from fifteen_protocol.rules.inputs import ClosedCards, Decision, Input, Missing, OpenCard, Showing
from fifteen_protocol.rules.moves import forced_move, legal_moves
from fifteen_protocol.rules.replay import EDITION, Replay
from fifteen_protocol.rules.state import Hand

NAMES = "Ann", "Bob", "Cy", "Di"
LIKINGS = {"pass": 0.4, "bet": 0.5}

Condition = Callable[[Replay], bool]  # whether a finished hand shows a case


def _slices(replay: Replay) -> tuple[Slice, ...]:
    assert replay.hand.result is not None
    return replay.hand.result.slices


def _has_slice(reason: str) -> Condition:
    return lambda replay: any(piece.reason == reason for piece in _slices(replay))


def _has_event(**fields: object) -> Condition:
    return lambda replay: any(
        all(getattr(event, name, None) == value for name, value in fields.items())
        for event in replay.events
    )


CASES: dict[str, Condition] = {
    "the best total wins": _has_slice("best"),
    "a tie": _has_slice("tie"),
    "all are over, and the pot is carried": _has_slice("all_over"),
    "a slice that nobody claims": _has_slice("unclaimed"),
    "all but one pass": _has_event(ending="others_passed"),
    "a side pot": lambda replay: sum(len(s.claimants) > 1 for s in _slices(replay)) > 1,
    "a pot that was carried in": lambda replay: bool(replay.start.carried and replay.hand.deals),
    "a raise under the pot limit": lambda r: r.start.limit == "pot" and _has_event(raised=True)(r),
    "a redeal": _has_event(attempt=2),
    "open cards stop a player": _has_event(stopped=True),
    "a forced play for one who is all-in": _has_event(action="play", forced=True),
    "missing at the deal": _has_event(effect="out"),
    "missing in the drawing": _has_event(effect="over"),
}


def _random_start(random: Random) -> HandStart:
    names = NAMES[: random.randint(2, len(NAMES))]
    first_seat = random.randrange(SEATS)
    return HandStart(
        edition=EDITION,
        game="vectors",
        number=2,
        turn=10,
        stacks=tuple(Share(name, random.choice([2, 8, 20, 50])) for name in names),
        seats=tuple((first_seat + place) % SEATS for place in range(len(names))),
        carried=random.choice([(), (), (Share("Ann", 3), Share("Bob", 3))]),
        ante=random.choice([0, 2]),
        limit=random.choice(["none", "pot"]),
        values=random.choice(list(VALUE_TABLES.values())),
    )


def _random_input(hand: Hand, random: Random) -> Input:
    holders = [entrant.name for entrant in hand.entrants if entrant.live and not entrant.forfeit]
    if hand.waits_for == "turn":
        if random.random() < 0.1:
            return forced_move(hand)
        legal = legal_moves(hand)
        [move] = random.choices(legal, [LIKINGS.get(move.action, 1) for move in legal])
        return Decision(move.action, move.min and random.choice([move.min, move.max]))
    if holders and random.random() < 0.05:
        return Missing(random.choice(holders))
    if hand.waits_for == "deal":
        return ClosedCards((None,) * len(holders))
    if hand.waits_for == "draw":
        return OpenCard(random.choice(hand.deck()))
    return Showing(dict(zip(holders, random.sample(hand.deck(), len(holders)), strict=True)))


def _first_hand_with(is_wanted: Condition) -> Replay:
    for seed in range(100_000):
        random = Random(seed)
        replay = Replay.begin(_random_start(random))
        while not replay.hand.result:
            replay = replay.after(_random_input(replay.hand, random))
        if is_wanted(replay):
            return replay
    raise LookupError("No random hand has this case.")


def _void_hand() -> Replay:
    replay = Replay.begin(_first_hand_with(CASES["a tie"]).start)
    while not replay.hand.result:
        hand = replay.hand
        if hand.waits_for == "deal":
            replay = replay.after(ClosedCards((None,) * len(hand.live())))
        else:
            replay = replay.after(Decision("check" if hand.phase == "ante" else "pass"))
    return replay


def _vector(about: str, whole: Replay) -> dict[str, object]:
    replay, steps, told = Replay.begin(whole.start), [], 0
    for given in (None, *whole.inputs):
        if given:
            replay = replay.after(given)
        table = replay.table()
        steps.append(
            {
                "input": given,
                "events": replay.events[told:],
                "waits_for": replay.hand.waits_for,
                "turn": table.turn,
                "pot": table.pot,
                "chips": [entrant.chips for entrant in replay.hand.entrants],
            }
        )
        told = len(replay.events)
    return {"about": about, "start": whole.start, "steps": steps, "table": replay.table()}


def text() -> str:
    """The file, with each hand on one line."""
    hands = {about: _first_hand_with(is_wanted) for about, is_wanted in CASES.items()}
    hands["ten deals with no opener"] = _void_hand()
    lines = (msgspec.json.encode(_vector(about, hand)).decode() for about, hand in hands.items())
    return "[\n" + ",\n".join(lines) + "\n]\n"
