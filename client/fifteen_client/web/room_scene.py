"""The room's screen as JSON. types.js describes the same shapes from the other side."""

from typing import Any

from fifteen_client.model import commands
from fifteen_client.view.room import RoomView
from fifteen_client.view.spotlight import Spotlight
from fifteen_client.view.types import GameView
from fifteen_client.view.words import Voice
from fifteen_client.web.controls import Controls, Json
from fifteen_client.web.scene import qr_json, seat_json, seconds_json

_LEAST_WORTH = 7  # of a fact that is to be read from across a room


def room_scene(view: GameView, room: RoomView, controls: Controls, voice: Voice) -> Json:
    """The view as JSON. Its only control moves the code to the host's next address."""
    assert view.table is not None
    next_address = view.button_for(commands.NEXT_ADDRESS)
    facts = [fact.text for fact in view.facts if fact.worth >= _LEAST_WORTH]
    return {
        "facts": facts if room.spotlight else [],
        "notice": room.notice,
        "banner": room.banner,
        "qr": qr_json(view),
        "noCode": room.no_code,
        "nextAddress": controls.button(next_address) if next_address else None,
        "seats": [seat_json(seat, voice) for seat in view.table.seats],
        "pot": view.table.pot,
        "secondsLeft": seconds_json(view),
        "lobby": _as_json(room.lobby),
        "ending": _as_json(room.ending),
        "spotlight": _spotlight(room.spotlight) if room.spotlight else None,
    }


def _spotlight(spotlight: Spotlight) -> Json:
    return {
        "kind": spotlight.kind,
        "title": spotlight.title,
        "caption": spotlight.caption,
        "hands": [{"seat": seat.seat, "stamp": _as_json(stamp)} for seat, stamp in spotlight.hands],
        "bluff": spotlight.bluff,
        "celebration": round(spotlight.celebration, 2),
    }


def _as_json(value: Any) -> Any:
    """Named tuples as objects, with their fields' names as JavaScript spells them."""
    if hasattr(value, "_asdict"):
        return {_camel_case(name): _as_json(item) for name, item in value._asdict().items()}
    if isinstance(value, tuple):
        return [_as_json(item) for item in value]
    return value


def _camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)
