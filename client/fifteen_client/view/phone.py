"""What only the page in a browser shows: news, chat, rule cards, a peek, and standings as rows."""

from typing import NamedTuple

from fifteen_client.model import commands
from fifteen_client.model.inputs import Do
from fifteen_client.model.state import AtTable, LastGame
from fifteen_client.view.commands import page_buttons
from fifteen_client.view.lobby import GameChoices, game_choices
from fifteen_client.view.news import news
from fifteen_client.view.rule_cards import RuleCard, rule_cards
from fifteen_client.view.standings import places, thinned
from fifteen_client.view.types import Button, GameView, SeatView
from fifteen_client.view.words import Line, Voice
from fifteen_protocol.cards import DECK, LIMIT
from fifteen_protocol.messages import Chat, Standing
from fifteen_protocol.phrases import Phrase

_REACTIONS = {
    "👏": Phrase("applaud"),
    "😂": Phrase("laugh"),
    "😮": Phrase("gasp"),
    "😭": Phrase("weep"),
}
_MOST_ROWS = 30


class Peek(NamedTuple):
    """My hidden card, to show only while it is held."""

    card: str
    total: str


class StandingRow(NamedTuple):
    """One player's row in the standings."""

    place: int | None
    name: str
    is_mine: bool
    score: str  # the figure that sets the order
    detail: str  # the other one
    record: str
    chart: tuple[int, ...]  # the stack over time


class ChatLine(NamedTuple):
    """Something that was said in the chat."""

    number: int  # higher for a later line
    name: str
    text: str
    is_mine: bool


class PhoneView(NamedTuple):
    """What a browser shows besides the GameView. The default is for someone not yet at a table."""

    news: tuple[Line, ...] = ()
    if_offline: str = ""  # what the page is to say in place of the news, if it loses the host
    chat: tuple[ChatLine, ...] = ()
    is_watching: bool = False
    is_playing: bool = False  # seated at a game that is not over, so the screen is to stay on
    rule_cards: tuple[RuleCard, ...] = ()
    reactions: tuple[Button, ...] = ()  # each label is an emoji, and its note is that in words
    peek: Peek | None = None
    game_choices: GameChoices | None = None
    page_buttons: tuple[Button, ...] = ()
    standings: tuple[StandingRow, ...] = ()
    shows_standings: bool = False  # the open page is about them


def phone_view(model: AtTable, view: GameView, voice: Voice) -> PhoneView:
    is_watching = model.me is None and not model.is_queued
    return PhoneView(
        news=tuple(news(model, view, voice._replace(me=model.name))),
        if_offline=_if_offline(model, view, voice),
        chat=_chat(model),
        is_watching=is_watching,
        is_playing=model.me is not None and not model.is_over and model.link == "up",
        rule_cards=() if is_watching else rule_cards(model.rules, voice),
        reactions=_reactions(voice) if view.button_for(commands.CHAT) else (),
        peek=_peek(model, voice),
        game_choices=game_choices(model, voice),
        page_buttons=page_buttons(model, commands.offered(model)) if view.page else (),
        standings=_rows(_standings_to_show(model, view), model, voice),
        shows_standings=model.page == "standings" or isinstance(model.page, LastGame),
    )


def hand_in_words(seat: SeatView, voice: Voice) -> str:
    """The cards that show at a seat, for a screen reader."""
    shown = [card for card in seat.cards if card in DECK]
    if not shown:
        return ""
    return voice._replace(spoken=True).cards(shown)


def _if_offline(model: AtTable, view: GameView, voice: Voice) -> str:
    if model.link == "host_stopped":
        return view.advice.text
    if model.is_over:
        return voice.say("The host does not answer. If it has gone, thank you for playing!")
    if model.me:
        return voice.say("The host does not answer. Reconnecting: your seat is kept.")
    return voice.say("The host does not answer. Reconnecting: just wait.")


def _chat(model: AtTable) -> tuple[ChatLine, ...]:
    return tuple(
        ChatLine(entry.number, entry.news.name, entry.news.text, entry.news.name == entry.me)
        for entry in model.chat
        if isinstance(entry.news, Chat)
    )


def _reactions(voice: Voice) -> tuple[Button, ...]:
    return tuple(
        Button("", emoji, Do(commands.CHAT, emoji), voice.say(meaning))
        for emoji, meaning in _REACTIONS.items()
    )


def _peek(model: AtTable, voice: Voice) -> Peek | None:
    you = model.you
    if not (model.hidden and model.is_in_hand):
        return None
    if not (you and you.card and you.total):
        return None
    if you.total > LIMIT:
        return Peek(you.card, voice.say("total {total}, over", total=you.total))
    return Peek(you.card, voice.say("total {total}", total=you.total))


def _standings_to_show(model: AtTable, view: GameView) -> tuple[Standing, ...]:
    if isinstance(model.page, LastGame):
        return model.page.standings
    if view.table is not None and view.table.is_revealing:
        return model.standings_before_result  # or they would give the winner away
    return model.standings


def _rows(standings: tuple[Standing, ...], model: AtTable, voice: Voice) -> tuple[StandingRow, ...]:
    """The leaders, and my own row wherever it is. Before the first result, nobody has a place."""
    has_begun = any(len(row.chart) > 1 for row in standings)
    rows: list[StandingRow] = []
    for row, place in zip(standings, places(standings), strict=True):
        if len(rows) < _MOST_ROWS or row.name == model.name:
            rows.append(_row(row, place if has_begun else None, model, voice))
    return tuple(rows)


def _row(row: Standing, place: int | None, model: AtTable, voice: Voice) -> StandingRow:
    if model.is_tournament:
        score = str(row.chips)
        detail = ""
    else:
        score = voice.signed(row.net)
        detail = voice.say_count("{count} chip", "{count} chips", row.chips)
    return StandingRow(
        place=place,
        name=row.name,
        is_mine=row.name == model.name,
        score=score,
        detail=detail,
        record=_record(row, voice),
        chart=tuple(thinned(row.chart)),
    )


def _record(row: Standing, voice: Voice) -> str:
    """A player's game so far, such as "3 won, top pot 40, 1 rebuy"."""
    remarks = []
    if row.hands_won:
        remarks.append(voice.say_count("{count} won", "{count} won", row.hands_won))
        remarks.append(voice.say("top pot {chips}", chips=row.biggest_pot))
    rebuys = _rebuys(row)
    if rebuys > 0:
        remarks.append(voice.say_count("{count} rebuy", "{count} rebuys", rebuys))
    return ", ".join(remarks)


def _rebuys(row: Standing) -> int:
    """Count a player's rebuys. Every buy-in is the same as their first stack."""
    if not row.chart or not row.chart[0]:
        return 0
    chips_bought = row.chips - row.net
    return chips_bought // row.chart[0] - 1
