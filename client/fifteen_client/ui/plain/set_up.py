"""The set-up screen, in plain mode. Its questions raise EOFError at the end of the input."""

import getpass
import sys
from collections.abc import Callable

from fifteen_client.text.words import counted, listing
from fifteen_client.ui.form import PASSWORD, STYLE, Field, Form
from fifteen_client.ui.plain.stdio import read_own_line
from fifteen_client.ui.start import PASSWORD_AGAIN, TITLES, GamePlan, SetUp, Unfinished
from fifteen_protocol.text import excerpt, name_key, tidy

Say = Callable[[str], None]

_BEGIN = ("", "begin", "start", "go", "ok", "y", "yes")
_BACK = ("back", "cancel")
_QUIT = ("q", "quit", "exit")
_OTHER_NAMES = {"minutes": "length", "until": "length", "time": "length", "stack": "chips"}


def ask_for_plan(set_up: SetUp, say: Say) -> GamePlan | None:
    """None to go back."""
    say(f"{TITLES[set_up.command]}. {set_up.notice}".strip())
    if set_up.unfinished:
        match _ask_about(set_up.unfinished, say):
            case "back":
                return None
            case "resume":
                return _resume(set_up, set_up.unfinished, say)
    form = set_up.form
    _list_settings(form, say)
    while True:
        say(
            "Press Enter to begin, or type a setting and its value, such as style club or "
            "length 90. Or type list, or back."
        )
        line = _read()
        word, _, rest = line.strip().partition(" ")
        word = name_key(word).rstrip(":.")
        if word in _BACK:
            return None
        if word in _BEGIN:
            if (refused := form.first_problem()) is None:
                return GamePlan(set_up.command, form.choices())
            say(f"{refused.label}: {form.problem(refused)}")
        elif word in ("list", "help", "?"):
            _list_settings(form, say)
        elif field := _field_named(word, form):
            _change(form, field, rest.strip() or _ask_for(form, field, say), say)
        elif field := next((field for field in form.fields if word in field.options), None):
            _change(form, field, word, say)
        else:
            names = listing((field.name for field in form.fields), "or")
            say(f'"{excerpt(word)}" is not a setting: type {names}.')


def _ask_about(game: Unfinished, say: Say) -> str:
    stacks = listing(f"{row.name} has {counted(row.chips, 'chip')}" for row in game.standings)
    say(f"You have an unfinished game. {game.summary} {stacks}.")
    while True:
        say("Press Enter to resume it, or type new to leave it saved and set up another, or back.")
        word = name_key(_read())
        if word in (*_BEGIN, "r", "resume"):
            return "resume"
        if word in ("n", "no", "new", "new game", "leave"):
            return "new"
        if word in _BACK:
            return "back"


def _resume(set_up: SetUp, game: Unfinished, say: Say) -> GamePlan | None:
    form = set_up.form
    if game.has_password and not form.text(PASSWORD):
        say(PASSWORD_AGAIN)
        _change(form, PASSWORD, _ask_for(form, PASSWORD, say), say)
        if not form.text(PASSWORD):
            return None
    return set_up.plan_to_resume()


def _list_settings(form: Form, say: Say) -> None:
    for field in form.fields:
        say(_describe(form, field))
        if field is STYLE:
            for name, note in field.options.items():
                if name != form.text(field):
                    say(f"Or {name}: {note}")


def _describe(form: Form, field: Field) -> str:
    note = form.problem(field) or form.note(field)
    return f"{field.label}: {form.shown(field)}. {note.rstrip('.')}.".removesuffix(" .")


def _field_named(word: str, form: Form) -> Field | None:
    name = _OTHER_NAMES.get(word, word)
    begun = [field for field in form.fields if field.name.startswith(name)]
    return begun[0] if len(begun) == 1 else None


def _ask_for(form: Form, field: Field, say: Say) -> str:
    if field is PASSWORD:
        prompt = "Type the password, or press Enter for none."
        if sys.stdin.isatty():
            return getpass.getpass(f"{prompt} ")
        say(prompt)
        return _read_line().rstrip("\r")
    for name, note in field.options.items():
        say(f"{name}: {note}")
    say(f"{field.hint or field.label}? Enter keeps {form.shown(field)}.")
    return tidy(_read()) or form.text(field)


def _change(form: Form, field: Field, text: str, say: Say) -> None:
    """Says each setting that changes with it, since a style brings its ante."""
    before, said = form.text(field), [_describe(form, other) for other in form.fields]
    form.set(field, "" if field is PASSWORD and name_key(text) in ("none", "off") else text)
    if problem := form.problem(field):
        form.set(field, before)
        say(f"{problem} {field.label} stays as it was: {form.shown(field)}.")
        return
    for other in form.fields:
        if other is field or _describe(form, other) not in said:
            say(_describe(form, other))


def _read() -> str:
    if name_key(line := _read_line()) in _QUIT:
        raise EOFError
    return line


def _read_line() -> str:
    if (line := read_own_line()) is None:
        raise EOFError
    return line
