"""The room's screen: a party's shared display, such as a TV.

Everyone looks at it, so it shows only public facts, and few words.
"""

from collections.abc import Sequence
from typing import NamedTuple

from fifteen_client.model import notes
from fifteen_client.model.state import AtTable, LastGame
from fifteen_client.view import status
from fifteen_client.view.avatars import Avatar, avatar_of
from fifteen_client.view.awards import awards
from fifteen_client.view.invitation import directions
from fifteen_client.view.lobby import STYLE_NAMES
from fifteen_client.view.moments import moment_in_words
from fifteen_client.view.rule_cards import RuleCard, rule_cards
from fifteen_client.view.spotlight import Spotlight, spotlight
from fifteen_client.view.standings import places, verdict
from fifteen_client.view.types import GameView
from fifteen_client.view.words import Voice
from fifteen_protocol.messages import Standing, Total

_MOST_ROWS = 8
_PODIUM_PLACES = 3
_MOST_ON_PODIUM = 5  # players, where places are shared
_LAST_GAME_SECONDS = 12.0  # how long its podium stays, if the next game has begun at once
_BANNER_SECONDS = 4.0
_MARGIN = 0.01  # so that the next view is made just after something has gone


class RankingRow(NamedTuple):
    """A player in a table of results."""

    place: int
    name: str
    avatar: Avatar
    score: str


class Ranking(NamedTuple):
    """A table of results, such as the league."""

    title: str
    rows: tuple[RankingRow, ...]


class LobbyView(NamedTuple):
    """What the room's screen shows while it waits for players."""

    who_starts: str
    game: str  # its style and length
    rule_cards: tuple[RuleCard, ...]
    league: Ranking | None


class AwardView(NamedTuple):
    """An award, with the avatars of those who share it."""

    title: str
    names: str
    avatars: tuple[Avatar, ...]
    feat: str


class Ending(NamedTuple):
    """What the room's screen shows when a game is over."""

    verdict: str
    podium: tuple[RankingRow, ...]
    awards: tuple[AwardView, ...]
    evening: Ranking | None


class RoomView(NamedTuple):
    """What the screen shows. Exactly one of `lobby`, `ending` and `spotlight` is there."""

    notice: str  # why play has stopped, or what someone has to do
    banner: str  # a moment of the game, such as a knock-out
    no_code: str  # why there is no code to scan, if there is none
    lobby: LobbyView | None = None
    ending: Ending | None = None
    spotlight: Spotlight | None = None
    expires_in: float | None = None


class _Banner(NamedTuple):
    text: str = ""
    ends_in: float | None = None  # in seconds, if time alone ends it


def room_view(model: AtTable, view: GameView, voice: Voice) -> RoomView:
    """What the room's screen shows. The voice is nobody's, so it never says "you"."""
    assert view.table is not None
    banner = _Banner() if view.table.is_revealing else _banner(model, voice)
    room = RoomView(_notice(model, voice), banner.text, _why_no_code(model, view, voice))

    last_game_ends_in = model.ended_at + _LAST_GAME_SECONDS * model.rules.pace - model.now
    if isinstance(model.page, LastGame) and last_game_ends_in > 0:
        ending = _ending(model, model.page.standings, voice)
        return room._replace(ending=ending, expires_in=last_game_ends_in + _MARGIN)
    if model.has_final_standings and model.table.hand:
        return room._replace(ending=_ending(model, model.standings, voice))
    # Those whom the table waits for may have to scan the code again, so it is large then too.
    if model.table.stage == "lobby" or not model.table.hand or model.table.paused == "deserted":
        return room._replace(lobby=_lobby(model, voice))

    centre = spotlight(model, view.table, voice)
    changes = [seconds for seconds in (centre.ends_in, banner.ends_in) if seconds]
    return room._replace(spotlight=centre, expires_in=min(changes, default=None))


def _why_no_code(model: AtTable, view: GameView, voice: Voice) -> str:
    if view.qr:
        return ""
    lines = directions(model.invitation, voice)
    return str(lines[0]) if lines else ""


def _notice(model: AtTable, voice: Voice) -> str:
    if model.link == "cannot_save":
        return voice.say(model.link_reason)
    if model.link != "up":
        if model.is_over:
            return ""
        return voice.say("The host has stopped. The game goes on when it is back.")
    claim = _open_claim(model, voice)
    if claim:
        return claim
    waits_for_players = model.table.phase == "waiting" and model.is_under_way
    if model.table.paused or waits_for_players:
        return status.headline(model, voice)
    return ""


def _open_claim(model: AtTable, voice: Voice) -> str:
    """Who is to answer a claim to a seat. One that only the seat's own phone can is not shown."""
    for claim in model.table.claims:
        if claim.asks_host:
            return voice.say(
                "Is that {name}, on a new phone? Answer in the host's terminal.", name=claim.name
            )
        if claim.asked != (claim.name,):
            return voice.say(
                "Is that {name}, on a new phone? {people} can say.",
                name=claim.name,
                people=voice.one_of(claim.asked),
            )
    return ""


def _banner(model: AtTable, voice: Voice) -> _Banner:
    """The latest moment that the spotlight does not show."""
    for entry in reversed(model.log):
        if isinstance(entry.news, notes.KnockedOut):
            if model.is_at_result and entry.at >= model.result_at:
                return _Banner(moment_in_words(entry.news, voice))
        elif isinstance(entry.news, notes.AnteRose | notes.LastHandBegan):
            seconds_left = entry.at + _BANNER_SECONDS * model.rules.pace - model.now
            if seconds_left > 0:
                return _Banner(moment_in_words(entry.news, voice), seconds_left + _MARGIN)
    return _Banner()


def _lobby(model: AtTable, voice: Voice) -> LobbyView:
    rules = model.rules
    game = voice.say(STYLE_NAMES.get(rules.style, rules.style))
    if rules.minutes:
        game += f" · {voice.duration(60 * rules.minutes)}"
    totals = model.totals.league if model.totals else ()
    league = _ranking(voice.say("The league"), totals, model, voice)
    return LobbyView(_who_starts(model, voice), game, rule_cards(rules, voice), league)


def _who_starts(model: AtTable, voice: Voice) -> str:
    table = model.table
    if table.paused:
        return voice.say("To get your seat back, scan the code and type your name.")
    if table.starts_with:
        return voice.say_count(
            "The game starts once {count} seat is taken.",
            "The game starts once {count} seats are taken.",
            table.starts_with,
        )
    if table.owner:
        return voice.say("{name} starts the game when everyone is here.", name=table.owner)
    return voice.say("The first to sit down runs the table.")


def _ending(model: AtTable, standings: Sequence[Standing], voice: Voice) -> Ending:
    earned = []
    for award in awards(standings, voice):
        avatars = tuple(avatar_of(name, model.table) for name in award.names)
        earned.append(AwardView(award.title, voice.all_of(award.names), avatars, award.feat))
    podium = _podium(model, standings, voice)
    return Ending(verdict(standings, voice), podium, tuple(earned), _evening(model, voice))


def _podium(model: AtTable, standings: Sequence[Standing], voice: Voice) -> tuple[RankingRow, ...]:
    rows = []
    for row, place in zip(standings, places(standings), strict=True):
        if place and place <= _PODIUM_PLACES:
            score = str(row.chips) if model.is_tournament else voice.signed(row.net)
            rows.append(RankingRow(place, row.name, avatar_of(row.name, model.table), score))
    return tuple(rows[:_MOST_ON_PODIUM])


def _evening(model: AtTable, voice: Voice) -> Ranking | None:
    totals = model.totals.evening if model.totals else ()
    games = max((row.games for row in totals), default=0)
    title = voice.say_count(
        "The evening so far: {count} game", "The evening so far: {count} games", games
    )
    return _ranking(title, totals, model, voice)


def _ranking(title: str, totals: Sequence[Total], model: AtTable, voice: Voice) -> Ranking | None:
    if not totals:
        return None
    rows = tuple(
        RankingRow(each.place, each.name, avatar_of(each.name, model.table), voice.signed(each.net))
        for each in totals[:_MOST_ROWS]
    )
    return Ranking(title, rows)
