"""The log and its proofs: honest deals come out whole, and cheating steps are refused."""

from random import Random

import pytest
from msgspec.structs import replace
from nacl.bindings import crypto_core_ed25519_add

from fifteen_protocol.cards import DECK
from fifteen_protocol.deal import shuffle
from fifteen_protocol.deal.group import ORDER, SIZE, Cheat, divide, multiply, named_point
from fifteen_protocol.deal.log import HOST, Log
from fifteen_protocol.deal.proofs import prove
from fifteen_protocol.deal.unlock import secret_key

FACES = {card: named_point(b"card", index) for index, card in enumerate(DECK)}
ORDER_TWO = bytes.fromhex("ec" + "ff" * 30 + "7f")


def seed_of(keeper):
    return bytes([keeper]) * 32


def step(log):
    return log.after("step", log.make_step(seed_of(log.due)))


def finish(log, up_to=None):
    while log.due != up_to:
        log = step(log)
    return log


def points_of(data):
    return [data[start : start + SIZE] for start in range(0, len(data), SIZE)]


@pytest.fixture(scope="module")
def fresh():
    return Log.start(bytes(16) + bytes([0, 1]))


@pytest.fixture(scope="module")
def honest_shuffle(fresh):
    return fresh.make_step(seed_of(0))


@pytest.fixture(scope="module")
def drawing(fresh):
    """Seats 0 and 1 are keepers, and the host holds the card of seat 2."""
    dealt = finish(finish(fresh).after("deal", bytes([0, 1, 2])))
    return dealt.after("stay", bytes([0, 1, 2]))


def test_each_holder_alone_reads_its_card_and_the_showdown_agrees(drawing):
    cards = {seat: drawing.read_card(seat, seed_of(drawing.holder(seat))) for seat in range(3)}
    assert len(set(cards.values()) & set(DECK)) == 3
    assert {drawing.read_card(0, seed_of(other)) for other in (1, HOST)} == {None}
    assert finish(drawing.after("show")).shown == cards


def shuffle_of(log, deck, monkeypatch):
    """The best that a cheat can do: a proof, made in the honest way, for a deck of its choosing."""
    task = log._shuffle()
    monkeypatch.setattr(
        shuffle.Shuffle, "_equations", lambda _, step, real=task._equations: real(step)
    )
    data = replace(task, deck=deck).make(seed_of(log.due))
    monkeypatch.undo()
    return data


@pytest.mark.parametrize("factor", [1, 2], ids=["a duplicate card", "a marked card"])
def test_a_shuffle_of_another_deck_is_refused(fresh, honest_shuffle, monkeypatch, factor):
    assert shuffle_of(fresh, fresh.stock, monkeypatch) == honest_shuffle
    deck = [*fresh.stock[:-1], multiply(factor, fresh.stock[0])]
    with pytest.raises(Cheat, match="proof is false"):
        fresh.after("step", shuffle_of(fresh, deck, monkeypatch))


@pytest.mark.parametrize("alone", [True, False], ids=["alone", "added to a card"])
def test_a_point_of_small_order_is_refused(fresh, honest_shuffle, alone):
    points = points_of(honest_shuffle)
    points[1] = ORDER_TWO if alone else crypto_core_ed25519_add(points[1], ORDER_TWO)
    with pytest.raises(Cheat, match="not in the group"):
        fresh.after("step", b"".join(points))


def test_a_scalar_plus_the_order_is_refused(fresh, honest_shuffle):
    larger = int.from_bytes(honest_shuffle[-SIZE:], "little") + ORDER
    with pytest.raises(Cheat, match="out of range"):
        fresh.after("step", honest_shuffle[:-SIZE] + larger.to_bytes(SIZE, "little"))


def test_a_step_from_another_log_is_refused(honest_shuffle):
    with pytest.raises(Cheat, match="proof is false"):
        Log.start(b"another sixteen!" + bytes([0, 1])).after("step", honest_shuffle)


def unlock_to(log, card):
    """A step that claims a card of the keeper's choosing, with a proof made in the honest way."""
    task, seed = log._unlock(), seed_of(log.due)
    key = secret_key(seed, task.lock.head)
    return FACES[card] + prove(seed, log.head, task._equations([FACES[card]]), [key])


@pytest.mark.parametrize(
    ("entry", "cheat"),
    [(("draw", b"\2"), HOST), (("show", b""), 0)],
    ids=["a named open card", "a swapped showdown card"],
)
def test_only_the_true_card_can_be_unlocked(drawing, entry, cheat):
    log = finish(drawing.after(*entry), up_to=cheat)
    honest, accepted = log.make_step(seed_of(cheat)), []
    for card in DECK:
        try:
            log.after("step", data := unlock_to(log, card))
            accepted.append(data)
        except Cheat:
            pass
    assert accepted == [honest]


@pytest.mark.parametrize("seat", [0, 2], ids=["its own", "another's"])
def test_a_card_cannot_be_kept_from_being_struck_out_of_a_reshuffle(drawing, monkeypatch, seat):
    log = drawing.after("draw", b"\0").after("missing", b"\1")
    task = log._shuffle()
    carried = [
        each._replace(card=multiply(2, each.card)) if holder == seat else each
        for holder, each in zip(log.passing, task.carried, strict=True)
    ]
    monkeypatch.setattr(
        shuffle.Shuffle, "_equations", lambda _, step, real=task._equations: real(step)
    )
    data = replace(task, carried=carried).make(seed_of(0))
    monkeypatch.undo()
    with pytest.raises(Cheat, match="proof is false"):
        log.after("step", data)


@pytest.mark.parametrize("named", [b"\0", b"\xff", b"", b"\1\1"])
def test_missing_is_only_for_the_one_who_is_due(drawing, named):
    log = drawing.after("draw", b"\0")
    assert log.due == 1
    with pytest.raises(Cheat, match="not due"):
        log.after("missing", named)


def test_the_host_is_never_missing(drawing):
    with pytest.raises(Cheat, match="not due"):
        finish(drawing.after("draw", b"\0"), up_to=HOST).after("missing", b"\xff")


@pytest.mark.parametrize(
    "entry",
    [
        ("start", bytes(16)),
        ("step", b""),
        ("missing", b"\0"),
        ("deal", b"\0\1"),
        ("stay", b"\0\1"),
        ("draw", b"\3"),
        ("draw", b"\0\1"),
        ("show", b"\0"),
    ],
)
def test_an_entry_out_of_its_place_is_refused(drawing, entry):
    with pytest.raises(Cheat):
        drawing.after(*entry)


@pytest.mark.parametrize("data", [bytes(15), bytes(16) + b"\1\0", bytes(18), bytes(16) + b"\6"])
def test_a_bad_start_is_refused(data):
    with pytest.raises(Cheat):
        Log.start(data)


def test_any_changed_or_missing_byte_of_an_unlock_is_refused(drawing):
    log = drawing.after("draw", b"\0")
    data = log.make_step(seed_of(1))
    for place in range(len(data)):
        for broken in data[:place], data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :]:
            with pytest.raises(Cheat):
                log.after("step", broken)


def test_those_with_nothing_to_lose_unlock_first(quick_arithmetic):
    log = finish(Log.start(bytes(16) + bytes([0, 1, 3, 4]))).after("deal", bytes([0, 1, 2, 3]))
    assert log.queue == (4, 0, 1, 3, HOST)
    log = finish(log).after("stay", bytes([0, 1, 2]))
    assert log.after("draw", b"\0").queue == (3, 4, 1, 0, HOST)
    assert log.after("show").queue == (0, 1, HOST)


def all_cards(log):
    """What someone with every seed would see."""
    stock = log.stock
    for keeper, lock in log.stock_locks.items():
        stock = [divide(card, secret_key(seed_of(keeper), lock.head)) for card in stock]
    names = {named_point(b"card", index): card for index, card in enumerate(DECK)}
    closed = [log.read_card(seat, seed_of(log.holder(seat))) for seat in log.closed]
    return [*map(names.get, stock), *closed, *(card for _, card in log.open)]


@pytest.mark.parametrize("seed", range(12))
def test_whoever_goes_missing_there_is_one_deck(quick_arithmetic, seed):
    random = Random(seed)

    def run(log):
        while log.due is not None:
            gone = log.due != HOST and random.random() < 0.1
            log = log.after("missing", bytes([log.due])) if gone else step(log)
        assert sorted(all_cards(log)) == sorted(DECK)
        return log

    log = run(run(Log.start(random.randbytes(16) + bytes(range(4)))).after("deal", bytes(range(6))))
    log = log.after("stay", bytes(stayed := log.live[-4:]))
    cards = {seat: log.read_card(seat, seed_of(log.holder(seat))) for seat in stayed}
    for _ in range(4):
        log = run(log.after("draw", bytes([random.choice(log.live)])))
    assert finish(log.after("show")).shown == {s: cards[s] for s in stayed if s not in log.forfeits}
