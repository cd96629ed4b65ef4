"""A view as JSON for the page. types.js describes the same shapes from the other side."""

from collections.abc import Sequence

from fifteen_client.model import commands
from fifteen_client.model.inputs import ClosePage, Do
from fifteen_client.view.lobby import GameChoices, Option
from fifteen_client.view.phone import PhoneView, StandingRow, hand_in_words
from fifteen_client.view.types import OUTLINE, Button, ClaimView, GameView, SeatView, TableView
from fifteen_client.view.words import Voice
from fifteen_client.web.controls import TOOLS, Controls, Json
from fifteen_client.web.questions import question_json
from fifteen_protocol.cards import DECK

_LOG_LINES = 20
_CHAT_LINES = 20
_MOST_FACTS = 4
_LEAST_WORTH = 3  # of a fact in the header
_CHART_HEIGHT = 20


def scene(view: GameView, phone: PhoneView, controls: Controls, voice: Voice) -> Json:
    """The view as JSON. Each control that it names is added to `controls`."""
    json = {
        "facts": _facts(view),
        "headline": view.headline,
        "news": [line._asdict() for line in phone.news],
        "ifOffline": phone.if_offline,
        "secondsLeft": seconds_json(view),
        "turn": view.turn.id if view.turn else None,
        "isWatching": phone.is_watching,
        "isPlaying": phone.is_playing,
        "table": _table(view.table, voice) if view.table else None,
        "peek": phone.peek._asdict() if phone.peek else None,
        "buttons": [controls.button(each) for each in _main_buttons(view)],
        "tools": {tool.name: controls.tool(tool, view.button_for(tool)) for tool in TOOLS},
        "reactions": [controls.button(each) for each in phone.reactions],
        "question": question_json(view.asked, controls) if view.asked else None,
        "gameChoices": _game_choices(phone.game_choices, controls) if phone.game_choices else None,
        "claim": _claim(view.claim, controls) if view.claim else None,
        "page": _page(view, phone, controls),
        "notice": view.notice.text if view.notice else "",
        "log": [
            {"number": each.number, **each.line._asdict(), "isOnTable": each.is_on_table}
            for each in view.log[-_LOG_LINES:]
        ],
        "chat": [
            {"number": line.number, "name": line.name, "text": line.text, "isMine": line.is_mine}
            for line in phone.chat[-_CHAT_LINES:]
        ],
        "standings": _standings(phone.standings),
        "qr": qr_json(view),
        "ruleCards": [card._asdict() for card in phone.rule_cards],
    }
    if view.has_quit:
        json["farewell"] = list(view.farewell)
    return json


def seconds_json(view: GameView) -> float | None:
    if view.seconds_left is None:
        return None
    return round(view.seconds_left, 1)


def _main_buttons(view: GameView) -> Sequence[Button]:
    """The big buttons. All-in is left out, since it is the far end of the bet's slider."""
    if view.table is None:
        return view.commands
    elsewhere = (commands.ALL_IN, *TOOLS)
    return [
        button
        for button in view.buttons
        if not (isinstance(button.input, Do) and button.input.command in elsewhere)
    ]


def _facts(view: GameView) -> list[str]:
    """The facts for the header.

    The most telling come first, because a narrow page cuts off the last.
    """
    facts = sorted(view.facts, key=lambda fact: (fact.is_term, -fact.worth))
    return [fact.text for fact in facts if fact.worth >= _LEAST_WORTH][:_MOST_FACTS]


def _table(table: TableView, voice: Voice) -> Json:
    return {
        "seats": [seat_json(seat, voice) for seat in table.seats],
        "pot": table.pot,
        "potLabel": table.pot_label.text,
        "note": table.note._asdict(),
        "myCard": table.my_card,
        "wantsPlayers": bool(table.directions),
        "settings": table.settings,
    }


def seat_json(seat: SeatView, voice: Voice) -> Json:
    """A seat as the page reads it: the `Seat` of types.js."""
    cut = seat.name_differs_at or len(seat.name)
    return {
        "seat": seat.seat,
        "name": seat.name[:cut],
        "nameEnd": seat.name[cut:],
        "tag": seat.tag,
        "avatar": seat.avatar._asdict(),
        "isMine": seat.mine,
        "isDealer": seat.dealer,
        "role": seat.role,
        "says": seat.says,
        "chips": seat.chips,
        "bet": seat.bet,
        "cards": [card if card in DECK else None for card in seat.cards if card != OUTLINE],
        "cardsInWords": hand_in_words(seat, voice),
        "status": seat.status._asdict(),
        "total": {"style": seat.total.style, "text": seat.total.medium},
    }


def _game_choices(choices: GameChoices, controls: Controls) -> Json:
    return {
        "styles": [_option(style, controls) for style in choices.styles],
        "lengths": [_option(length, controls) for length in choices.lengths],
    }


def _option(option: Option, controls: Controls) -> Json:
    return controls.button(option.button, "game") | {"isChosen": option.is_chosen}


def _claim(claim: ClaimView, controls: Controls) -> Json:
    answers = [controls.button(each, f"claim {claim.id}") for each in (claim.allow, claim.refuse)]
    return {"text": claim.text, "answers": answers}


def _page(view: GameView, phone: PhoneView, controls: Controls) -> Json | None:
    if view.page is None:
        return None
    return {
        "title": view.page.title,
        "banner": view.page.banner,
        "lines": view.page.lines,
        "folded": view.page.folded,
        "buttons": [controls.button(each) for each in phone.page_buttons],
        "showsStandings": phone.shows_standings,
        "showsQr": view.shows_qr,
        "close": controls.add("close page", ClosePage()),
    }


def _standings(rows: Sequence[StandingRow]) -> list[Json]:
    """The standings' rows. The charts are all on one scale, so that they can be compared."""
    top = max((chips for row in rows for chips in row.chart), default=0) or 1
    return [
        {
            "place": row.place,
            "name": row.name,
            "isMine": row.is_mine,
            "score": row.score,
            "detail": row.detail,
            "record": row.record,
            "chart": [chips * _CHART_HEIGHT // top for chips in row.chart],
        }
        for row in rows
    ]


def qr_json(view: GameView) -> Json | None:
    """The QR code as rows of 0 and 1, with spaces between them."""
    if view.qr is None:
        return None
    digits = bytes.maketrans(b"\0\1", b"01")
    squares = b" ".join(view.qr.rows).translate(digits).decode()
    return {"squares": squares, "address": view.qr.address}
