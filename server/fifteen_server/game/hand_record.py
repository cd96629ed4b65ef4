"""The host's copy of a hand's record, from which keepers replay the hand."""

from collections.abc import Iterator

from fifteen_protocol import limits
from fifteen_protocol.messages import HandRecord, HandStart
from fifteen_protocol.rules.inputs import Input


class HandRecorder:
    """How a hand began, and the public part of each input. It is rebuilt when a game resumes."""

    def __init__(self, start: HandStart) -> None:
        self.start = start
        self.inputs: list[Input] = []

    def messages(self, inputs_sent: int | None) -> Iterator[HandRecord]:
        """What is news to a keeper who has had so many inputs, or with None not even the start."""
        if inputs_sent is None:
            yield HandRecord(0, tuple(self.inputs[: limits.ITEMS]), self.start)
            inputs_sent = limits.ITEMS
        for first in range(inputs_sent, len(self.inputs), limits.ITEMS):
            yield HandRecord(first, tuple(self.inputs[first : first + limits.ITEMS]))
