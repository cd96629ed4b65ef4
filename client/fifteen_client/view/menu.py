"""The menu at a table: which commands it lists, and in which groups."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from fifteen_client.model import commands as c
from fifteen_client.model.commands import Command
from fifteen_client.model.inputs import Do
from fifteen_client.view.buttons import translated_button
from fifteen_client.view.types import Button
from fifteen_client.view.words import Voice
from fifteen_protocol.phrases import Phrase


class MenuPage(NamedTuple):
    title: str
    listed: tuple[Button, ...]
    unlisted: tuple[Button, ...]  # the other commands, whose keys work here too


class _Group(NamedTuple):
    """A part of the menu."""

    key: str
    label: Phrase
    note: Phrase


_GROUPS = {
    "look": _Group("1", Phrase("details"), Phrase("table, past hands")),
    "seat": _Group("2", Phrase("your seat"), Phrase("sit out or in")),
    "owner": _Group("3", Phrase("run the table"), Phrase("pause, bots")),
}


def menu(group: str, buttons: Mapping[Command, Button], voice: Voice) -> MenuPage:
    """Lay out the menu, or with a `group`, that part of it.

    The menu lists a group as one entry, unless only one of its commands is offered.
    """
    commands = [each for each in buttons if each.kind != "move" and each not in (c.MENU, c.HURRY)]
    is_main_menu = not group
    sizes = Counter(map(_group_of, commands))
    listed: dict[Command | str, Button] = {}
    for command in commands:
        its_group = _group_of(command)
        is_alone_in_group = sizes[its_group] == 1
        if its_group == group or (is_main_menu and is_alone_in_group):
            listed[command] = buttons[command]
        elif is_main_menu:
            key, label, note = _GROUPS[its_group]
            opens_group = Do(c.MENU, its_group)
            listed[its_group] = translated_button(voice, key, label, opens_group, voice.say(note))
    unlisted = tuple(buttons[command] for command in commands if command not in listed)
    if group in _GROUPS:
        title = voice.say(_GROUPS[group].label).capitalize()
    else:
        title = voice.say("What would you like to do?")
    return MenuPage(title, tuple(listed.values()), unlisted)


def _group_of(command: Command) -> str:
    if command.kind == "owner" and command is not c.SETTINGS:
        return "owner"
    if command in (c.SIT, c.SIT_OUT, c.STAND_UP, c.REBUY, c.TABLES):
        return "seat"
    if command in (c.RESULT, c.REVIEW, c.STATE, c.INVITE, c.NEXT_ADDRESS, c.PAST_HANDS):
        return "look"
    return ""
