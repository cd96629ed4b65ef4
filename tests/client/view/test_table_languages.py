"""The table, its narration and its pages in other languages than English."""

from itertools import product
from typing import get_args

import pytest
from wcwidth import wcswidth

from fifteen_client.languages import ENGLISH, best_language
from fifteen_client.model.notes import LogEntry, Said
from fifteen_client.view import pages, status
from fifteen_client.view.moments import popups_on_show
from fifteen_client.view.motion import STILL
from fifteen_client.view.narration import narrate
from fifteen_client.view.notes import log_lines
from fifteen_client.view.results import explain_result
from fifteen_client.view.standings import standings_page
from fifteen_client.view.table import table_view
from fifteen_client.view.words import Voice
from fifteen_protocol import events
from fifteen_protocol.events import THE_HOST
from fifteen_protocol.messages import Standing
from fifteen_protocol.phrases import Phrase
from tests.support.marked_language import MARKED, unmarked_words
from tests.support.person import Reader
from tests.support.views import acted

RUSSIAN = best_language(["ru"])
ALL_IN = "A bet 20, B call, C call, deal Tc Td Th, A play, B play, C play, B bet 30, C call"
HANDS = [
    f"{ALL_IN}, B draw 3s, B enough, C draw 6s, C enough, A draw 5s, A enough",
    f"{ALL_IN}, B draw 7s, B enough, C draw 9s, C enough, A draw 8s, A enough",
    f"{ALL_IN}, B enough, C enough, A enough",
    "A bet 20, B bet 50, C call, deal 2c 3c 4c, A play, B pass, C pass",
    "A check, B check, C check, deal 2c 3c 4c, A play, B pass, C pass",
]
STANDINGS = [
    Standing("Александра Константинова", 221, 121, 21, 45, (100, 12, 221), place=1, fifteens=2),
    Standing("B", 79, -21, 1, 30, (100, 79), place=2, bluffs=1, best_bluff=9),
    Standing("C", 0, -100, chart=(100, 0), place=3),
]


def told(event, voice):
    return " ".join(line.text for line in narrate(event, voice))


def table_events():
    for change in get_args(events.Change):
        yield events.PlayerChanged("A", change)
    for order, to in product(get_args(events.Order), "ABC"):
        yield events.Ordered("A", order, "B", to)
    for by in ("B", THE_HOST):
        yield events.PlayerChanged("A", "handed_over", by)
        yield events.Ordered(by, "hand_over", "A", "A")
    for effect in ("unsealed", "out", "over", "returned"):
        yield events.Missed("A", effect)
    yield events.Adjusted("A", 30, 0.5, True, 20)
    yield events.Adjusted("A", 0, 0, False, 0)
    yield events.Readmitted("A", "B")
    yield events.TimeCalled(5)
    yield events.Refund("game_over", (events.Share("A", 1), events.Share("B", 2)))


@pytest.mark.parametrize("spoken", [False, True])
@pytest.mark.parametrize("me", ["A", "B", "C", None])
def test_events_and_standings_have_no_word_outside_a_message(me, spoken):
    voice = Voice(me, spoken, language=MARKED)
    lines = [told(event, voice) for event in table_events()]
    for script in HANDS:
        hand, happenings = acted(script, 20, 100, 100, ante=0)
        lines += [told(event, voice) for event in happenings]
        lines += explain_result(hand.result, voice)
    page = standings_page(STANDINGS, voice, final=True)
    lines += [page.title, page.banner, *page.lines, *page.narrow]
    assert unmarked_words(" ".join(lines)) == set()


async def test_the_table_has_no_word_outside_a_message_at_any_move(room):
    await room.seat("B", "C", cards="5h 9c Kd", style="club", turn_time=None)
    watcher = await Reader.join(room, "A", watch=True)
    voice = Voice("B", language=MARKED)
    for move in ["check", "check", "play", "play", "bet 2", "call", "enough", "draw", "enough"]:
        await room.play(move)
        model = watcher.model
        table = table_view(model, voice, STILL, popups_on_show(model, voice, is_revealing=False))
        texts = [status.headline(model, voice), status.advice(model, voice).text, *table.banners]
        texts += [fact.text for fact in status.facts(model, voice)]
        texts += [table.note.text, table.pot_label.text, *pages.help_page(model, voice).lines]
        for seat in table.seats:
            texts += [seat.status.text, seat.total.long]
        assert unmarked_words(" ".join(texts)) == set()


@pytest.mark.parametrize(
    ("chips", "words"),
    [(1, "1 фишку"), (2, "2 фишки"), (5, "5 фишек"), (11, "11 фишек"), (21, "21 фишку")],
)
def test_russian_counts_the_chips_that_are_won(chips, words):
    piece = events.Slice(chips, (events.Share("Сэм", chips),), ("Оля", "Сэм"), "best", "Оля")
    outcomes = (events.Outcome("Оля", chips, (), "9c", 9), events.Outcome("Сэм", 0, (), "2c", 2))
    text = told(events.Result("showdown", outcomes, (piece,)), Voice(language=RUSSIAN))
    assert text.endswith(f"Оля выигрывает {words} с суммой 9.")


@pytest.mark.parametrize(
    ("language", "pace", "ending"),
    [
        (ENGLISH, 1.0, "1 second."),
        (ENGLISH, 1.5, "1.5 seconds."),
        (RUSSIAN, 0.5, "0.5 секунды."),
        (RUSSIAN, 5.0, "5 секунд."),
    ],
)
def test_a_pause_may_be_a_fraction_of_a_second(language, pace, ending):
    assert told(events.Adjusted("A", pace=pace), Voice(language=language)).endswith(ending)


def test_the_host_is_not_taken_for_a_players_name():
    allowed = events.Ordered(THE_HOST, "hand_over", "Оля", "Оля")
    assert told(allowed, Voice()) == "The host allows Оля's seat to move to a new device."
    assert told(allowed, Voice(language=RUSSIAN)).startswith("Организатор разрешает игроку Оля")


def test_an_empty_pot_is_not_won():
    hand, _ = acted(HANDS[-1], 20, 100, 100, ante=0)
    assert told(hand.result, Voice()) == (
        "Everyone else passed, but the pot is empty, so no chips change hands."
    )


def test_one_entry_of_the_log_is_read_in_each_language():
    entry = LogEntry(1, Said(Phrase("Connected again.")), "Оля", 0)
    [english] = log_lines(entry, Voice())
    [russian] = log_lines(entry, Voice(language=RUSSIAN))
    assert (english.line.text, russian.line.text) == ("Connected again.", "Связь восстановлена.")


def test_russian_standings_line_up_and_fit_40_columns():
    page = standings_page(STANDINGS, Voice(language=RUSSIAN), final=False)
    heading, first, *_ = page.lines
    for word, figure in [("фишки", "221"), ("итог", "+121"), ("побед", " 21"), ("банк", "45")]:
        assert heading.index(word) + len(word) == first.index(figure) + len(figure)
    assert heading.index("график") == first.index("▃")
    inside_the_box = 40 - 4
    assert max(map(wcswidth, page.lines_within(inside_the_box))) <= inside_the_box
