"""`fifteen review`, after a real game."""

import re

from fifteen.person import terminal
from fifteen_client.view.words import Voice

ANSWERS = "check", "call", "play", "draw", "bet 1"


def test_a_solo_game_is_reviewed_under_its_number_in_the_history(computer):
    nothing = computer.run("review")
    assert nothing.status == 1 and "no record of your cards" in nothing.err

    options = "--style", "club", "--hands", 2, "--pace", 0, "--bots", 2, "--name", "Ann"
    game = computer.start("play", "--plain", *options)
    while choices := game.expect(r"Your turn.* Type (.*)\n|Final standings")[1]:
        game.type(next(answer for answer in ANSWERS if answer in choices))
    game.type("quit")
    game.wait()

    net = int(re.search(r"Ann ([-+]\d+)", computer.run("history").out)[1])
    text = computer.run("review", 1).out
    assert text == computer.run("review").out and text.startswith("Game 1, ")
    luck, play = map(int, re.findall(r": about ([-+]?\d+)", text))
    assert "Over 2 hands you " in text and luck + play == net
    assert "no game 2" in computer.run("review", 2).err


def test_progress_shows_only_after_a_second_and_is_wiped(monkeypatch, capsys):
    now = 0.0
    monkeypatch.setattr(terminal.time, "monotonic", lambda: now)
    with terminal.review_progress(Voice(), in_place=True) as progress:
        progress(1, 9)
        assert not capsys.readouterr().err
        now = 1.5
        progress(2, 9)
        assert capsys.readouterr().err == "\rReviewing: 2 of 9 hands done."
    assert capsys.readouterr().err == "\r" + " " * 29 + "\r"
