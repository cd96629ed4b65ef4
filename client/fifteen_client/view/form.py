"""The set-up form in words: what each setting is called, and what its text was taken to mean."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from fifteen_client.model.form import PASSWORD, Form, Purpose
from fifteen_client.model.inputs import Answer, ShowAllFields
from fifteen_client.model.notes import FieldProblem, PasswordTooLong
from fifteen_client.model.state import AtTable, Model
from fifteen_client.view.types import Button, Choice, FieldView, FormQuestion, TextQuestion
from fifteen_client.view.words import Voice, counted, duration, listing
from fifteen_protocol import SEATS, limits
from fifteen_protocol.setting_kinds import SPEEDS, Until
from fifteen_protocol.settings import GameSettings


class Wording(NamedTuple):
    """A setting that takes only a few words has a note for each. Any other has a `hint`."""

    key: str
    label: str
    hint: str = ""
    choices: Mapping[str, str] = {}
    also: tuple[str, ...] = ()  # other names that may be typed for it
    begins_group: bool = False


_STYLE_SUMMARIES = {
    "traditional": "No ante, no limit",
    "club": "Ante and pot limit",
    "tournament": "Last with chips wins",
}
WORDING = {
    "style": Wording(
        "s",
        "Style",
        choices={
            "traditional": "No ante, no limit. The game as it always was",
            "club": "Ante and pot limit. Best for keen players",
            "tournament": "Last with chips wins. Rising ante, no rebuys",
        },
    ),
    "bots": Wording("b", "Bots", "How many play against you", begins_group=True),
    "bot_level": Wording(
        "e",
        "Level",
        choices={"easy": "For learning", "normal": "A fair game", "expert": "Hard to beat"},
    ),
    "chips": Wording("c", "Chips", "Each one's stack", also=("stack",), begins_group=True),
    "ante": Wording("a", "Ante", "Put in before each hand"),
    "limit": Wording(
        "x", "Limit", choices={"none": "Bet up to your stack", "pot": "Raise by at most the pot"}
    ),
    "values": Wording(
        "v",
        "Values",
        choices={
            "quinze": "J Q K 10, ace 1",
            "ochko": "J 2, Q 3, K 4, ace 11",
            "seniority": "J 11, Q 12, K 13, ace 14",
        },
    ),
    "rebuy": Wording(
        "r",
        "Rebuys",
        choices={"off": "Whoever is broke is out", "on": "Whoever is broke may buy more"},
    ),
    "hands": Wording("h", "Hands", "The game's length, in hands"),
    "minutes": Wording(
        "l",
        "Length",
        "Minutes, or a time such as 22:30",
        also=("minutes", "until", "time", "finish"),
        begins_group=True,
    ),
    "turn_time": Wording("t", "Clock", "Seconds for a turn"),
    "pace": Wording("d", "Speed", "Of bots and results", also=("pace",)),
    "hints": Wording(
        "i", "Hints", choices={"off": "No help for anyone", "on": "Anyone may ask the expert"}
    ),
    PASSWORD: Wording("p", "Password", "With none, anyone on your network may join"),
}
TITLES: dict[Purpose, str] = {
    "play": "Play against bots",
    "host": "Host a game",
    "lobby": "This game's settings",
    "next_game": "A new game",
    "running_game": "Settings",
}


def form_question(form: Form, model: Model, voice: Voice) -> FormQuestion:
    title, is_saving = TITLES[form.purpose], form.purpose in ("lobby", "running_game")
    if form.purpose == "next_game" and isinstance(model, AtTable) and not model.is_over:
        title += ", now" if model.table.phase == "waiting" else ", after this hand"
    label = "save" if is_saving else "begin"
    words = ("begin", "save", "start", "go", "ok", "y", "yes", "да")
    example = "clock 30 or speed fast" if form.purpose == "running_game" else "style club or bots 2"
    prompt = (
        f"Press Enter to {label}, or type a setting and its value, such as {example}. "
        "Or type list, or back."
    )
    problems = form.problems(model.wall_time)
    fields = tuple(
        _field(form, name, problems.get(name), model.wall_time, voice) for name in form.names
    )
    # A field that is left out must come into sight if something is wrong with it.
    shown = tuple(f for f in fields if f.name in form.shown_names or f.problem)
    more = Button("m", "more", ShowAllFields()) if len(shown) < len(fields) else None
    submit = Button("enter", label, Answer(""), words=words)
    return FormQuestion(title, prompt, shown, fields, submit, more)


def setting_question(form: Form, name: str, model: Model, voice: Voice) -> TextQuestion:
    """Asks for one setting."""
    wording, now = WORDING[name], model.wall_time
    field = _field(form, name, form.problems(now).get(name), now, voice)
    if name == PASSWORD:
        prompt = "Type the password, or press Enter for none."
        return TextQuestion(wording.label, prompt, "done", is_secret=True, takes_nothing=True)
    choices = [f"{choice.word}: {choice.note}." for choice in field.choices]
    hint = f"Type {listing(SPEEDS, 'or')}" if name == "pace" else wording.hint
    parts = [f"{wording.label}?", *choices, hint and f"{hint}.", f"Enter keeps {field.shown}."]
    return TextQuestion(wording.label, " ".join(filter(None, parts)), "done", field.text)


def describe_rules(model: AtTable, voice: Voice) -> str:
    """This game's settings, in one line."""
    return f"The game: {', '.join(rules_in_brief(model, voice))}."


def rules_in_brief(model: AtTable, voice: Voice) -> list[str]:
    """This game's settings, in a few words each."""
    rules = model.rules
    settings = GameSettings.at_table(rules)
    points = " ".join(f"{rank}={rules.values[rank]}" for rank in "JQKA")
    parts = [
        rules.style,
        counted(rules.chips, "chip"),
        f"ante {settings.ante}" if settings.ante else "no ante",
        "pot limit" if rules.limit == "pot" else "",
        "" if rules.rebuy else "no rebuys",
        points,
        f"{rules.turn_time:g} seconds a turn" if rules.turn_time else "no clock",
        counted(rules.hands, "hand") if rules.hands else "",
        duration(60 * rules.minutes) if rules.minutes else "",
    ]
    return [part for part in parts if part]


def explain(problem: FieldProblem, voice: Voice) -> str:
    """What is wrong with a field."""
    if isinstance(problem, PasswordTooLong):
        return f"A password takes {limits.PASSWORD_LENGTH} characters."
    return str(problem)  # the host and the command line give the same sentence


def _field(
    form: Form, name: str, problem: FieldProblem | None, now: float, voice: Voice
) -> FieldView:
    wording, text = WORDING[name], form.text(name)
    if name == PASSWORD:
        shown, note = ("set", "Guests are asked for it") if text else ("none", wording.hint)
    else:
        value = None if problem else form.value(name, now)
        shown, note = (
            text,
            _meaning(form, name, value, now) or wording.choices.get(text, wording.hint),
        )
    trouble = explain(problem, voice) if problem else ""
    return FieldView(
        name=name,
        key=wording.key,
        label=wording.label,
        text=text,
        shown=shown,
        note=note,
        problem=trouble,
        description=f"{wording.label}: {shown}. {trouble or f'{note}.'}",
        choices=tuple(
            Choice(word, about, _STYLE_SUMMARIES.get(word, about))
            for word, about in wording.choices.items()
        ),
        words=wording.also,
        is_secret=name == PASSWORD,
        begins_group=wording.begins_group,
        lists_choices=name == "style",
        other_choices=tuple(
            f"Or {word}: {about}."
            for word, about in wording.choices.items()
            if name == "style" and word != text
        ),
    )


def _meaning(form: Form, name: str, value: Any, now: float) -> str:
    """What a value means, where the hint alone would not say."""
    match name, value:
        case "minutes", Until(time):
            return f"Last hand at {value.moment:%H:%M}, in {duration(time - now)}"
        case "minutes", int() | float() if value:
            when = "in" if form.purpose == "running_game" else "after"
            return f"Last hand {when} {duration(60 * value)}"
        case "turn_time", int() | float() if value:
            return f"{value:g} seconds for a turn"
        case "hands", int() if value:
            return f"The game ends after {counted(value, 'hand')}"
        case "bots", int() if not form.is_solo:
            return f"Seats left for people: {SEATS - value}"
    return ""
