"""Each command's key, and the words that stand for it."""

from functools import cache
from typing import NamedTuple

from fifteen_client.languages import Language, all_languages
from fifteen_client.model import commands as c
from fifteen_client.model.commands import Command
from fifteen_client.model.vocabulary import synonyms
from fifteen_client.view.words import Voice
from fifteen_protocol.phrases import Phrase


class Wording(NamedTuple):
    """A command's key and its English words, which work in every language.

    A key means the same on the screen and in plain mode, and never anything else. In plain mode,
    `word` and the synonyms in `also` may be cut short. Those in `whole` count only in full, so that
    adding one never makes a short form such as "pa" ambiguous.
    """

    key: str
    word: Phrase
    note: str = ""
    also: tuple[str, ...] = ()
    whole: tuple[str, ...] = ()
    takes_text: bool = False


WORDING: dict[Command, Wording] = {
    c.CHECK: Wording("k", Phrase.in_context("command", "check")),
    c.PLAY: Wording("p", Phrase.in_context("command", "play")),
    c.PASS: Wording("f", Phrase.in_context("command", "pass"), also=("fold",)),
    c.CALL: Wording("c", Phrase.in_context("command", "call"), takes_text=True),
    c.BET: Wording(
        "b",
        Phrase.in_context("command", "bet"),
        also=("raise", "raise to"),
        takes_text=True,
    ),
    c.ALL_IN: Wording("a", Phrase.in_context("command", "all-in"), also=("allin", "shove")),
    c.DRAW: Wording("d", Phrase.in_context("command", "draw"), also=("hit", "hit me", "twist")),
    c.ENOUGH: Wording(
        "e",
        Phrase.in_context("command", "enough"),
        also=("stand", "stay", "stick", "basta", "bust"),
    ),
    c.HURRY: Wording(" ", Phrase.in_context("command", "next"), whole=("hurry",)),
    c.HINT: Wording("i", Phrase.in_context("command", "hint"), Phrase("ask the expert")),
    c.HIDE: Wording(
        "h", Phrase.in_context("command", "hide"), Phrase("your closed card"), ("show", "unhide")
    ),
    c.AUTO_PLAY: Wording(
        ".",
        Phrase.in_context("command", "auto"),
        Phrase("free moves"),
        whole=("auto play", "autoplay", "turn auto on", "turn auto off"),
    ),
    c.RESULT: Wording("r", Phrase.in_context("command", "result"), also=("last result",)),
    c.REVIEW: Wording("y", Phrase.in_context("command", "review"), Phrase("how well you played")),
    c.STATE: Wording(
        "=",
        Phrase.in_context("command", "state"),
        Phrase("the table in words"),
        ("repeat", "look", "status", "who"),
    ),
    c.STANDINGS: Wording(
        "l", Phrase.in_context("command", "standings"), Phrase("who is ahead"), ("scores",)
    ),
    c.INVITE: Wording(
        "/",
        Phrase.in_context("command", "invite"),
        Phrase("how friends join"),
        whole=("qr", "code", "address"),
    ),
    c.NEXT_ADDRESS: Wording(
        ">",
        Phrase.in_context("command", "other address"),
        Phrase("for the code"),
        whole=("next address",),
    ),
    c.PAST_HANDS: Wording(
        "<", Phrase.in_context("command", "earlier hands"), whole=("earlier",), takes_text=True
    ),
    c.CHAT: Wording(
        "t",
        Phrase.in_context("command", "chat"),
        Phrase("say something"),
        ("say", "talk"),
        takes_text=True,
    ),
    c.CLAIM: Wording(
        "@", Phrase.in_context("command", "claim"), Phrase("to a seat"), whole=("answer claim",)
    ),
    c.SIT: Wording(
        "j", Phrase.in_context("command", "sit"), also=("sit in", "sit down", "join", "back")
    ),
    c.SIT_OUT: Wording(
        "o", Phrase.in_context("command", "sit out"), Phrase("keep your seat"), ("away",)
    ),
    c.STAND_UP: Wording(
        "u", Phrase.in_context("command", "stand up"), Phrase("just watch"), ("watch",)
    ),
    c.REBUY: Wording(
        "$", Phrase.in_context("command", "rebuy"), Phrase("get more chips"), ("buy",)
    ),
    c.TABLES: Wording(
        "#",
        Phrase.in_context("command", "tables"),
        Phrase("see or change"),
        ("table",),
        takes_text=True,
    ),
    c.START: Wording("s", Phrase.in_context("command", "start"), also=("start game", "deal")),
    c.PAUSE: Wording("z", Phrase.in_context("command", "pause")),
    c.RESUME: Wording("g", Phrase.in_context("command", "resume"), also=("go", "go on", "unpause")),
    c.SETTINGS: Wording(
        ",",
        Phrase.in_context("command", "settings"),
        Phrase("clock, speed, more"),
        whole=("set", "set up"),
    ),
    c.ADD_BOT: Wording(
        "+", Phrase.in_context("command", "add bot"), also=("add a bot",), takes_text=True
    ),
    c.REMOVE_BOT: Wording("-", Phrase.in_context("command", "remove bot"), takes_text=True),
    c.KICK: Wording(
        "!", Phrase.in_context("command", "kick"), Phrase("remove someone"), takes_text=True
    ),
    c.LET_BACK: Wording(
        "*", Phrase.in_context("command", "let back"), Phrase("undo a kick"), takes_text=True
    ),
    c.SKIP: Wording("x", Phrase.in_context("command", "skip"), Phrase("hurry this turn")),
    c.HAND_OVER: Wording(
        "v",
        Phrase.in_context("command", "hand over"),
        Phrase("a lost seat"),
        ("handover",),
        takes_text=True,
    ),
    c.LAST_HAND: Wording("w", Phrase.in_context("command", "last hand"), also=("end game",)),
    c.NEW_GAME: Wording(
        "n", Phrase.in_context("command", "new game"), also=("play again", "again")
    ),
    c.NEXT_LEVEL: Wording(
        "^", Phrase.in_context("command", "harder"), whole=("next level", "level up")
    ),
    c.MENU: Wording("m", Phrase.in_context("command", "menu"), also=("more", "commands")),
    c.LANGUAGE: Wording(
        "%", Phrase.in_context("command", "language"), whole=("lang",), takes_text=True
    ),
    c.HELP: Wording("?", Phrase.in_context("command", "help"), Phrase("the rules"), ("rules",)),
    c.QUIT: Wording("q", Phrase.in_context("command", "quit"), also=("exit", "leave")),
}
BY_KEY = {wording.key: command for command, wording in WORDING.items()}

# Where a translation lists a command's synonyms. They must include each label that `_label` gives.
_SYNONYMS = {
    c.PLAY: Phrase.in_context("words to type", "play"),
    c.PASS: Phrase.in_context("words to type", "pass, fold"),
    c.CALL: Phrase.in_context("words to type", "call"),
    c.BET: Phrase.in_context("words to type", "bet, raise, raise to"),
    c.ALL_IN: Phrase.in_context("words to type", "all-in, allin"),
    c.DRAW: Phrase.in_context("words to type", "draw, hit"),
    c.ENOUGH: Phrase.in_context("words to type", "enough, stand"),
    c.HURRY: Phrase.in_context("words to type", "next, hurry"),
    c.HIDE: Phrase.in_context("words to type", "hide, show"),
    c.AUTO_PLAY: Phrase.in_context("words to type", "auto, turn auto on, turn auto off"),
    c.RESULT: Phrase.in_context("words to type", "result, last result"),
    c.CHAT: Phrase.in_context("words to type", "chat, say"),
    c.CLAIM: Phrase.in_context("words to type", "claim, answer claim"),
    c.SIT: Phrase.in_context("words to type", "sit, sit in, sit down"),
    c.RESUME: Phrase.in_context("words to type", "resume, go on"),
    c.LAST_HAND: Phrase.in_context("words to type", "last hand, end game"),
    c.NEW_GAME: Phrase.in_context("words to type", "new game, play again"),
    c.NEXT_LEVEL: Phrase.in_context("words to type", "harder, next level"),
    c.HELP: Phrase.in_context("words to type", "help, rules"),
    c.QUIT: Phrase.in_context("words to type", "quit, exit"),
}


@cache
def words_for(command: Command, language: Language) -> tuple[str, ...]:
    """The words for a command in this language and in English. A move takes every language's."""
    word = WORDING[command].word
    words = [word.template]
    english = _SYNONYMS.get(command)
    others = all_languages() if command.kind == "move" else ()
    for each in (language, *others):
        words.append(Voice(language=each).say(word))
        if english:
            english_words = english.split(", ")
            words += [other for other in synonyms(english, each) if other not in english_words]
    return tuple(dict.fromkeys(words))
