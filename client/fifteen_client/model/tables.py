"""Choosing one of a host's tables, on arrival or later."""

from msgspec.structs import replace

from fifteen_client.model.effects import MoveTo, Send
from fifteen_client.model.notes import AlreadyAtTable, NoSuchTable, Refused, Said
from fifteen_client.model.questions import (
    ANOTHER_TABLE,
    ConfirmTableMove,
    PickTable,
    TableName,
    option_named,
)
from fifteen_client.model.state import AtTable, InSession, UpdateResult, ask
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.messages import Tables
from fifteen_protocol.requests import GetTables
from fifteen_protocol.text import checked_name, name_key


def request_list(model: AtTable, text: str) -> UpdateResult[AtTable]:
    """Ask the host for its tables. With a name in `text`, go to that one when the list comes."""
    return replace(model, wanted_table=text), [Send(GetTables())]


def receive_list(model: InSession, tables: Tables) -> UpdateResult[InSession]:
    """A host with several tables also sends the list unasked, to someone who arrives."""
    if model.wanted_table:
        return go_to(replace(model, wanted_table=""), tables, model.wanted_table)
    return ask(model, PickTable(tables))


def take_choice(model: InSession, tables: Tables, text: str) -> UpdateResult[InSession]:
    if text == ANOTHER_TABLE:
        return ask(model, TableName(tables))
    return go_to(model, tables, option_named(text, [table.name for table in tables.tables]))


def go_to(model: InSession, tables: Tables, text: str) -> UpdateResult[InSession]:
    """Move to the table with this name, or open it."""
    try:
        name = checked_name(text, of_table=True)
    except ProtocolError as problem:
        raise Refused(Said(str(problem))) from None
    if model.welcome and name_key(name) == name_key(model.welcome.table):
        raise Refused(AlreadyAtTable())
    is_open = any(name_key(table.name) == name_key(name) for table in tables.tables)
    if not is_open and len(tables.tables) >= tables.limit:
        raise Refused(NoSuchTable(name))
    if isinstance(model, AtTable) and _leaves_something_behind(model):
        return ask(model, ConfirmTableMove(name))
    return model, [MoveTo(name)]


def _leaves_something_behind(model: AtTable) -> bool:
    """Whether moving gives up a hand, the chips of a game that has begun, or running the table."""
    has_played = model.me is not None and model.is_under_way
    return has_played or (model.is_owner and model.has_company)
