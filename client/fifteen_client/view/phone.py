"""What only the page in a browser shows: rule cards, reactions, a peek, and standings as rows."""

from itertools import groupby
from typing import NamedTuple

from fifteen_client.model import commands
from fifteen_client.model.inputs import Do
from fifteen_client.model.state import AtTable
from fifteen_client.view.standings import places, thinned
from fifteen_client.view.types import Button, GameView, SeatView
from fifteen_client.view.words import RANK_NAMES, Voice, listing, signed
from fifteen_protocol.cards import DECK, LIMIT
from fifteen_protocol.messages import Rules, Standing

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
    chips: int
    net: str
    record: str
    chart: tuple[int, ...]  # the stack over time


class PhoneView(NamedTuple):
    """What a browser shows besides the GameView. The default is for someone not yet at a table."""

    is_watching: bool = False
    rule_cards: tuple[RuleCard, ...] = ()
    reactions: tuple[Button, ...] = ()  # each label is an emoji, and its note is that in words
    peek: Peek | None = None
    standings: tuple[StandingRow, ...] = ()
    shows_standings: bool = False  # the open page is about them


def phone_view(model: AtTable, view: GameView) -> PhoneView:
    is_revealing = view.table is not None and view.table.is_revealing
    standings = model.standings_before_result if is_revealing else model.standings
    is_watching = model.me is None and not model.is_queued
    return PhoneView(
        is_watching=is_watching,
        rule_cards=() if is_watching else _rule_cards(model.rules),
        reactions=_reactions() if view.button_for(commands.CHAT) else (),
        peek=_peek(model),
        standings=_rows(standings, model.name),
        shows_standings=model.page == "standings",
    )


def hand_in_words(seat: SeatView) -> str:
    """The cards that show at a seat, for a screen reader."""
    shown = [card for card in seat.cards if card in DECK]
    return Voice(spoken=True).cards(shown) if shown else ""


def _rule_cards(rules: Rules) -> tuple[RuleCard, ...]:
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
            "You may bet before the deal, and again once you have your closed card. "
            "Match a bet to stay in, or pass to drop out.",
            (None,),
        ),
        RuleCard(
            "Draw, if you dare",
            "Take open cards until you say enough. "
            "If you go over, nobody is told until the showdown.",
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


def _rows(standings: tuple[Standing, ...], me: str) -> tuple[StandingRow, ...]:
    """The leaders, and my own row wherever it is. Before the first result, nobody has a place."""
    has_begun = any(len(row.chart) > 1 for row in standings)
    return tuple(
        StandingRow(
            place=place if has_begun else None,
            name=row.name,
            is_mine=row.name == me,
            chips=row.chips,
            net=signed(row.net, Voice()),
            record=f"{row.hands_won} won, top pot {row.biggest_pot}" if row.hands_won else "",
            chart=tuple(thinned(row.chart)),
        )
        for index, (place, row) in enumerate(zip(places(standings), standings, strict=True))
        if index < _MOST_ROWS or row.name == me
    )
