"""Brings Ann, who is on the full screen at a shared table, to a named place in a hand."""

from fifteen_client.languages import ENGLISH
from tests.support.person import Person

# One character is a line that Ann gives. Anything longer is Bob's move.
PLACES = {
    "the ante": [],
    "facing 40": ["k", "bet 40"],
    "off turn": ["k"],
    "declaring": ["k", "check"],
    "betting": ["k", "check", "p", "play"],
    "drawing": ["k", "check", "p", "play", "5", "call", "enough"],
    "the result": ["k", "bet 40", "f"],
    "the all-in question": ["a"],
    "the bet box": ["b"],
    "the menu": ["m"],
    "the question about quitting": ["q"],
}


async def ann_at(room, place, language=ENGLISH, **options):
    """Returns Ann, and Bob, who is a raw peer."""
    await room.open(turn_time=None, pace=1000, cards="2h 3h", **options)
    ann = await Person.join(room, "Ann", model={"language": language})
    bob = await room.join("Bob")
    for step in PLACES[place]:
        await (ann.give(step) if len(step) == 1 else room.play(step))
    return ann, bob


def moves(peer):
    return [(move["action"], move["amount"]) for move in peer.events("move")]
