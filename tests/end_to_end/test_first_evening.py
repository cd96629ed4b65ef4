"""From the start screen to a table, and what is kept of it, with real processes."""

import json
import re

from tests.support.processes import eventually, play_until


def test_a_newcomer_sets_up_a_game_gives_a_name_and_resumes_it_next_time(computer):
    first = computer.screen(is_first_time=True, LOGNAME="ann", size=(40, 20))
    first.expect("Play against bots")
    first.press("p3b1\rmc40\r")
    first.enter()
    first.expect(r"What should we call you\?(.|\n)*Name: Ann")
    first.press("x" * 25 + "\r")
    first.expect("choose a shorter")
    first.press("\x15Annie\r")
    first.expect("hand 1 of 15")
    first.press("\x03")
    assert first.wait() == 0

    again = computer.screen(is_first_time=True)
    again.expect("your name: Annie")
    again.expect(r"▶ \[R\] Resume your solo game")
    again.press("p")
    again.expect(r"unfinished game(.|\n)*tournament(.|\n)*Annie +40 chips")
    again.press("nm")
    again.expect(r"● tournament(.|\n)*‹ 1 ›(.|\n)*‹ 40 ›")
    again.press("\x1b")
    again.expect("Resume it")
    again.enter()
    again.expect("Resumed the saved game")


def test_the_start_screen_resumes_a_game_and_reaches_the_past(computer):
    ann = computer.start("play", "--name", "Ann", "--pace", 0, "--hands", 2)
    play_until(lambda: ann.process.poll() is not None, ann)
    computer.run("play", "--name", "Ann")
    start = computer.start()
    start.expect("Resume your solo game")
    for line, answer in [
        ("history", r"(?s)Past games:.*solo, [12] hands?:"),
        ("league", r"(?s)The league:.*Ann"),
        ("review", r"Review:\nGame \d"),
    ]:
        start.type(line)
        start.expect(answer)
    start.type("resume")
    start.expect("Resumed the saved game at hand 1")


def test_a_name_is_asked_for_in_plain_mode_but_never_through_a_pipe(computer):
    assert "call you" not in computer.run("play").out
    assert not (computer.home / "name.txt").exists()
    ann = computer.screen("play", "--plain", "--new", is_first_time=True, LOGNAME="ann")
    ann.expect("press Enter for Ann")
    ann.press("\n")
    ann.expect("Type help")
    assert (computer.home / "name.txt").read_text() == "Ann\n"


def test_a_guest_who_is_killed_keeps_the_hands_that_they_saw(computer, tmp_path):
    host = computer.host("--bots", 1, "--chips", 9999, "--data-dir", tmp_path / "host")
    ann = computer.start("join", host.address, "--name", "Ann")
    play_until(lambda: "Hand 3." in ann.out, ann)
    eventually(lambda: "Hand 2:" in computer.run("history", 1).out)
    ann.kill()

    def events(*options):
        lines = computer.run("history", "--json", *options).out.splitlines()
        return [json.loads(line)["events"] for line in lines[:2]]

    assert events() == events("--data-dir", tmp_path / "host")
    assert re.fullmatch("You joined game 1 as a guest.*\n", computer.run("play", "--game", 1).err)


def test_the_lesson_leads_straight_into_a_game_of_15_hands(computer):
    ann = computer.start("learn", "--name", "Ann")
    steps, told = re.compile(r"Type (next|check|play|bet|call|draw|enough)\.$", re.M), 0
    while "Now for a real game." not in ann.out:
        eventually(lambda told=told: steps.search(ann.out, told), lambda: ann.out)
        step = steps.search(ann.out, told)
        ann.type("bet 5" if step[1] == "bet" else step[1])
        told = step.end()
        if step[1] != "next":
            ann.type("hurry")
    ann.type("next")
    ann.expect("Seated: you, Ada, Boris and Cleo")
    ann.type("new game")
    ann.expect("Hands: 15")
