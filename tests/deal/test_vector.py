"""The test vector in docs/DEAL.md is what the code gives."""

import re
from pathlib import Path

from fifteen_protocol.deal.group import named_point
from fifteen_protocol.deal.log import HOST, Log

PAGE = Path(__file__).parents[2] / "docs" / "DEAL.md"
SEEDS = {0: b"\1" * 32, HOST: b"\2" * 32}


def worked_deal():
    log = Log.start(start := bytes(16) + b"\0")
    rows = [
        f"card 0   {named_point(b'card', 0).hex()}",
        f"B_0      {named_point(b'base', 0).hex()}",
    ]
    rows += ["", f"{'n':<3}{'kind':<9}{'bytes':<7}{'data begins':<19}head begins"]

    def note(kind, data):
        number, begins = log.length - 1, data[:8].hex() or "-"
        rows.append(f"{number:<3}{kind:<9}{len(data):<7}{begins:<19}{log.head[:16].hex()}")

    note("start", start)
    orders = [("deal", b"\0\1"), ("stay", b"\0\1"), ("draw", b"\0"), ("draw", b"\1"), ("show", b"")]
    while orders or log.queue:
        if log.due is None:
            kind, data = orders.pop(0)
        elif (log.due, log.drawer) == (0, 1):
            kind, data = "missing", b"\0"
        else:
            kind, data = "step", log.make_step(SEEDS[log.due])
        log = log.after(kind, data)
        note(kind, data)
        if kind == "stay":
            closed = [log.read_card(seat, SEEDS[log.holder(seat)]) for seat in (0, 1)]
    rows += ["", f"closed   {' '.join(closed)}", f"open     {' '.join(c for _, c in log.open)}"]
    return "\n".join([*rows, f"shown    {' '.join(log.shown.values())}"])


def test_the_vector_is_true():
    [vector] = re.findall(r"```vector\n(.*?)\n```", PAGE.read_text("utf-8"), re.DOTALL)
    assert vector == worked_deal()
