"""What only the page in a browser shows: news, chat, rule cards, a peek, and standings as rows."""

from itertools import groupby
from typing import NamedTuple

from fifteen_client.model import commands
from fifteen_client.model.inputs import Do
from fifteen_client.model.state import AtTable, LastGame
from fifteen_client.view.commands import page_buttons
from fifteen_client.view.lobby import GameChoices, game_choices
from fifteen_client.view.news import news
from fifteen_client.view.standings import places, thinned
from fifteen_client.view.types import Button, GameView, SeatView
from fifteen_client.view.words import RANK_NAMES, Line, Voice, counted, listing, signed
from fifteen_protocol.cards import DECK, LIMIT
from fifteen_protocol.messages import Chat, Rules, Standing

_REACTIONS = {"👏": "applaud", "😂": "laugh", "😮": "gasp", "😭": "weep"}
_MOST_ROWS = 30


class RuleCard(NamedTuple):
    """One of the few that a newcomer is shown. `cards` are its picture, with None face down."""

    title: str
    text: str
    cards: tuple[str | None, ...]


class Peek(NamedTuple):
    """My hidden card, to show only while it is held."""

    card: str
    total: str


class StandingRow(NamedTuple):
    place: int | None
    name: str
    is_mine: bool
    score: str  # the figure that sets the order
    detail: str  # the other one
    record: str
    chart: tuple[int, ...]  # the stack over time


class ChatLine(NamedTuple):
    number: int  # which rises with time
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
    is_revealing = view.table is not None and view.table.is_revealing
    standings = model.standings_before_result if is_revealing else model.standings
    if isinstance(model.page, LastGame):
        standings = model.page.standings
    is_watching = model.me is None and not model.is_queued
    return PhoneView(
        news=tuple(news(model, view, voice._replace(me=model.name))),
        if_offline=_if_offline(model, view),
        chat=_chat(model),
        is_watching=is_watching,
        is_playing=model.me is not None and not model.is_over and model.link == "up",
        rule_cards=() if is_watching else rule_cards(model.rules),
        reactions=_reactions() if view.button_for(commands.CHAT) else (),
        peek=_peek(model),
        game_choices=game_choices(model),
        page_buttons=page_buttons(model, commands.offered(model)) if view.page else (),
        standings=_rows(standings, model),
        shows_standings=model.page == "standings" or isinstance(model.page, LastGame),
    )


def hand_in_words(seat: SeatView) -> str:
    """The cards that show at a seat, for a screen reader."""
    shown = [card for card in seat.cards if card in DECK]
    return Voice(spoken=True).cards(shown) if shown else ""


def _if_offline(model: AtTable, view: GameView) -> str:
    if model.link == "host_stopped":
        return view.advice.text
    if model.is_over:
        return "The host does not answer. If it has gone, thank you for playing!"
    if model.me:
        return "The host does not answer. Reconnecting: your seat is kept."
    return "The host does not answer. Reconnecting: just wait."


def _chat(model: AtTable) -> tuple[ChatLine, ...]:
    return tuple(
        ChatLine(entry.number, entry.news.name, entry.news.text, entry.news.name == entry.me)
        for entry in model.chat
        if isinstance(entry.news, Chat)
    )


def rule_cards(rules: Rules) -> tuple[RuleCard, ...]:
    values = "; ".join(
        f"{listing(RANK_NAMES[rank] for rank in ranks)} {points}"
        for points, ranks in groupby("JQKA", rules.values.get)
    )
    return (
        RuleCard(
            f"Get close to {LIMIT}",
            f"The highest total that is not over {LIMIT} wins the pot. "
            f"Cards count their number; {values}.",
            ("7h", "8s"),
        ),
        RuleCard(
            "Bet on one card",
            "You may bet before the deal. Then look at your closed card, and play or pass. "
            "More bets follow: match them to stay in, or pass to drop out.",
            (None,),
        ),
        RuleCard(
            "Draw, if you dare",
            "Take open cards until you say enough. "
            "If you go over, nobody is told until the showdown. "
            "A tie goes to the player nearest the dealer's left.",
            (None, "4d", "Kc"),
        ),
    )


def _reactions() -> tuple[Button, ...]:
    return tuple(
        Button("", emoji, Do(commands.CHAT, emoji), words) for emoji, words in _REACTIONS.items()
    )


def _peek(model: AtTable) -> Peek | None:
    you = model.you
    if not (model.hidden and model.is_in_hand and you and you.card and you.total):
        return None
    return Peek(you.card, f"total {you.total}{', over' if you.total > LIMIT else ''}")


def _rows(standings: tuple[Standing, ...], model: AtTable) -> tuple[StandingRow, ...]:
    """The leaders, and my own row wherever it is. Before the first result, nobody has a place."""
    has_begun = any(len(row.chart) > 1 for row in standings)
    return tuple(
        _row(row, place if has_begun else None, model)
        for index, (place, row) in enumerate(zip(places(standings), standings, strict=True))
        if index < _MOST_ROWS or row.name == model.name
    )


def _row(row: Standing, place: int | None, model: AtTable) -> StandingRow:
    score, detail = signed(row.net, Voice()), counted(row.chips, "chip")
    if model.is_tournament:
        score, detail = str(row.chips), ""
    remarks = [f"{row.hands_won} won", f"top pot {row.biggest_pot}"] if row.hands_won else []
    # Every buy-in is the same as the first stack.
    if row.chart and row.chart[0] and (rebuys := (row.chips - row.net) // row.chart[0] - 1) > 0:
        remarks.append(counted(rebuys, "rebuy"))
    return StandingRow(
        place=place,
        name=row.name,
        is_mine=row.name == model.name,
        score=score,
        detail=detail,
        record=", ".join(remarks),
        chart=tuple(thinned(row.chart)),
    )
