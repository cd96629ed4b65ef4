"""The name that a person sits down under."""

import sys

import click

from fifteen.home import default_name, remembered_name
from fifteen.person.console import run_console, voice_for
from fifteen.person.storage import store
from fifteen_client.model.questions import YourName
from fifteen_client.model.state import Start
from fifteen_client.run import Services, client_for


def player_name(typed: str | None, plain: bool) -> str:
    """The first time at a terminal, the person is asked. Raises Abort if they quit instead."""
    if name := typed or remembered_name():
        return name
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return default_name()
    model = Start(name=default_name(), offers="name", question=YourName())
    client = client_for(model, voice_for(plain), Services(store=store))
    run_console(client, plain, is_last=False)
    if not (isinstance(client.model, Start) and client.model.is_renamed):
        raise click.Abort
    return client.model.name
