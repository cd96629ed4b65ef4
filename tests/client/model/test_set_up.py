"""The set-up screen, on the full screen, in plain mode, and at a table."""

from datetime import datetime

import pytest
from fifteen.set_ups import SetUps, chosen_settings
from fifteen_client.screen.start.set_up import SetUpPage
from fifteen_client.ui import form as forms
from fifteen_client.ui.form import ANTE, CHIPS, CLOCK, GAME_FIELDS, LENGTH, STYLE, VALUES, Form
from prompt_toolkit.utils import get_cwidth

from fifteen.home import home
from fifteen_client.plain import set_up as plain
from fifteen_client.screen.rows import fit, key_at, width_of
from fifteen_protocol.cards import VALUE_TABLES
from fifteen_protocol.settings import STYLES
from tests.support.person import Person, Reader
from tests.support.saving import SavingHost


@pytest.fixture(autouse=True)
def at_eight_in_the_evening(monkeypatch):
    class Clock(datetime):
        @classmethod
        def now(cls):
            return cls(2026, 3, 6, 20, 0)

    monkeypatch.setattr(forms, "datetime", Clock)


class Page:
    def __init__(self, command="host", size=(80, 24), set_ups=None):
        self.set_ups, self.size, self.plans = set_ups or SetUps(), size, []
        self.page = SetUpPage(self.set_ups.open(command), self.plans.append)

    def press(self, keys):
        """Words such as "enter" are keys, and any other is typed."""
        for word in keys.split():
            is_key = word in ("enter", "escape", "up", "down", "left", "right", "tab", "backspace")
            for key in [word] if is_key else word:
                self.page.press(key)
        return self

    def rows(self):
        width, height = self.size
        rows = self.page.rows(min(width, 80), height)
        assert len(rows) <= height and max(map(width_of, rows)) <= width
        return [fit(row, width) for row in rows]

    text = property(lambda self: "\n".join("".join(t for _, t in row) for row in self.rows()))

    def click(self, line_with, text):
        row, line = next(
            pair
            for pair in zip(self.rows(), self.text.split("\n"), strict=True)
            if line_with in pair[1]
        )
        self.page.click(key_at(row, get_cwidth(line[: line.index(text)])))


def in_plain(monkeypatch, *lines, command="host"):
    said, typed = [], iter(lines)
    monkeypatch.setattr(plain, "read_own_line", lambda: next(typed))
    return plain.ask_for_plan(SetUps().open(command), said.append), "\n".join(said)


def test_the_form_agrees_with_the_host_and_its_commands():
    assert {name: str(style["ante"]) for name, style in STYLES.items()} == forms.STYLE_ANTES
    assert (list(STYLE.options), list(VALUES.options)) == (list(STYLES), list(VALUE_TABLES))


@pytest.mark.parametrize(
    ("field", "typed", "means"),
    [
        *[(LENGTH, text, "after 1 hour and 30 minutes") for text in ("90", "90 min", "1.5h")],
        *[(LENGTH, text, "after 1 hour and 30 minutes") for text in ("1h30", "1 hour 30 minutes")],
        *[(LENGTH, text, "at 22:30, in 2 hours") for text in ("22:30", "10:30pm", "22.30", "2230")],
        *[(LENGTH, text, "at 22:30") for text in ("until 10:30", "22h30", "２２：３０")],
        (LENGTH, "19:30", "19:30 is past"),
        (LENGTH, "7:30", "could be morning or evening"),
        (LENGTH, "1.5", "Give whole minutes"),
        (LENGTH, "99999", "The longest is 24 hours"),
        (CLOCK, "1:30", "90 seconds"),
        (CLOCK, "2m", "120 seconds"),
        (CLOCK, "3", "at least 10 seconds"),
        (CHIPS, "0", "from 1 to 10,000,000"),
        (CHIPS, "1.000", 'not "1.000"'),
        (ANTE, "1,000", "An ante of 1000 is more than a stack of 100"),
        (STYLE, "TOUR", "Last with chips wins"),
        (STYLE, "t", "Say traditional, club or tournament"),
    ],
)
def test_what_people_type_is_understood_or_explained(field, typed, means):
    form = Form(GAME_FIELDS, {})
    form.set(field, typed)
    assert means in (form.problem(field) or form.note(field))


def test_a_style_brings_its_ante_unless_one_was_typed():
    assert Page().press("s enter").plans[0].choices.ante == 2
    assert Page().press("a5 enter s enter").plans[0].choices.ante == 5


@pytest.mark.parametrize("size", [(40, 20), (60, 20), (80, 24)])
def test_keys_arrows_and_clicks_each_set_up_a_tournament(size):
    by_keys = Page(size=size).press("3 b2 enter e l90 enter enter")
    by_arrows = Page(size=size).press("left down right right down right")
    by_arrows.press("down " * 5 + "right " * 5 + "enter")
    by_clicks = Page(size=size)
    for line, text, times in [
        *[("tournament", "tournament", 1), ("Bots", "›", 2), ("Level", "›", 1)],
        *[("Length", "›", 5), ("begin", "begin", 1)],
    ]:
        for _ in range(times):
            by_clicks.click(line, text)
    assert by_keys.plans == by_arrows.plans == by_clicks.plans
    assert by_keys.plans[0].choices == (
        "tournament",
        2,
        "expert",
        100,
        2,
        "quinze",
        60,
        90,
        None,
        None,
    )
    assert "…" not in by_keys.text


@pytest.mark.parametrize("size", [(40, 20), (80, 24)])
def test_a_setting_that_cannot_work_is_refused_in_its_field_and_the_rest_is_kept(size):
    page = Page(size=size).press("a50 enter c20 enter l7:30 down sesame enter enter")
    assert not page.plans and "sesame" not in page.text
    assert "An ante of 50 is more than" in page.text.partition("Ante ")[2].partition("Values")[0]
    page.press("5 enter enter")
    assert "could be morning" in page.text.partition("Length")[2].partition("Password")[0]
    assert "Style" in page.text
    (plan,) = page.press("9pm enter enter").plans
    chosen = plan.choices
    assert (chosen.chips, chosen.ante, chosen.until.hour, chosen.password) == (20, 5, 21, "sesame")


def test_choices_are_remembered_except_the_password_and_what_no_longer_works(monkeypatch):
    page = Page().press("2 c500 enter psesame enter enter")
    page.set_ups.remember(page.plans[0])
    assert "sesame" not in (home() / "host.json").read_text()
    assert Page().press("enter").plans[0].choices == page.plans[0].choices._replace(password=None)
    assert Page("play").press("enter").plans[0].choices.chips == 100

    (home() / "host.json").write_text('{"Chips": 50, "length": "19:30", "style": []}', "utf-8-sig")
    monkeypatch.setenv("FIFTEEN_PASSWORD", "open up")
    chosen = Page().press("enter").plans[0].choices
    assert (chosen.chips, chosen.until, chosen.password) == (50, None, "open up")
    (home() / "host.json").write_text("[1")
    assert "host.json is not a JSON object" in Page(size=(40, 20)).text


async def test_an_unfinished_game_comes_first_and_asks_for_its_password(room, monkeypatch):
    saving = SavingHost(room, home())
    await saving.start(players=2, ante=5, has_password=True)
    await room.join("Ann")
    await room.join("Bob")
    await room.play("bet 5, pass")
    await saving.kill()

    page = Page(size=(40, 20))
    assert "Ann 105 chips +5" in " ".join(page.text.split())
    assert "has a password" in page.press("enter enter").text and not page.plans
    (plan,) = page.press("secret enter").plans
    assert (chosen_settings(plan), plan.choices.password, plan.resumes.tables) == ({}, "secret", 1)
    assert not Page().press("n enter").plans[0].resumes
    assert "unfinished" not in Page("play").text

    in_words, said = in_plain(monkeypatch, "", "secret")
    assert in_words == plan and "Ann has 105 chips and Bob has 95 chips" in said


def test_plain_mode_has_the_same_form(monkeypatch):
    lines = "tournament", "bots 2", "LEVEL", "exp", "ante 900", "colour red", "length: 90", ""
    plan, said = in_plain(monkeypatch, *lines)
    assert [plan] == Page().press("3 b2 enter e l90 enter enter").plans
    assert "Or club: Ante and pot limit" in said and "Ante: 2." in said
    assert "more than a stack of 100. Ante stays as it was: 2." in said
    assert '"colour" is not a setting' in said and said.isascii()
    plan, said = in_plain(monkeypatch, "ante 50", "chips 20", "", "back")
    assert plan is None and said.count("An ante of 50 is more than a stack of 20") == 2


async def test_the_owner_sets_up_the_next_game_and_the_guests_stay(room):
    await room.open(players=2, ante=1)
    ann, bob = await Person.join(room, "Ann"), await room.join("Bob")
    await ann.press("n", "s", "3", "c", *"40", "enter", "a", *"41", "enter")
    assert "more than a stack of 40" in ann.screen()
    await ann.press("escape", "n", "b", "1", "enter", "l", *"90", "enter")
    assert "Style: tournament" in ann.screen(40, 20) and "Length: 90" in ann.screen(40, 20)
    await ann.press("y")
    first = bob.table["game"]
    await room.play_until(lambda: bob.table["game"] != first)
    rules = bob.all("rules")[-1]["rules"]
    assert (rules["style"], rules["chips"], rules["ante"]) == ("tournament", 40, 1)
    assert bob.names == ["Ann", "Bob", "Ada"] and 5300 < bob.table["last_hand_in"] <= 5400


async def test_enter_alone_begins_the_same_game_again(room):
    await room.open(players=2, style="tournament", ante=2, limit="pot", turn_time=5)
    ann, bob = await Reader.join(room, "Ann"), await room.join("Bob")
    await ann.type("last hand", "yes", "bet 1")
    await room.play("pass")
    await room.wait(10)
    rules, first = ann.situation.welcome.rules, bob.table["game"]
    await ann.type("new game", "chips", "lots", "100", "")
    assert 'not "lots"' in ann.heard()
    await room.wait(1)
    assert bob.table["game"] != first and ann.situation.welcome.rules == rules
