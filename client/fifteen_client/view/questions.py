"""The open question at a table, in words, with a button for each of its answers."""

from collections.abc import Iterable, Mapping
from string import ascii_lowercase
from typing import get_args

from fifteen_client.languages import all_languages
from fifteen_client.model import questions as q
from fifteen_client.model.commands import Command
from fifteen_client.model.inputs import Answer
from fifteen_client.model.leaving import pays_antes_when_absent
from fifteen_client.model.questions import Question
from fifteen_client.model.state import AtTable, InSession
from fifteen_client.model.vocabulary import ANSWERS
from fifteen_client.view.buttons import language_label, translated_button
from fifteen_client.view.claims import claim_question
from fifteen_client.view.form import form_question, setting_question
from fifteen_client.view.menu import menu
from fifteen_client.view.types import (
    AmountQuestion,
    Asked,
    Button,
    Confirmation,
    ListQuestion,
    Preset,
    QuestionView,
    TextQuestion,
)
from fifteen_client.view.words import Voice
from fifteen_protocol import SEATS, requests
from fifteen_protocol.fields import Level
from fifteen_protocol.messages import Tables, TableSummary
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.setting_kinds import VALUE_NAMES

_KEYS = "123456789" + ascii_lowercase  # for the options of a list, in order
_MOST_TABLES = 30  # in the list, so that a key is left for "another"
_ASKING_FOR_A_PLAYER = {
    "remove_bot": Phrase("Remove which bot?"),
    "kick": Phrase("Kick whom?"),
    "let_back": Phrase("Let whom back?"),
    "hand_over": Phrase("Hand over whose seat?"),
    "heir": Phrase("Who is {name} on the new computer?"),
}


def open_question(
    model: InSession, buttons: Mapping[Command, Button], voice: Voice
) -> Asked | None:
    """The open question, if there is one.

    `buttons` has the commands that are offered, in case the menu is open.
    """
    if model.question is None:
        return None
    question = _question_view(model.question, model, buttons, voice)
    if question is None:
        return None
    is_about_turn = isinstance(model.question, q.BetAmount | q.ConfirmMove)
    allows_commands = is_about_turn or isinstance(model.question, q.Menu)
    return Asked(model.questions_asked, question, is_about_turn, allows_commands)


def list_question(text: str, options: Iterable[Button], voice: Voice) -> ListQuestion:
    """Make a question that asks for one from a list."""
    prompt = voice.say("{question} Type one of these, or cancel:", question=text)
    return ListQuestion(text, prompt, tuple(options))


def confirmation(
    text: str, voice: Voice, *options: Button, is_all_in: bool = False
) -> Confirmation:
    """Make a question to confirm. With no options, the answers are yes and no."""
    options = options or (_yes_or_no("yes", voice), _yes_or_no("no", voice))
    answers = [f"{each.label} ({each.note})" if each.note else each.label for each in options]
    prompt = voice.say("{question} Type {answers}.", question=text, answers=voice.one_of(answers))
    return Confirmation(text, prompt, options, is_all_in)


def text_question(label: str, submit_label: str, voice: Voice) -> TextQuestion:
    """Make a question that asks for a line of text."""
    prompt = voice.say("{label}: type it, or cancel.", label=label)
    return TextQuestion(label, prompt, submit_label)


def language_question(voice: Voice) -> ListQuestion:
    """List the languages, each by its own name."""
    options = [
        Button(key, language.name, Answer(language.code), words=(language.code,))
        for key, language in zip(_KEYS, all_languages(), strict=False)
    ]
    return list_question(f"{language_label()}?", options, voice)


def _menu_question(group: str, buttons: Mapping[Command, Button], voice: Voice) -> ListQuestion:
    """List one group of the menu, or the main menu if `group` is empty."""
    page = menu(group, buttons, voice)
    question = list_question(page.title, page.listed, voice)
    if group:  # a group's title is no question, so it needs a full stop
        prompt = voice.say("{title}. Type one of these, or cancel:", title=page.title)
        question = question._replace(prompt=prompt)
    return question._replace(unlisted=page.unlisted, is_main_menu=not group)


def _question_view(
    question: Question, model: InSession, buttons: Mapping[Command, Button], voice: Voice
) -> QuestionView | None:
    match question:
        case q.Menu(group):
            return _menu_question(group, buttons, voice)
        case q.ChatText():
            label = voice.say_in("before a line of chat", "Say")
            return text_question(label, voice.say_in("button", "send"), voice)._replace(
                is_chat=True
            )
        case q.PickLanguage():
            return language_question(voice)
        case q.PickTable(tables):
            return _table_question(tables, voice)
        case q.TableName():
            label = voice.say_in("before its name", "Table")
            return text_question(label, voice.say_in("to another table", "go"), voice)
        case q.PickLevel():
            return _level_question(voice)
        case q.PickPlayer():
            return _player_question(question, voice)
        case q.FillForm(form):
            return form_question(form, model, voice)
        case q.SettingValue(form, name):
            return setting_question(form, name, model, voice)
    return _question_view_at_table(question, model, voice) if isinstance(model, AtTable) else None


def _question_view_at_table(
    question: Question, model: AtTable, voice: Voice
) -> QuestionView | None:
    match question:
        case q.ConfirmTableMove(table):
            return confirmation(_moving_text(table, model, voice), voice)
        case q.BetAmount():
            return _amount_question(model, voice)
        case q.ConfirmMove(act=requests.Act(action="pass")):
            return confirmation(
                voice.say("You are all-in, and playing is free. Pass anyway?"), voice
            )
        case q.ConfirmMove() if model.me:
            text = voice.say_count(
                "Go all-in with your last {count} chip?",
                "Go all-in with your last {count} chips?",
                model.me.chips,
            )
            return confirmation(text, voice, is_all_in=True)
        case q.ConfirmOrder(requests.LastHand()):
            return _last_hand_question(model, voice)
        case q.ConfirmOrder(requests.Kick(name)):
            return confirmation(voice.say("Remove {name} from the game?", name=name), voice)
        case q.ConfirmOrder(requests.HandOver(name, heir)):
            text = voice.say("Give {name}'s seat and chips to {heir}?", name=name, heir=heir)
            return confirmation(text, voice)
        case q.ConfirmClaim(claim):
            return confirmation(claim_question(claim, model.name, voice), voice)
        case q.ConfirmQuit():
            return _quitting_question(question, model, voice)
    return None


def _answer_button(answer: str, voice: Voice, note: str = "", words: Iterable[str] = ()) -> Button:
    """Make the button for one of `ANSWERS`. Its key is the English word's first letter."""
    return translated_button(voice, answer[0], ANSWERS[answer], Answer(answer), note, words)


def _yes_or_no(answer: str, voice: Voice) -> Button:
    """Make the "yes" or "no" button. It accepts that word in every language."""
    # People often type these two in their own language, whichever one is on the screen.
    words = [Voice(language=language).say(ANSWERS[answer]) for language in all_languages()]
    return _answer_button(answer, voice, words=words)


def _table_question(tables: Tables, voice: Voice) -> ListQuestion:
    options = [
        Button(key, table.name, Answer(table.name), _table_note(table, voice))
        for key, table in zip(_KEYS, tables.tables[:_MOST_TABLES], strict=False)
    ]
    label = Phrase.in_context("table", "another")
    another = translated_button(
        voice, _KEYS[len(options)], label, Answer(q.ANOTHER_TABLE), voice.say("by name")
    )
    return list_question(voice.say("Which table?"), [*options, another], voice)


def _table_note(table: TableSummary, voice: Voice) -> str:
    players = voice.all_of(table.players)
    if len(table.players) >= SEATS:
        return voice.say("full, with {players}", players=players)
    return players


def _level_question(voice: Voice) -> ListQuestion:
    options = [
        translated_button(voice, key, VALUE_NAMES[level], Answer(level))
        for key, level in zip(_KEYS, get_args(Level), strict=False)
    ]
    usual = translated_button(voice, "+", Phrase("as the game was set up"), Answer(q.USUAL_LEVEL))
    return list_question(voice.say("How well should it play?"), [*options, usual], voice)


def _player_question(question: q.PickPlayer, voice: Voice) -> ListQuestion:
    text = voice.say(_ASKING_FOR_A_PLAYER[question.purpose], name=question.seat_of)
    options = [
        Button(key, name, Answer(name)) for key, name in zip(_KEYS, question.names, strict=False)
    ]
    return list_question(text, options, voice)


def _moving_text(table: str, model: AtTable, voice: Voice) -> str:
    sentences = []
    if model.is_in_hand:
        sentences.append(voice.say("You give up this hand."))
    if model.me and model.is_under_way:
        sentences.append(voice.say("Your chips stay at this table, until you come back."))
    if model.is_owner:
        sentences.append(voice.say("Someone else will run this table."))
    sentences.append(voice.say("Move to {table}?", table=table))
    return " ".join(sentences)


def _amount_question(model: AtTable, voice: Voice) -> AmountQuestion:
    least, most = model.bet_range
    call = model.legal.get("call")
    if call:
        label = voice.say_in("before an amount", "Raise to")
        question = voice.say("Raise to how much?")
        remark = voice.say("a call costs {cost}", cost=call.cost)
    else:
        label = voice.say_in("before an amount", "Bet")
        question = voice.say("Bet how much?")
        remark = ""
    if model.may_bet_all:
        how = voice.say("Type {least} to {most}, least, pot or all.", least=least, most=most)
    else:
        how = voice.say("Type {least} to {most}, least, pot or most.", least=least, most=most)
    out_of_range = voice.say("Type a whole number from {least} to {most}.", least=least, most=most)
    presets = _presets(model, voice)
    return AmountQuestion(
        text=label,
        prompt=f"{question} {how}",
        least=least,
        most=most,
        presets=presets,
        remark=remark,
        out_of_range=out_of_range,
    )


def _presets(model: AtTable, voice: Voice) -> tuple[Preset, ...]:
    """The amounts that one key bets: the least, the size of the pot, and the most."""
    least, most = model.bet_range
    pot = model.pot_sized_bet
    presets = [Preset("l", voice.say("least {amount}", amount=least), least)]
    if least < pot < most:  # at either end, it is not the size of the pot but a limit
        presets.append(Preset("p", voice.say("pot-sized {amount}", amount=pot), pot))
    if model.may_bet_all:
        presets.append(Preset("a", voice.say_in("command", "all-in"), most))
    else:
        presets.append(Preset("a", voice.say("most {amount}", amount=most), most))
    return tuple(presets)


def _last_hand_question(model: AtTable, voice: Voice) -> Confirmation:
    """Ask whether to end the game.

    Some players may have passed already, so the first answer offers to deal one more hand.
    """
    if model.table.phase == "waiting":
        return confirmation(voice.say("End the game now?"), voice)
    text = voice.say("End the game after this hand?")
    if model.table.one_more:
        return confirmation(text, voice)
    label = Phrase.in_context("hand", "one more")
    note = voice.say("deal a last hand first")
    one_more = translated_button(voice, "o", label, Answer(q.ONE_MORE), note)
    return confirmation(text, voice, one_more, _yes_or_no("yes", voice), _yes_or_no("no", voice))


def _quitting_question(question: q.ConfirmQuit, model: AtTable, voice: Voice) -> Confirmation:
    yes = _yes_or_no("yes", voice)
    no = _yes_or_no("no", voice)
    match question.reason:
        case "game_is_running":
            # There is no "yes" button, so whoever answers "yes" saves the game.
            ways_to_agree = (yes.key, yes.label, *yes.words)
            save = _answer_button("save", voice, voice.say("resume later"), ways_to_agree)
            end = _answer_button("end", voice, _when_game_would_end(model, voice))
            return confirmation(
                voice.say("Quitting stops the game for everyone."), voice, save, end, no
            )
        case "guests_are_here":
            return confirmation(voice.say("Quitting stops the game for everyone. Quit?"), voice)
        case "tournament":
            text = _leaving_text(voice.say("This is a tournament."), model, voice)
            return confirmation(text, voice)
        case "in_hand":
            wait = _answer_button("wait", voice, voice.say("leave when it ends"))
            text = _leaving_text(_cost_of_leaving(model, voice), model, voice)
            return confirmation(text, voice, yes, wait, no)


def _leaving_text(warning: str, model: AtTable, voice: Voice) -> str:
    sentences = [warning]
    if pays_antes_when_absent(model):
        sentences.append(voice.say("Your seat goes on paying antes."))
    sentences.append(voice.say("Leave?"))
    return " ".join(sentences)


def _cost_of_leaving(model: AtTable, voice: Voice) -> str:
    """Say what becomes of my hand if I leave in the middle of it."""
    me = model.me
    # The host says "play" or "enough" for whoever has left, but cannot show a sealed card.
    if me and not me.sealed and (model.table.phase == "draw" or not me.chips):
        return voice.say("If you leave now, the host plays out this hand for you.")
    if me and me.stake:
        return voice.say_count(
            "If you leave now, you cannot win this hand, with {count} chip of yours in it.",
            "If you leave now, you cannot win this hand, with {count} chips of yours in it.",
            me.stake,
        )
    return voice.say("If you leave now, you cannot win this hand.")


def _when_game_would_end(model: AtTable, voice: Voice) -> str:
    if model.table.phase == "waiting":
        return voice.say_in("when the game ends", "now")
    return voice.say_in("when the game ends", "after this hand")
