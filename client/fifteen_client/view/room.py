"""The room's screen: the one that everyone looks at. It shows only public facts, and few words."""

from collections.abc import Sequence
from typing import NamedTuple

from fifteen_client.model import notes
from fifteen_client.model.state import AtTable, LastGame
from fifteen_client.view import status
from fifteen_client.view.avatars import Avatar, avatar_of
from fifteen_client.view.awards import awards
from fifteen_client.view.invitation import directions
from fifteen_client.view.lobby import STYLES
from fifteen_client.view.moments import moment_in_words
from fifteen_client.view.phone import RuleCard, rule_cards
from fifteen_client.view.spotlight import Spotlight, spotlight
from fifteen_client.view.standings import places, verdict
from fifteen_client.view.types import GameView
from fifteen_client.view.words import Voice, counted, duration, listing, signed
from fifteen_protocol.messages import Standing, Total

_VOICE = Voice(in_browser=True)
_MOST_ROWS = 8
_PODIUM_PLACES = 3
_MOST_ON_PODIUM = 5  # players, where places are shared
_LAST_GAME_SECONDS = 12.0  # for its podium, if the next game has begun at once
_BANNER_SECONDS = 4.0


class Row(NamedTuple):
    """A player in a table of results."""

    place: int
    name: str
    avatar: Avatar
    score: str


class Ranking(NamedTuple):
    title: str
    rows: tuple[Row, ...]


class Lobby(NamedTuple):
    who_starts: str
    game: str  # its style and length
    rule_cards: tuple[RuleCard, ...]
    league: Ranking | None


class AwardView(NamedTuple):
    title: str
    names: str
    avatar: Avatar
    feat: str


class Ending(NamedTuple):
    verdict: str
    podium: tuple[Row, ...]
    awards: tuple[AwardView, ...]
    evening: Ranking | None


class RoomView(NamedTuple):
    """Exactly one of `lobby`, `ending` and `spotlight` is there."""

    notice: str  # why play has stopped, or what someone has to do
    banner: str  # a moment of the game, such as a knock-out
    no_code: str  # why there is no code to scan, if there is none
    lobby: Lobby | None = None
    ending: Ending | None = None
    spotlight: Spotlight | None = None
    expires_in: float | None = None


def room_view(model: AtTable, view: GameView) -> RoomView:
    assert view.table is not None
    banner, banner_ends_in = ("", None) if view.table.is_revealing else _banner(model)
    no_code = "" if view.qr else " ".join(map(str, directions(model.invitation, _VOICE)[:1]))
    room = RoomView(_notice(model), banner, no_code)
    last_game_ends_in = model.ended_at + _LAST_GAME_SECONDS * model.rules.pace - model.now
    if isinstance(model.page, LastGame) and last_game_ends_in > 0:
        ending = _ending(model, model.page.standings)
        return room._replace(ending=ending, expires_in=last_game_ends_in + 0.01)
    if model.has_final_standings and model.table.hand:
        return room._replace(ending=_ending(model, model.standings))
    # Those whom the table waits for may have to scan the code again, so it is large then too.
    if model.table.stage == "lobby" or not model.table.hand or model.table.paused == "deserted":
        return room._replace(lobby=_lobby(model))
    centre = spotlight(model, view.table)
    changes = [seconds for seconds in (centre.ends_in, banner_ends_in) if seconds]
    return room._replace(spotlight=centre, expires_in=min(changes, default=None))


def _notice(model: AtTable) -> str:
    table = model.table
    if model.link == "cannot_save":
        return model.link_reason
    if model.link != "up":
        return "" if model.is_over else "The host has stopped. The game goes on when it is back."
    for claim in table.claims:
        if claim.asks_host:
            return f"Is that {claim.name}, on a new phone? Answer in the host's terminal."
        if claim.asked != (claim.name,):
            return f"Is that {claim.name}, on a new phone? {listing(claim.asked, 'or')} can say."
    is_held_up = table.paused or (table.phase == "waiting" and model.is_under_way)
    return status.headline(model, _VOICE) if is_held_up else ""


def _banner(model: AtTable) -> tuple[str, float | None]:
    """The latest moment that the spotlight does not show, and the seconds that it has left."""
    for entry in reversed(model.log):
        if isinstance(entry.news, notes.KnockedOut) and model.is_at_result:
            if entry.at >= model.result_at:
                return moment_in_words(entry.news, _VOICE), None
        elif isinstance(entry.news, notes.AnteRose | notes.LastHandBegan):
            seconds_left = entry.at + _BANNER_SECONDS * model.rules.pace - model.now
            if seconds_left > 0:
                return moment_in_words(entry.news, _VOICE), seconds_left + 0.01
    return "", None


def _lobby(model: AtTable) -> Lobby:
    table, rules = model.table, model.rules
    if table.paused:
        who_starts = "To get your seat back, scan the code and type your name."
    elif table.starts_with:
        who_starts = f"The game starts once {table.starts_with} seats are taken."
    elif table.owner:
        who_starts = f"{table.owner} starts the game when everyone is here."
    else:
        who_starts = "The first to sit down runs the table."
    style, _ = STYLES.get(rules.style, (rules.style, ""))
    game = f"{style} · {duration(60 * rules.minutes)}" if rules.minutes else style
    league = _ranking("The league", model.totals.league if model.totals else (), model)
    return Lobby(who_starts, game, rule_cards(rules), league)


def _ending(model: AtTable, standings: Sequence[Standing]) -> Ending:
    podium = [
        Row(place, row.name, avatar_of(row.name, model.table), _score(row, model))
        for row, place in zip(standings, places(standings), strict=True)
        if place and place <= _PODIUM_PLACES
    ]
    earned = [
        AwardView(each.title, listing(each.names), avatar_of(each.names[0], model.table), each.feat)
        for each in awards(standings, _VOICE)
    ]
    totals = model.totals.evening if model.totals else ()
    games = counted(max((row.games for row in totals), default=0), "game")
    evening = _ranking(f"The evening so far: {games}", totals, model)
    return Ending(
        verdict(standings, _VOICE), tuple(podium[:_MOST_ON_PODIUM]), tuple(earned), evening
    )


def _score(row: Standing, model: AtTable) -> str:
    return str(row.chips) if model.is_tournament else signed(row.net, _VOICE)


def _ranking(title: str, totals: Sequence[Total], model: AtTable) -> Ranking | None:
    rows = tuple(
        Row(each.place, each.name, avatar_of(each.name, model.table), signed(each.net, _VOICE))
        for each in totals[:_MOST_ROWS]
    )
    return Ranking(title, rows) if rows else None
