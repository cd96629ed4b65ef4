"""The set-up form in words: what each setting is called, and what its text was taken to mean."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from fifteen_client.languages import ENGLISH
from fifteen_client.model.form import PASSWORD, Form, Purpose
from fifteen_client.model.inputs import Answer, ShowAllFields
from fifteen_client.model.notes import FieldProblem, PasswordTooLong
from fifteen_client.model.state import AtTable, Model
from fifteen_client.model.vocabulary import value_from_english
from fifteen_client.view.buttons import translated_button, typed_words
from fifteen_client.view.types import Button, Choice, FieldView, FormQuestion, TextQuestion
from fifteen_client.view.words import Voice
from fifteen_protocol import SEATS, limits
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.setting_kinds import SPEEDS, VALUE_NAMES, Until
from fifteen_protocol.settings import SETTINGS, GameSettings


class FieldWording(NamedTuple):
    """What a setting is called, and how it is explained."""

    key: str
    label: Phrase
    hint: str = ""  # what to type, for a setting that has no `choices`
    choices: Mapping[str, str] = {}  # if it takes only a few words, a note for each
    also: tuple[str, ...] = ()  # other names that may be typed for it
    begins_group: bool = False


_STYLE_SUMMARIES = {
    "traditional": Phrase("No ante, no limit"),
    "club": Phrase("Ante and pot limit"),
    "tournament": Phrase("Last with chips wins"),
}
WORDING = {
    "style": FieldWording(
        "s",
        Phrase.in_context("setting", "Style"),
        choices={
            "traditional": Phrase("No ante, no limit. The game as it always was"),
            "club": Phrase("Ante and pot limit. Best for keen players"),
            "tournament": Phrase("Last with chips wins. Rising ante, no rebuys"),
        },
    ),
    "bots": FieldWording(
        "b",
        Phrase.in_context("setting", "Bots"),
        Phrase("How many play against you"),
        begins_group=True,
    ),
    "bot_level": FieldWording(
        "e",
        Phrase.in_context("setting", "Level"),
        choices={
            "easy": Phrase("For learning"),
            "normal": Phrase("A fair game"),
            "expert": Phrase("Hard to beat"),
        },
    ),
    "chips": FieldWording(
        "c",
        Phrase.in_context("setting", "Chips"),
        Phrase("Each one's stack"),
        also=("stack",),
        begins_group=True,
    ),
    "ante": FieldWording(
        "a", Phrase.in_context("setting", "Ante"), Phrase("Put in before each hand")
    ),
    "limit": FieldWording(
        "x",
        Phrase.in_context("setting", "Limit"),
        choices={"none": Phrase("Bet up to your stack"), "pot": Phrase("Raise by at most the pot")},
    ),
    "values": FieldWording(
        "v",
        Phrase.in_context("setting", "Values"),
        choices={
            "quinze": Phrase("J Q K 10, ace 1"),
            "ochko": Phrase("J 2, Q 3, K 4, ace 11"),
            "seniority": Phrase("J 11, Q 12, K 13, ace 14"),
        },
    ),
    "rebuy": FieldWording(
        "r",
        Phrase.in_context("setting", "Rebuys"),
        choices={
            "off": Phrase("Whoever is broke is out"),
            "on": Phrase("Whoever is broke may buy more"),
        },
    ),
    "hands": FieldWording(
        "h", Phrase.in_context("setting", "Hands"), Phrase("The game's length, in hands")
    ),
    "minutes": FieldWording(
        "l",
        Phrase.in_context("setting", "Length"),
        Phrase("Minutes, or a time such as 22:30"),
        also=("minutes", "until", "time", "finish"),
        begins_group=True,
    ),
    "turn_time": FieldWording(
        "t", Phrase.in_context("setting", "Clock"), Phrase("Seconds for a turn")
    ),
    "pace": FieldWording(
        "d", Phrase.in_context("setting", "Speed"), Phrase("Of bots and results"), also=("pace",)
    ),
    "hints": FieldWording(
        "i",
        Phrase.in_context("setting", "Hints"),
        choices={"off": Phrase("No help for anyone"), "on": Phrase("Anyone may ask the expert")},
    ),
    PASSWORD: FieldWording(
        "p",
        Phrase.in_context("setting", "Password"),
        Phrase("With none, anyone on your network may join"),
    ),
}
TITLES: dict[Purpose, Phrase] = {
    "play": Phrase("Play against bots"),
    "host": Phrase("Host a game"),
    "lobby": Phrase("This game's settings"),
    "next_game": Phrase("A new game"),
    "running_game": Phrase("Settings"),
}
_SUBMIT_WORDS = Phrase.in_context("words to type", "begin, save, start, go, ok, y, yes")
_ENGLISH_LETTER = re.compile("[A-Za-z]")
_QUOTING_FIELDS = ("given", "typed")  # in a refusal's sentence, these repeat what was typed


def form_question(form: Form, model: Model, voice: Voice) -> FormQuestion:
    """Put the whole form into words."""
    problems = form.problems(model.wall_time)
    fields = tuple(
        _field(form, name, problems.get(name), model.wall_time, voice) for name in form.names
    )
    # A field that is left out must come into sight if something is wrong with it.
    shown = tuple(field for field in fields if field.name in form.shown_names or field.problem)
    more = None
    if len(shown) < len(fields):
        more = translated_button(voice, "m", Phrase.in_context("settings", "more"), ShowAllFields())
    return FormQuestion(
        text=_title(form, model, voice),
        prompt=_prompt(form, voice),
        fields=shown,
        all_fields=fields,
        submit=_submit_button(form, voice),
        more=more,
    )


def _submit_button(form: Form, voice: Voice) -> Button:
    if form.purpose in ("lobby", "running_game"):
        label = Phrase.in_context("settings", "save")
    else:
        label = Phrase.in_context("a game", "begin")
    words = typed_words(_SUBMIT_WORDS, voice)
    return translated_button(voice, "enter", label, Answer(""), words=words)


def setting_question(form: Form, name: str, model: Model, voice: Voice) -> TextQuestion:
    """Ask for one setting."""
    now = model.wall_time
    problem = form.problems(now).get(name)
    field = _field(form, name, problem, now, voice)
    done = voice.say_in("button", "done")
    if name == PASSWORD:
        prompt = voice.say("Type the password, or press Enter for none.")
        return TextQuestion(field.label, prompt, done, is_secret=True, takes_nothing=True)
    sentences = [f"{field.label}?"]
    sentences += [f"{choice.word}: {choice.note}." for choice in field.choices]
    if name == "pace":
        speeds = voice.one_of(value_name(speed, voice) for speed in SPEEDS)
        sentences.append(voice.say("Type {speeds}.", speeds=speeds))
    elif WORDING[name].hint:
        sentences.append(f"{voice.say(WORDING[name].hint)}.")
    sentences.append(voice.say("Enter keeps {value}.", value=field.shown))
    return TextQuestion(field.label, " ".join(sentences), done, suggestion=field.text)


def describe_rules(model: AtTable, voice: Voice) -> str:
    """This game's settings, in one line."""
    return voice.say("The game: {settings}.", settings=", ".join(rules_in_brief(model, voice)))


def rules_in_brief(model: AtTable, voice: Voice) -> list[str]:
    """This game's settings, in a few words each."""
    rules = model.rules
    parts = [
        value_name(rules.style, voice),
        voice.say_count("{count} chip", "{count} chips", rules.chips),
    ]
    first_ante = GameSettings.at_table(rules).ante
    if first_ante:
        parts.append(voice.say("ante {ante}", ante=first_ante))
    else:
        parts.append(voice.say("no ante"))
    if rules.limit == "pot":
        parts.append(voice.say("pot limit"))
    if not rules.rebuy:
        parts.append(voice.say("no rebuys"))
    parts.append(" ".join(f"{rank}={rules.values[rank]}" for rank in "JQKA"))
    if rules.turn_time:
        parts.append(
            voice.say_count(
                "{seconds} second a turn",
                "{seconds} seconds a turn",
                round(rules.turn_time),
                seconds=f"{rules.turn_time:g}",
            )
        )
    else:
        parts.append(voice.say("no clock"))
    if rules.hands:
        parts.append(voice.say_count("{count} hand", "{count} hands", rules.hands))
    if rules.minutes:
        parts.append(voice.duration(60 * rules.minutes))
    return [part for part in parts if part]  # a foreign host may name no style


def value_name(word: str, voice: Voice) -> str:
    """Translate a word that a setting can have, such as a style. Any other is left as it is."""
    return voice.say(VALUE_NAMES[word]) if word in VALUE_NAMES else word


def explain(problem: FieldProblem, voice: Voice) -> str:
    """Say what is wrong with a field."""
    if isinstance(problem, PasswordTooLong):
        return voice.say("A password takes {most} characters.", most=limits.PASSWORD_LENGTH)
    sentence = str(problem)  # the host and the command line give the same one
    fields = sentence.fields if isinstance(sentence, Phrase) else {}
    quotes = {
        name: value_from_english(str(text), voice.language)
        for name, text in fields.items()
        if name in _QUOTING_FIELDS
    }
    return voice.say(sentence, **quotes)


def _title(form: Form, model: Model, voice: Voice) -> str:
    if form.purpose != "next_game" or not isinstance(model, AtTable) or model.is_over:
        return voice.say(TITLES[form.purpose])
    if model.table.phase == "waiting":
        return voice.say("A new game, now")
    return voice.say("A new game, after this hand")


def _prompt(form: Form, voice: Voice) -> str:
    if form.purpose == "running_game":
        return voice.say(
            "Press Enter to save, or type a setting and its value, such as clock 30 or speed fast. "
            "Or type list, or back."
        )
    if form.purpose == "lobby":
        return voice.say(
            "Press Enter to save, or type a setting and its value, such as style club or bots 2. "
            "Or type list, or back."
        )
    return voice.say(
        "Press Enter to begin, or type a setting and its value, such as style club or bots 2. "
        "Or type list, or back."
    )


def _field(
    form: Form, name: str, problem: FieldProblem | None, now: float, voice: Voice
) -> FieldView:
    wording = WORDING[name]
    label = voice.say(wording.label)
    if name == PASSWORD:
        text = form.text(name)
        shown, note = _password_in_words(text, voice)
    else:
        text = _translated_text(form, name, problem, now, voice)
        shown = text
        note = _note(form, name, problem, now, voice)
    explanation = explain(problem, voice) if problem else ""
    remark = explanation or f"{note}."
    choices = _choices(wording, voice)
    lists_choices = name == "style"
    return FieldView(
        name=name,
        key=wording.key,
        label=label,
        text=text,
        shown=shown,
        note=note,
        problem=explanation,
        description=f"{label}: {shown}. {remark}",
        choices=choices,
        english_choices=tuple(wording.choices),
        words=(wording.label.lower(), *wording.also),
        is_secret=name == PASSWORD,
        begins_group=wording.begins_group,
        lists_choices=lists_choices,
        other_choices=_other_choices(choices, text, voice) if lists_choices else (),
    )


def _other_choices(choices: tuple[Choice, ...], chosen: str, voice: Voice) -> tuple[str, ...]:
    return tuple(
        voice.say("Or {word}: {note}.", word=choice.word, note=choice.note)
        for choice in choices
        if choice.word != chosen
    )


def _translated_text(
    form: Form, name: str, problem: FieldProblem | None, now: float, voice: Voice
) -> str:
    """The text of a field in the player's language. The form holds it in English.

    Word for word, "until noon" could come out ungrammatical. So a value that has words in it is
    written afresh, and only a text that has no value is translated that way.
    """
    text = form.text(name)
    if voice.language != ENGLISH and _ENGLISH_LETTER.search(text):
        if problem:
            text = value_from_english(text, voice.language)
        else:
            text = SETTINGS[name].format(form.value(name, now))
    return voice.say(text) if isinstance(text, Phrase) else value_name(text, voice)


def _password_in_words(password: str, voice: Voice) -> tuple[str, str]:
    """What to show in place of the password, and its note."""
    if password:
        return voice.say_in("password", "set"), voice.say("Guests are asked for it")
    return voice.say_in("password", "none"), voice.say(WORDING[PASSWORD].hint)


def _choices(wording: FieldWording, voice: Voice) -> tuple[Choice, ...]:
    choices = []
    for word, note in wording.choices.items():
        summary = _STYLE_SUMMARIES.get(word, note)
        choices.append(Choice(value_name(word, voice), voice.say(note), voice.say(summary)))
    return tuple(choices)


def _note(form: Form, name: str, problem: FieldProblem | None, now: float, voice: Voice) -> str:
    """What the field's value means, or else what the field takes."""
    if not problem:
        meaning = _meaning(form, name, form.value(name, now), now, voice)
        if meaning:
            return meaning
    wording = WORDING[name]
    return voice.say(wording.choices.get(form.text(name), wording.hint))


def _meaning_of_length(length: float | Until, purpose: Purpose, now: float, voice: Voice) -> str:
    """When the last hand comes. `length` is in minutes, or is a time of day."""
    if isinstance(length, Until):
        clock = f"{length.moment:%H:%M}"
        left = voice.duration(length.time - now)
        return voice.say("Last hand at {time}, in {duration}", time=clock, duration=left)
    duration = voice.duration(60 * length)
    if purpose == "running_game":
        return voice.say("Last hand in {duration}", duration=duration)
    return voice.say("Last hand after {duration}", duration=duration)


def _meaning(form: Form, name: str, value: Any, now: float, voice: Voice) -> str:
    """What a value means, where the hint alone would not say."""
    if name == "minutes" and value:
        return _meaning_of_length(value, form.purpose, now, voice)
    if name == "turn_time" and value:
        return voice.say_count(
            "{seconds} second for a turn",
            "{seconds} seconds for a turn",
            round(value),
            seconds=f"{value:g}",
        )
    if name == "hands" and value:
        return voice.say_count(
            "The game ends after {count} hand", "The game ends after {count} hands", value
        )
    if name == "bots" and not form.is_solo:
        return voice.say("Seats left for people: {seats}", seats=SEATS - value)
    return ""
