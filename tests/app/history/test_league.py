import json
import os
import re
import shutil
import sys
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace

import pytest

from fifteen.history.league import leagues
from fifteen.history.league_report import describe_league, describe_leagues, own_line
from fifteen_client.languages import best_language
from fifteen_client.view.words import Voice
from fifteen_protocol.messages import Standing
from tests.support.marked_language import MARKED, unmarked_words
from tests.support.processes import FIFTEEN

TESTS = Path(__file__).parents[2]
RUSSIAN = Voice(language=best_language(["ru"]))


def game(began, is_over=True, own_names=(), **nets):
    rows = [
        Standing(name, 100 + net, net, chart=(100, 100 + net), bot=name == "Ada")
        for name, net in nets.items()
    ]
    rows.append(Standing("Latecomer", 100, chart=(100,)))
    moment = datetime.fromisoformat(f"2026-03-{began}").timestamp()
    return SimpleNamespace(began=moment, is_over=is_over, standings=rows, own_names=own_names)


GAMES = [
    game("06 20:00", ann=30, Bob=-30),
    game("07 00:30", ANN=-10, Bob=5, Ada=5),  # the same evening, and a shared first place
    game("10 12:00", Ann=70, Ada=-70),
    game("13 20:00", is_over=False, Bob=60, Ann=-40, 焼き鳥=-20),
]


def test_totals_go_by_name_with_games_against_bots_apart():
    figures = {
        league: [(t.place, t.name, t.evenings, t.games, t.wins, t.net) for t in totals]
        for league, totals in leagues(GAMES).items()
    }
    assert figures == {
        "people": [
            *[(1, "Bob", 2, 3, 1, 35), (2, "Ada", 1, 1, 1, 5)],
            *[(3, "Ann", 2, 3, 1, -20), (3, "焼き鳥", 1, 1, 0, -20)],
        ],
        "solo": [(1, "Ann", 1, 1, 1, 70), (2, "Ada", 1, 1, 0, -70)],
    }


def test_nobody_wins_a_game_in_which_nobody_gained():
    totals = leagues([game("06 20:00", Ann=0, Bob=0)])["people"]
    assert [(total.games, total.wins) for total in totals] == [(1, 0), (1, 0)]


def test_it_reads_as_a_table_in_words_and_as_one_line():
    by_league = leagues(GAMES)
    table = describe_league("people", by_league["people"], 80, Voice())
    assert table[0] == "With people: 2 evenings, 2026-03-06 to 2026-03-13"
    assert table[2] == "  1 Bob              2     3    1     +35  ▃▃▃▁▁▁▇▇▇"
    words = describe_league("people", by_league["people"], 80, Voice(spoken=True))
    assert words[1] == (
        "1. Bob is up 35 after 2 evenings, with 1 win in 3 games. "
        "Over time: down 25 and then up 35."
    )
    assert (
        own_line(GAMES, "ann", Voice())
        == "With people you are 3rd of 4: 2 evenings, 1 win, down 20."
    )
    assert own_line(GAMES, "Ada", Voice()) == ""


@pytest.mark.parametrize("voice", [Voice(), RUSSIAN])
def test_each_figure_ends_under_the_end_of_its_heading(voice):
    _, headings, bob, *_ = describe_league("people", leagues(GAMES)["people"], 80, voice)
    heading_ends = [word.end() for word in re.finditer(r"\S+", headings)]
    figure_ends = [word.end() for word in re.finditer(r"\S+", bob)]
    assert heading_ends[:4] == figure_ends[2:6]


@pytest.mark.parametrize("spoken", [False, True])
def test_every_word_of_the_league_is_translated(spoken):
    voice = Voice(spoken=spoken, language=MARKED)
    lines = [*describe_leagues(leagues(GAMES), Path(), 80, voice), own_line(GAMES, "Ann", voice)]
    assert not unmarked_words(" ".join(lines), ["Ann", "Bob", "Ada"])


@pytest.mark.parametrize(
    "counts",
    [
        "1 вечер, 1 победа",
        "2 вечера, 2 победы",
        "5 вечеров, 5 побед",
        "11 вечеров, 11 побед",
        "21 вечер, 21 победа",
    ],
)
def test_russian_counts_evenings_and_wins(counts):
    days = range(1, int(counts.split()[0]) + 1)
    games = [game(f"{day:02} 20:00", Ann=1, Bob=-1) for day in days]
    assert f": {counts}, " in own_line(games, "Ann", RUSSIAN)


@pytest.mark.parametrize("me", ["Mira", "Mira of the longest name"])
def test_your_own_line_follows_you_through_numbered_names(me):
    second = f"{me[:22]} 2"
    games = [
        game("06 20:00", own_names=[second], **{me: 30, second: -30}),
        game("13 20:00", own_names=[me], **{me: -5, second: 5}),
    ]
    line = own_line(games, me, Voice())
    assert line == "With people you are 2nd of 2: 2 evenings, 0 wins, down 35."


@pytest.fixture
def with_two_games(computer):
    shutil.copytree(TESTS / "app/saved/record-format-1", computer.home)
    shutil.copytree(TESTS / "server/saved/format-1", computer.home / "games")
    return computer


def test_the_command_and_the_start_screen_count_hosted_and_joined_games(with_two_games):
    people = json.loads(with_two_games.run("league", "--json").out)["people"]
    ann = next(row for row in people if row["name"] == "Ann")
    assert ann["games"] == 2 and ann["chart"][-1]["net"] == ann["net"] < -2
    with_two_games.screen(is_first_time=True, LOGNAME="ann").expect(
        f"With people you are .* down {-ann['net']}"
    )


def test_reports_and_failures_follow_fifteen_language_and_json_does_not(with_two_games):
    def run(*arguments):
        return with_two_games.run(*arguments, FIFTEEN_LANGUAGE="ru")

    assert run("league").out.startswith("С людьми: ")
    assert run("history", 9).err.startswith("Игры 9 нет")
    assert run("league", "--json").out == with_two_games.run("league", "--json").out


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("command", ["history", "league"])
def test_a_full_disk_is_told_in_one_sentence(with_two_games, command):
    ran = with_two_games.spawn("sh", "-c", '"$@" > /dev/full', "sh", *FIFTEEN, command)
    assert ran.wait() == 1
    assert ran.err == f"The {command} cannot be written (No space left on device).\n"


@pytest.mark.skipif(sys.platform != "linux", reason="goes by a file's mode")
def test_history_works_in_a_read_only_folder_and_names_a_closed_one(with_two_games):
    home = with_two_games.home
    # Root may write anywhere, unless it gives up that right.
    as_user = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]
    if os.geteuid():
        as_user = []
    elif not shutil.which("setpriv"):
        pytest.skip("needs setpriv")

    def history():
        ran = with_two_games.spawn(*as_user, *FIFTEEN, "history", "--json")
        return ran.wait(), len(ran.out.splitlines()), ran.err

    for path in [*home.rglob("*"), home]:
        path.chmod(0o500 if path.is_dir() else 0o400)
    assert history() == (0, 7, "")
    (home / "record.db").chmod(0)
    assert history() == (
        0,
        2,
        f'{home}/record.db cannot be read, because the system says "Permission denied".\n',
    )
    (home / "games").chmod(0)
    assert history() == (1, 0, f"{home} cannot be read (Permission denied).\n")
    for path in (home, home / "games"):
        path.chmod(0o700)
