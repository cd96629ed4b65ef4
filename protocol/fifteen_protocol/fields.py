"""The kinds of value that messages are made of, with the bounds that a reader checks."""

from typing import Annotated, Literal

from msgspec import Meta

from fifteen_protocol import SEATS, limits

Card = Annotated[str, Meta(pattern="^[2-9TJQKA][cdhs]$", max_length=2)]
Count = Annotated[int, Meta(ge=0, lt=2**32)]
Gain = Annotated[int, Meta(gt=-(2**32), lt=2**32)]
SeatNumber = Annotated[int, Meta(ge=0, lt=SEATS)]
Duration = Annotated[float, Meta(ge=0, le=limits.LONGEST_SECONDS)]
Name = Annotated[str, Meta(max_length=100)]
Sentence = Annotated[str, Meta(max_length=1000)]

Action = Literal["check", "bet", "call", "pass", "play", "draw", "enough"]
Phase = Literal["waiting", "ante", "declare", "bet", "draw", "result"]
Level = Literal["easy", "normal", "expert"]
Stage = Literal["lobby", "running", "last_hand", "over"]
