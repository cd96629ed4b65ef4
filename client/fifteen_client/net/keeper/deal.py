"""Verifies a deal's log, decides whether I take my step in it, and reads my card from it.

`logs` is always the log as it stood after each of its entries. A *head* is the hash of them all.
"""

import secrets
from base64 import b64decode

from msgspec.structs import replace

from fifteen_client.net.keeper import checks
from fifteen_client.net.keeper.hand import FollowedHand
from fifteen_client.net.keeper.memory import DealMemory
from fifteen_protocol.cards import total
from fifteen_protocol.deal.group import Cheat
from fifteen_protocol.deal.log import HOST, SEED_BYTES, Log
from fifteen_protocol.messages import DeckEntry, HandStart, State, You


def read_entry(before: Log | None, entry: DeckEntry, start: HandStart, *, is_own: bool) -> Log:
    """The log with one more entry. `is_own`: it is the step that I just made. Raises Cheat."""
    try:
        data = b64decode(entry.data, validate=True)
    except ValueError:
        raise Cheat("the host sent a part of the deal that cannot be read") from None
    if before is None and entry.kind != "start":
        raise Cheat("the host sent a part of a deal that had not begun")
    try:
        log = before.after(entry.kind, data, is_own=is_own) if before else Log.start(data)
    except Cheat as cheat:
        raise Cheat(f"the host sent {_describe(before, entry, start)}, but {cheat}") from None
    if (log.id, log.length) != (entry.log, entry.n + 1):
        raise Cheat("the host sent the log of the deal out of order")
    return log


def name_of_due(log: Log, start: HandStart) -> str | None:
    """The name of the player whose step is awaited. `start` may not have been checked yet."""
    players = zip(start.seats, start.stacks, strict=False)
    return next((stack.name for seat, stack in players if seat == log.due), None)


def _describe(before: Log | None, entry: DeckEntry, start: HandStart) -> str:
    if before is None or before.due is None or entry.kind != "step":
        return f"a `{entry.kind}` in the log of the deal"
    author = "itself" if before.due == HOST else name_of_due(before, start) or "a player"
    if before.shuffling:
        return f"a shuffle by {author}"
    return f"the unlocking of a card by {author}"


def judge_log(hand: FollowedHand, logs: list[Log]) -> None:
    """Check the present deal's log, if any, against the hand and my own steps. Raises Cheat."""
    if logs:
        checks.check_log(logs[-1], hand.replay)
    own = hand.memory.deal
    if own is None:
        return
    if logs and logs[-1].id == own.log:
        if own.number != hand.replay.deal_number:
            raise Cheat("the host used one shuffle for two deals")
        is_taken_back = all(log.head != own.head for log in logs)
    else:
        is_redealt = hand.replay.deal_number > own.number
        is_taken_back = own.has_unlocked and not is_redealt
    if own.is_over or not is_taken_back:
        return
    if not hand.is_rejoin:
        raise Cheat("the host threw in a deal whose cards it could have seen")
    hand.warn_of_taking_back()
    hand.save(deal=replace(own, is_over=True))


def seed_for_step(hand: FollowedHand, logs: list[Log]) -> bytes | None:
    """Save that I take the step that is due, and return its seed. None if I do not take it."""
    log = logs[-1]
    own = hand.memory.part_in(log)
    if own is None:
        is_first_step = all(earlier.due != log.due for earlier in logs[:-1])
        return _make_seed(hand, log) if is_first_step and log.stage == "new" else None
    if own.is_over:
        return None
    is_show = log.job == "show"
    if is_show and not hand.memory.stays_in:
        hand.warn("refused")
        return None
    hand.save(
        deal=replace(own, head=log.head, has_unlocked=own.has_unlocked or not log.shuffling),
        has_shown=hand.memory.has_shown or is_show,
        is_settled=False,
        sync=log.job != "draw",  # or each card would wait for every keeper's disk in turn
    )
    return own.seed


def _make_seed(hand: FollowedHand, log: Log) -> bytes | None:
    """A new seed for this log, unless it cannot be saved."""
    seed = secrets.token_bytes(SEED_BYTES)
    if hand.save(deal=DealMemory(log.id, seed, log.head, hand.replay.deal_number), sync=True):
        return seed
    hand.save(deal=None)
    hand.warn("unsaved")
    return None


def warn_if_unsealed(hand: FollowedHand, log: Log | None) -> None:
    """Warn if I have been dealt a card, and this computer does not hold it."""
    if hand.seat is None:
        return
    if log is None or hand.seat not in log.sealed:
        if hand.replay.players[hand.seat].sealed:  # a replay calls every dealt card sealed
            hand.warn("host_holds")
    elif hand.seat in log.closed and _read_card(hand, log, hand.seat).card is None:
        hand.warn("elsewhere")


def with_sealed_cards(state: State, hand: FollowedHand | None, log: Log | None) -> State:
    """The state with my own card read from the log, and `sealed` only where the log agrees."""
    sealed = set(log.sealed if hand and log else ())
    you = state.you
    if hand and log and you and you.seat in sealed:
        you = _read_card(hand, log, you.seat)
        if hand.memory.is_exposed:
            sealed.remove(you.seat)
    elif hand and you and you.card:
        hand.warn("host_holds")
    seats = tuple(replace(s, sealed=s.sealed and s.seat in sealed) for s in state.table.seats)
    return replace(state, table=replace(state.table, seats=seats), you=you)


def _read_card(hand: FollowedHand, log: Log, seat: int) -> You:
    """My closed card and my total, if the log has a card that my seed opens."""
    own = hand.memory.part_in(log)
    if own and seat in log.closed and (card := log.read_card(seat, own.seed)):
        return You(seat, card, total((card, *log.open_cards(seat)), hand.start.values))
    return You(seat)
