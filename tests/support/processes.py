"""The real command as real processes: headless, through pipes, or in a pseudo-terminal."""

import os
import re
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress

import pytest

from tests.support.room import Inbox, agreeable, frame

FIFTEEN = [sys.executable, "-m", "fifteen"]
PATIENCE = 30

# A shell's background job ignores Ctrl-C, and so would each command that the tests start.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


def eventually(condition, explain=lambda: "", patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited in vain:\n{explain()}"
        time.sleep(0.02)
    return value


class Program:
    """A process whose stdout and stderr are collected as they come."""

    def __init__(self, command, env):
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, env=env, stdin=pipe, stdout=pipe, stderr=pipe)
        self._lines = {self.process.stdout: [], self.process.stderr: []}
        self._readers = [threading.Thread(target=self._collect, args=[s]) for s in self._lines]
        for reader in self._readers:
            reader.start()
        self._seen = 0

    def _collect(self, stream):
        with stream:
            for line in stream:
                self._lines[stream].append(line.decode().replace("\r\n", "\n"))

    out = property(lambda self: "".join(self._lines[self.process.stdout]))
    err = property(lambda self: "".join(self._lines[self.process.stderr]))

    def expect(self, pattern, patience=PATIENCE):
        """Wait for this in the output that no earlier `expect` has passed."""
        search = re.compile(pattern).search
        found = eventually(
            lambda: search(self.out, self._seen), lambda: self.out + self.err, patience
        )
        self._seen = found.end()
        return found

    def type(self, line):
        self.process.stdin.write(f"{line}\n".encode())
        self.process.stdin.flush()

    def wait(self, patience=PATIENCE):
        status = self.process.wait(patience)
        for reader in self._readers:
            reader.join()
        return status

    def kill(self):
        self.process.kill()
        self.wait()
        with suppress(OSError):
            self.process.stdin.close()


class Screen:
    """The command in a pseudo-terminal, read through a terminal emulator."""

    def __init__(self, command, env, columns, rows):
        if sys.platform == "win32":
            pytest.skip("needs a pseudo-terminal")
        import pexpect
        import pyte

        self.child = pexpect.spawn(command[0], command[1:], env=env, dimensions=(rows, columns))
        self.child.delaybeforesend = None
        self.emulator = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self.emulator)
        self._lock = threading.Lock()
        self.raw = b""
        self._text = None  # kept until the screen changes, since tests poll it
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        with suppress(OSError):
            while data := os.read(self.child.child_fd, 65536):
                with self._lock:
                    self.raw += data
                    self._stream.feed(data)
                    self._text = None

    @property
    def text(self):
        with self._lock:
            if self._text is None:
                columns = range(self.emulator.columns)
                rows = (self.emulator.buffer[y] for y in range(self.emulator.lines))
                self._text = "\n".join("".join(r[x].data for x in columns).rstrip() for r in rows)
            return self._text

    def expect(self, pattern, patience=PATIENCE):
        return eventually(lambda: re.search(pattern, self.text), lambda: self.text, patience)

    def press(self, keys):
        self.child.send(keys)

    def move(self, keys):
        time.sleep(0.35)  # the screen ignores a move that comes with its question
        self.press(keys)

    def choose(self, keys):
        """One at a time, as someone who reads each question."""
        for key in keys:
            self.move(key)

    def give(self, line):
        """A key or a line, and then Enter, as a table with other people needs."""
        self.move(f"{line}\r")

    def enter(self):
        time.sleep(1.1)  # the screen ignores an Enter that closely follows a key that has acted
        self.press("\r")

    def resize(self, columns, rows):
        with self._lock:
            self.emulator.resize(rows, columns)
            self._text = None
        self.child.setwinsize(rows, columns)

    def wait(self):
        eventually(lambda: not self.child.isalive(), lambda: self.text)
        self._reader.join(PATIENCE)
        return self.child.exitstatus

    @property
    def is_restored(self):
        left_full_screen = self.raw.rfind(b"\x1b[?1049l") > self.raw.rfind(b"\x1b[?1049h") >= 0
        shows_cursor = self.raw.rfind(b"\x1b[?25h") > self.raw.rfind(b"\x1b[?25l")
        return left_full_screen and shows_cursor and self.child.getecho()

    def kill(self):
        if self.child.isalive():
            self.child.kill(signal.SIGKILL)
        self.wait()
        self.child.close()


class Caller(Inbox):
    """The smallest client, on a blocking plain TCP socket."""

    def __init__(self, port, name, **hello):
        super().__init__()
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.send("hello", protocol=1, name=name, **hello)
        self.until(lambda: self.all("state") or self.closed)

    def send(self, kind, **fields):
        self.socket.sendall(frame({"type": kind, **fields}))

    def until(self, condition):
        while not condition():
            assert not self.closed, self.messages[-1:]
            data = self.socket.recv(65536)
            self.closed = not data
            self.feed(data)

    def agree(self):
        turn, states = self.turn, len(self.messages)
        self.send("act", turn=turn["id"], **agreeable(turn))
        self.until(lambda: len(self.messages) > states and self.turn != turn)

    def play_until(self, condition):
        while not condition():
            self.until(lambda: self.is_asked or condition())
            if not condition():
                self.agree()


class Computer(ExitStack):
    """One user's computer: its own home folder and, with `namespace`, its own network."""

    def __init__(self, home, namespace=None):
        super().__init__()
        self.home = home
        self.prefix = ["ip", "netns", "exec", namespace] if namespace else []
        self.env = os.environ | {"FIFTEEN_HOME": str(home), "TERM": "xterm-256color"}
        for name in ("COLUMNS", "LINES"):  # which would override a terminal's own size
            self.env.pop(name, None)
        self.env |= {"FIFTEEN_NO_DISCOVERY": "" if namespace else "1", "PYTHONUTF8": "1"}
        # Nothing may keep the real computer awake, or open its browser.
        self.env |= {"WAKEPY_FAKE_SUCCESS": "1", "BROWSER": "true"}

    def spawn(self, *command, **env):
        program = Program([*self.prefix, *map(str, command)], self.env | env)
        self.callback(program.kill)
        return program

    def start(self, *arguments, **env):
        return self.spawn(*FIFTEEN, *arguments, **env)

    def run(self, *arguments, **env):
        program = self.start(*arguments, **env)
        program.process.stdin.close()
        program.status = program.wait(120)
        return program

    def screen(self, *arguments, size=(80, 24), command=FIFTEEN, is_first_time=False, **env):
        if not is_first_time and not (self.home / "name.txt").exists():
            self.home.mkdir(parents=True, exist_ok=True)
            (self.home / "name.txt").write_text("Player")  # or it would be asked for
        screen = Screen([*self.prefix, *command, *map(str, arguments)], self.env | env, *size)
        self.callback(screen.kill)
        return screen

    def host(self, *options, port=0, **env):
        """Headless and quick. It binds loopback, unless it has a network of its own."""
        bind = [] if self.prefix else ["--bind", "127.0.0.1"]
        host = self.start("host", "--headless", *bind, "--port", port, "--pace", 0, *options, **env)
        listening = host.expect(r"\Alistening on (\S+:(\d+))\n")
        host.address, host.port = listening[1], int(listening[2])
        return host

    def call(self, host, name, **hello):
        caller = Caller(host.port, name, **hello)
        self.callback(caller.socket.close)
        return caller


def agree_on_screen(screen):
    """If it is this screen's turn, stay in for the least. Returns whether it was."""
    prompt = re.search(r"▶ Your turn.*", screen.text)
    keys = {"[K]": "k", "[C]": "c", "[P]": "p", "[E]": "e", "[B]": "b"}
    if not prompt or not (key := next((keys[hint] for hint in keys if hint in prompt[0]), None)):
        return False
    screen.give(re.search(r"\[B\] \w+ (\d+)", prompt[0])[1] if key == "b" else key)
    time.sleep(0.3)  # for the host to answer
    if "Go all-in" in screen.text:
        screen.give("y")
    return True


def agree_in_plain(program):
    """Answer the latest prompt, if there is a new one."""
    prompts = re.findall(r"Your turn.*Type (.*)|(Go all-in)", program.out)
    if len(prompts) > getattr(program, "answered", 0):
        program.answered = len(prompts)
        offers, all_in = prompts[-1]
        words = (word for word in ("check", "call", "play", "enough") if word in offers)
        with suppress(BrokenPipeError):
            program.type("yes" if all_in else next(words, "bet least"))


def play_until(condition, *players, patience=90):
    def step():
        for player in players:
            (agree_on_screen if isinstance(player, Screen) else agree_in_plain)(player)
        return condition()

    def explain():
        return "\n".join(
            p.text if isinstance(p, Screen) else p.out[-1500:] + p.err for p in players
        )

    return eventually(step, explain, patience)
