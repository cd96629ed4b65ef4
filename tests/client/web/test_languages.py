"""The phone's console, the room's and the page's own files, in other languages than English."""

import re
from html.parser import HTMLParser

import msgspec
import pytest

from fifteen_client.languages import best_language
from fifteen_client.view.door import claim_prompt
from fifteen_client.view.words import Voice
from fifteen_client.web.fitting import VIEW_BYTES
from fifteen_client.web.page_words import WORDS, html_in, words_in
from fifteen_protocol.messages import ClaimStatus
from tests.support.browser import PAGE
from tests.support.marked_language import MARKED, unmarked_words
from tests.support.party import FRIENDS, play_party
from tests.support.person import wait
from tests.support.phone import Phone
from tests.support.scenes import GUEST, NAMES, play_scenes

RUSSIAN = best_language(["ru"])
PAGES = ("index.html", "room.html")
# What a view holds for the page's scripts, and what people have typed themselves.
NOT_OURS = {"id", "command", "kind", "tone", "style", "role", "face", "language", "switches"}
NOT_OURS |= {"cancel", "answer", "previous", "next", "edit", "close", "cards", "card", "qr"}
NOT_OURS |= {"name", "nameEnd", "says"}
CHAT = ["I have a very good feeling about this one, you know.", "<img src=x> no way"]


def texts_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from texts_in(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            if key not in NOT_OURS:
                yield from texts_in(item)


def unmarked_texts(scenes, apart_from):
    return {text for text in texts_in(list(scenes.values())) if unmarked_words(text, apart_from)}


async def test_every_word_on_a_phone_comes_from_the_catalog(room):
    scenes = await play_scenes(room, MARKED)
    verbatim = ["http://", "fifteen join", "ab" * 8, "main", "language / "]
    assert not unmarked_texts(scenes, [*NAMES, "Screen", "Seventh", *CHAT, *verbatim])


async def test_every_word_on_the_rooms_screen_comes_from_the_catalog(room):
    assert not unmarked_texts(await play_party(room, language=MARKED), FRIENDS)


@pytest.mark.parametrize("people", [(), ("Ann",), ("Bob", "Cy"), ("the host",)])
def test_every_word_about_a_claim_comes_from_the_catalog(people):
    for status in "taken", "too_soon", "asked", "nobody", "after_hand", "refused":
        prompt = claim_prompt(ClaimStatus(status, "Ann", people), 0, Voice(language=MARKED))
        text = " ".join([prompt.text, *(offer.label for offer in prompt.offers)])
        is_named_as_a_player = status == "asked"
        assert not unmarked_words(text, ["Ann", "Bob", "Cy", *people * is_named_as_a_player])


@pytest.mark.parametrize(
    ("seconds", "word"),
    [(1, "секунду"), (2, "секунды"), (5, "секунд"), (11, "секунд"), (21, "секунду")],
)
def test_the_door_counts_seconds_in_russian(seconds, word):
    claim = ClaimStatus("too_soon", "Оля", seconds=seconds)
    assert f"через {seconds} {word} " in claim_prompt(claim, 0, Voice(language=RUSSIAN)).text


class _Reader(HTMLParser):
    """Gathers all that a person could read or hear on a page."""

    def __init__(self, html):
        super().__init__()
        self.texts = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        spoken = ("aria-label", "title", "placeholder", "alt", "value")
        self.texts += [value for name, value in attributes if name in spoken]

    def handle_data(self, data):
        if self.lasttag != "script":
            self.texts.append(data)


@pytest.mark.parametrize("name", PAGES)
def test_the_html_has_no_word_of_its_own(name):
    template = (PAGE / name).read_text("utf-8")
    assert not re.search(r"\w", "".join(_Reader(template).texts))
    html = html_in(MARKED, template)
    shown = " ".join(_Reader(html).texts)
    assert 'lang="xx"' in html and words_in(MARKED)["connecting"] in shown
    assert not unmarked_words(shown)


def test_the_scripts_and_styles_have_no_word_of_their_own_and_use_every_key():
    keys = set()
    for file in PAGE.iterdir():
        source = file.read_text("utf-8")
        keys |= set(re.findall(r'(?:data-(?:say|label|title)=|\bsay\()"(\w+)"', source))
        if file.name.endswith(".css"):
            assert not re.search(r'content: "[^"]*[A-Za-z]', source), file.name
        if file.name.endswith(".js"):
            code = re.sub(r"/\*.*?\*/|//[^\n]*|(?:new Error|super)\([^\n]*", "", source, flags=re.S)
            capitalised = set(re.findall(r"""["'`]([A-Z][a-z]+)[ .…!?"'`]""", code))
            assert capitalised <= {"Enter", "Escape"}, file.name  # which are keys
    assert keys == set(WORDS)


async def test_a_russian_view_of_six_players_is_not_cut(room, monkeypatch):
    """First with the longest names, and then with a full chat and log."""
    monkeypatch.setattr("fifteen_client.web.console.fit", lambda view: view)
    scenes = await play_scenes(room, RUSSIAN)
    names = ["Александра", "Константин", "Анастасия", "Владислав", "Маргарита", "Станислав"]
    await room.open(players=6, ante=2, hints=True)
    phone = await Phone.join(room, names[0], model=GUEST | {"language": RUSSIAN})
    others = [await room.join(name) for name in names[1:]]
    for other in others * 4:
        await other.send("say", text="Ну всё, теперь мне точно повезёт!")
        await wait(1)
    for path in ["menu"], ["help"], ["menu", "settings"]:
        await phone.tap(*path)
        scenes[f"chatty {path[-1]}"] = await phone.look()
    sizes = {name: len(msgspec.json.encode(view)) for name, view in scenes.items()}
    assert not {name: size for name, size in sizes.items() if size >= VIEW_BYTES}
