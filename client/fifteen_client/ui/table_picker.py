"""Choosing one of a host's tables, on arrival or later."""

from functools import partial

from fifteen_client.net.reconnector import LinkLost
from fifteen_client.text.words import listing
from fifteen_client.ui.presenter import Console, Presenter
from fifteen_client.ui.questions import (
    Choice,
    Entry,
    Misunderstood,
    Option,
    confirm,
    numbered,
)
from fifteen_client.ui.typed import valid_name
from fifteen_protocol import requests
from fifteen_protocol.messages import Message, Tables
from fifteen_protocol.text import name_key

_MOST_LISTED = 30


class TablePicker:
    """It asks whenever the host lists its tables, which a host with several does on arrival."""

    def __init__(self, presenter: Presenter, console: Console) -> None:
        self._presenter, self._console, self._situation = presenter, console, presenter.situation
        self._tables: Tables | None = None
        self._wanted = ""  # a name that was typed before the list came
        presenter.listeners.append(self._hear)

    def open(self, wanted: str) -> None:
        """Go to the table with this name, or with none, ask which."""
        self._wanted = wanted
        if self._situation.welcome:
            self._presenter.send(requests.GetTables())
        elif self._tables:
            self._offer(self._tables)

    def _hear(self, message: Message | LinkLost) -> None:
        if isinstance(message, Tables):
            self._tables = message
            try:
                self._offer(message)
            except Misunderstood as problem:
                self._console.warn(str(problem))

    def _offer(self, tables: Tables) -> None:
        wanted, self._wanted = self._wanted, ""
        if wanted:
            self._go_to(wanted)
            return
        options = [
            Option("", table.name, partial(self._go_to, table.name), listing(table.players))
            for table in tables.tables[:_MOST_LISTED]
        ]
        by_name = partial(self._console.ask, Entry("Table", self._go_to))
        options.append(Option("", "another", by_name, "by name"))
        self._console.ask(Choice("Which table?", numbered(options)))

    def _go_to(self, name: str) -> None:
        tables, welcome = self._tables, self._situation.welcome
        assert tables is not None
        name = valid_name(name, "A table's name")
        if welcome and name_key(name) == name_key(welcome.table):
            raise Misunderstood("You are at that table already.")
        is_open = any(name_key(table.name) == name_key(name) for table in tables.tables)
        if not is_open and len(tables.tables) >= tables.limit:
            raise Misunderstood(f"No table is called {name}, and the host has room for no more.")
        move = partial(self._presenter.move_to, name)
        if self._situation.is_in_hand:
            self._console.ask(confirm(f"Give up this hand, and move to {name}?", move))
        else:
            move()
