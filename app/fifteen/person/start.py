"""The start screen, shown again if what was chosen cannot be done."""

import os
from collections.abc import Callable
from functools import partial
from typing import Literal

from msgspec.structs import replace

from fifteen.home import default_name
from fifteen.person.console import run_console, voice_for
from fifteen.person.storage import store
from fifteen_client import Address, SessionEnded
from fifteen_client.model import effects, start
from fifteen_client.model.form import Plan
from fifteen_client.model.inputs import Input
from fifteen_client.model.state import AtStart
from fifteen_client.net import discovery
from fifteen_client.run import Progress, Services, client_for
from fifteen_client.view.words import Voice
from fifteen_protocol import DEFAULT_PORT
from fifteen_protocol.text import tidy_phrase
from fifteen_server.settings import PortInUse, StartError

JoinGame = Callable[[Address, str | None], None]
"""Joins the game at this address. Its second argument is the player's name, if one was typed."""


def open_start_screen(
    *, plain: bool, name: str | None = None, join: JoinGame | None = None
) -> None:
    """Show the start screen, and do what is chosen. Given a way to `join`, it offers only that."""
    advice = discovery.NONE_FOUND if discovery.is_enabled() else ""
    offers: Literal["joining", "everything"] = "joining" if join else "everything"
    model = AtStart(name=name or default_name(), offers=offers, none_found_advice=advice)
    while True:
        model = _choose(model, plain)
        if model.plan is None:
            return None
        if model.is_renamed:
            name = model.name
        try:
            if isinstance(model.plan, Address):
                join = join or partial(_join, plain=plain)
                return join(model.plan, name)
            if isinstance(model.plan, Plan):
                return _start_own_game(model.plan, name, plain)
            from fifteen.lesson import run_lesson

            if run_lesson(name, plain):
                return None
            model = start.reopened(model)
        except PortInUse as problem:
            model = start.offer_port(model, problem.port, problem.free_port)
        except (StartError, SessionEnded) as problem:
            model = start.reopened(model, tidy_phrase(str(problem)))


def _choose(model: AtStart, plain: bool) -> AtStart:
    voice = voice_for(plain)
    model = replace(model, language=voice.language)  # the lesson may have changed it
    client = client_for(model, voice, Services(work=partial(_do_slow_work, voice), store=store))
    if model.offers == "everything":
        client.start(effects.LookBack(model.name, model.language))
    run_console(client, plain, is_last_reader=False)
    assert isinstance(client.model, AtStart)
    return client.model


# What follows is imported only when it is wanted, so that the first screen waits for none of it.


def _join(address: Address, name: str | None, *, plain: bool) -> None:
    from fifteen.joining import join_game

    join_game(address, name, plain=plain, password=os.environ.get("FIFTEEN_PASSWORD") or None)


def _start_own_game(plan: Plan, name: str | None, plain: bool) -> None:
    from fifteen.game_options import GameChoice
    from fifteen.own_game import play_solo

    game = GameChoice(plan.chosen, new=not plan.resumed_tables)
    if plan.game == "play":
        return play_solo(game, name=name, plain=plain)
    from fifteen.hosting import WaysIn, host_game

    tables = plan.resumed_tables or 1
    port = DEFAULT_PORT if plan.port is None else plan.port
    if plan.game == "party":
        from fifteen.party.run import hold_party

        ways = WaysIn(port=port, password=os.environ.get("FIFTEEN_PASSWORD") or None)
        return hold_party(GameChoice(), ways, plain=plain)
    host_game(game, name=name, plain=plain, password=plan.password, tables=tables, port=port)


def _do_slow_work(voice: Voice, work: effects.Work, progress: Progress) -> Input:
    from fifteen.person.looking_back import look_back, make_report

    assert isinstance(work, effects.MakeReport | effects.LookBack)
    voice = voice._replace(language=work.language)
    if isinstance(work, effects.MakeReport):
        return make_report(work.name, voice, progress)
    return look_back(work.name, voice)
