"""Bytes from a terminal as keys and clicks, and text on its way to one."""

import io
import re
import signal
import threading
import time
from contextlib import contextmanager

import pytest
import trio
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.utils import get_cwidth

from fifteen_client.charset import Charset
from fifteen_client.screen.keyboard import NOT_ESCAPE, Keyboard
from fifteen_client.screen.rows import Frame, clickable
from fifteen_client.screen.terminal import ClickOutput, Terminal
from fifteen_client.view.words import Voice
from tests.support.places import ann_at, moves
from tests.support.processes import eventually


def keys_from(*reads, gap=0.15):
    keyboard, keys = Keyboard(), []
    for number, data in enumerate(reads):
        presses = []
        Vt100Parser(presses.append).feed_and_flush(data)
        for press in presses:
            keys += keyboard.read(press.key, number * gap, is_more_waiting=press is not presses[-1])
    return keys


@pytest.mark.parametrize(
    ("reads", "keys"),
    [
        (["aЯ \r\n\x7f\t\x15"], ["a", "Я", " ", "enter", "enter", "backspace", "tab", "c-u"]),
        (["\x1b", "c"], ["escape", "c"]),
        (["\x1bf"], ["alt-f"]),
        (["\x1b", "[C"], ["escape", NOT_ESCAPE, "right"]),
        (["\x1b", "O", "A"], ["escape", NOT_ESCAPE, "up"]),
        (["\x1b[1;", "5D", "k"], ["c-left", "k"]),
        (["\x1b[99;5uk"], ["k"]),
        (["\x1b", "[<0;10;", "10Mk"], ["escape", NOT_ESCAPE, "k"]),
        (["\x1b[M", " cfk"], ["k"]),
        (["\x1b]11;rgb:ffff/cccc/aaaa\x07k"], ["k"]),
        (["\x1bP>|a fine terminal\x1b\\k"], ["alt-\\", "k"]),
        (["\x1b[O", "\x1b[Ik"], ["focus-out", "focus-in", "k"]),
        (["\x1b[1", "\x03"], ["interrupt"]),
        (["\ud83e\udd8a", "\udcff"], ["🦊"]),
    ],
)
def test_keys_are_named_and_no_part_of_a_sequence_is_a_key(reads, keys):
    assert keys_from(*reads) == keys


def test_a_sequence_that_is_never_finished_takes_no_later_key():
    assert keys_from("\x1b[", "c", gap=2) == ["c"]


async def test_an_arrow_that_comes_in_two_parts_still_steps_the_bet(room):
    ann, bob = await ann_at(room, "facing 40")
    await ann.give("b")
    await ann.type(keys_from("\x1b", "[C"), gap=0.15)
    await ann.press("enter")
    assert moves(bob)[2:] == [("bet", 42)]


class Echo:
    """A screen that notes what it is given."""

    voice = Voice()

    def __init__(self, before="焼き鳥╭"):
        self.heard, self._before = [], before
        self.press = self.paste = self.heard.append

    async def run(self, redraw):
        await trio.sleep_forever()

    def click(self, key, position):
        self.heard.append(f"click {key}")

    def draw(self, width, height):
        return Frame([[], [("", self._before), *clickable([("", "7♥")], "c"), ("", " ready")]])


@contextmanager
def remote_terminal(screen, size=(20, 40), first_words=b"ready", **options):
    written = io.TextIOWrapper(io.BytesIO(), "utf-8")
    output = ClickOutput(written, lambda: Size(*size), enable_cpr=False)
    with create_pipe_input() as keys:
        thread = threading.Thread(target=Terminal(screen, remote=(keys, output), **options).run)
        thread.start()
        try:
            eventually(lambda: first_words in written.buffer.getvalue())
            yield keys, written.buffer
        finally:
            keys.close()
            thread.join()
            written.detach()  # so that a test can still read what was written


def test_two_remote_terminals_run_in_threads_and_leave_the_process_alone(capfd):
    handlers = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)]
    first, second = Echo(), Echo()
    with remote_terminal(first) as (keys, _), remote_terminal(second) as (other_keys, _):
        keys.send_text("a\x1a\x1b[200~b\rc\x1b[201~")
        other_keys.send_text("\x03")
        eventually(lambda: (first.heard, second.heard) == (["a", "c-z", "b\rc"], ["interrupt"]))
        assert handlers == [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)]
    assert capfd.readouterr() == ("", "")


def test_a_click_finds_its_target_beyond_wide_characters():
    screen = Echo()
    with remote_terminal(screen) as (keys, _):
        for column in (7, 8, 9, 10):
            keys.send_text(f"\x1b[<0;{column};2M\x1b[<0;{column};2m\x1b[<35;8;2M")
        keys.send_text("\x1b[1m\x1b[M~!!\x1b[<2;8;2M\x1b[<65;1;1M")
        eventually(lambda: "wheel-down" in screen.heard)
    assert screen.heard == ["click c", "click c", "wheel-down"]


@pytest.mark.parametrize("sign", ["🇺🇦", "👍🏽", "焼"])
def test_a_flag_or_other_emoji_takes_two_columns(sign):
    screen = Echo(before=sign)
    with remote_terminal(screen) as (keys, written):
        for column in range(1, 7):
            keys.send_text(f"\x1b[<0;{column};2M{column}")
        eventually(lambda: "6" in screen.heard)
        assert f"{sign}7♥".encode() in written.getvalue()
    assert screen.heard == ["1", "2", "click c", "3", "click c", "4", "5", "6"]


def test_a_window_that_is_too_small_takes_no_key_or_click_but_ctrl_c():
    screen = Echo()
    with remote_terminal(screen, size=(10, 30), first_words=b"Too small") as (keys, _):
        keys.send_text("c\r\x1b[<0;8;2M\x1b[I\x03")
        eventually(lambda: "interrupt" in screen.heard)
    assert screen.heard == ["focus-in", "interrupt"]


def test_the_terminal_is_asked_for_clicks_and_focus_but_not_for_movement():
    with remote_terminal(Echo()) as (_, written):
        pass
    turned_on, turned_off = (
        set(re.findall(rb"\x1b\[\?(10[01]\d)" + switch, written.getvalue()))
        for switch in (b"h", b"l")
    )
    assert turned_on == turned_off == {b"1000", b"1004", b"1006", b"1015"}


def test_ctrl_l_paints_the_whole_screen_again():
    with remote_terminal(Echo(), ascii_only=True) as (keys, written):
        time.sleep(0.05)
        keys.send_text("\x0c")
        eventually(lambda: written.getvalue().count("焼き鳥+7h".encode()) == 2)


@pytest.mark.parametrize(
    ("charset", "spelled"),
    [
        (Charset("utf-8"), "╭─ 7♥ · Zoë Даша 焼 ▶"),
        (Charset("utf-8", ascii_only=True), "+- 7h - Zoë Даша 焼 >"),
        (Charset("latin-1"), "+- 7h - Zoë Dasa ?? >"),
        (Charset("koi8-r"), "+- 7h - Zoe Даша ?? >"),
        (Charset("ascii"), "+- 7h - Zoe Dasa ?? >"),
    ],
)
def test_text_is_spelled_with_what_the_terminal_has_and_keeps_its_width(charset, spelled):
    text = "╭─ 7♥ · Zoë Даша 焼 ▶"
    assert charset.spell(text) == spelled and get_cwidth(spelled) == get_cwidth(text)


@pytest.mark.parametrize("size", [(40, 20), (160, 45)])
async def test_every_sign_on_the_table_has_a_stand_in(room, size):
    ann, _ = await ann_at(room, "drawing")
    for key in ["d", "enter", "l", "enter", "=", "enter", "m", "enter", "escape", "e", "enter"]:
        await ann.press(key)
        spelled = Charset("ascii").spell(ann.screen(*size))
        assert spelled.isascii() and spelled.count("?") == ann.screen(*size).count("?")
