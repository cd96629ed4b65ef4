"""The words that the page has of its own, and the page's HTML with those filled in.

The HTML and the scripts hold only keys of `WORDS`. An element names its text with `data-say`, its
`aria-label` with `data-label`, and its `title` with `data-title`. The host fills those in for the
browser's language, so they need no script. It also puts every language's words in the page, so that
`language.js` can do the same again when someone chooses another.
"""

import json
import re
from html import escape

from fifteen_client.languages import Language, all_languages
from fifteen_client.view.words import Voice
from fifteen_protocol.phrases import Phrase

WORDS = {
    # The door
    "fifteen": Phrase("Fifteen"),
    "connecting": Phrase("Connecting…"),
    "slow": Phrase("This is taking too long. Check that you are on the host's Wi-Fi."),
    "tryAgain": Phrase("Try again"),
    "tooOld": Phrase(
        "This browser is too old for Fifteen. It needs Safari 16, Chrome 105 or Firefox 110."
    ),
    "noScript": Phrase("Fifteen needs JavaScript."),
    "yourName": Phrase("Your name"),
    "password": Phrase("Password"),
    "takeSeat": Phrase("Take a seat"),
    "justWatch": Phrase("Just watch"),
    "language": Phrase("Language"),
    "noAnswer": Phrase("The host does not answer: check that you are on its Wi-Fi."),
    "tooLong": Phrase("That name or password is far too long."),
    # The tools
    "menu": Phrase.in_context("icon", "menu"),
    "mute": Phrase.in_context("icon", "mute"),
    "help": Phrase.in_context("icon", "help"),
    "close": Phrase.in_context("icon", "close"),
    "chat": Phrase.in_context("icon", "chat"),
    "lastResult": Phrase.in_context("icon", "last result"),
    "hurry": Phrase.in_context("icon", "hurry"),
    "hint": Phrase.in_context("icon", "hint"),
    "hide": Phrase.in_context("icon", "hide"),
    # The table and the moves
    "dealer": Phrase.in_context("icon", "dealer"),
    "dealerMark": Phrase.in_context("the letter on the dealer's button", "D"),
    "less": Phrase.in_context("icon", "less"),
    "more": Phrase.in_context("icon", "more"),
    "back": Phrase.in_context("page button", "Back"),
    "tapLost": Phrase("The host did not answer your tap. Check your Wi-Fi, and tap again."),
    # The sheets
    "chatTitle": Phrase("Chat"),
    "chatField": Phrase.in_context("the chat's field", "Say"),
    "send": Phrase.in_context("page button", "Send"),
    "log": Phrase("What has happened"),
    "keepAwake": Phrase("Keep the screen on"),
    "previous": Phrase.in_context("icon", "previous"),
    "next": Phrase.in_context("icon", "next"),
    "skipRules": Phrase.in_context("page button", "Skip"),
    "nextRule": Phrase.in_context("page button", "Next"),
    "gotIt": Phrase.in_context("page button", "Got it"),
    # The room's screen
    "roomTooOld": Phrase(
        "This browser is too old for Fifteen. "
        "The room's screen needs Safari 15, Chrome 87 or Firefox 90."
    ),
    "showTable": Phrase("Show the table"),
    "scan": Phrase("Scan to play"),
    "pot": Phrase("Pot"),
    "clickHint": Phrase("Click for sound and the full screen"),
    "roomNoAnswer": Phrase("The host does not answer. This screen carries on when it is back."),
}

_ATTRIBUTES = {"label": "aria-label", "title": "title"}
_ATTRIBUTE_MARK = re.compile(r'data-(?P<kind>label|title)="(?P<key>\w+)"')
_TEXT_MARK = re.compile(r'data-say="(?P<key>\w+)"[^>]*>')  # and the rest of its opening tag
_ALL_WORDS_TAG = '<script id="words" type="application/json">'


def words_in(language: Language) -> dict[str, str]:
    voice = Voice(language=language)
    return {key: voice.say(phrase) for key, phrase in WORDS.items()}


def html_in(language: Language, template: str) -> str:
    """Fill in index.html or room.html, for a browser that wants this language."""
    words = words_in(language)

    def with_text(mark: re.Match[str]) -> str:
        return mark[0] + escape(words[mark["key"]])

    def with_attribute(mark: re.Match[str]) -> str:
        return f'{mark[0]} {_ATTRIBUTES[mark["kind"]]}="{escape(words[mark["key"]])}"'

    html = _TEXT_MARK.sub(with_text, template)
    html = _ATTRIBUTE_MARK.sub(with_attribute, html)
    html = html.replace('lang=""', f'lang="{language.code.replace("_", "-")}"')
    return html.replace(_ALL_WORDS_TAG, _ALL_WORDS_TAG + _all_words())


def _all_words() -> str:
    """Every language's name and words by its code, as JSON that cannot end its script tag."""
    languages = {
        language.code: {"name": language.name, "words": words_in(language)}
        for language in all_languages()
    }
    return json.dumps(languages, ensure_ascii=False).replace("<", "\\u003c")
