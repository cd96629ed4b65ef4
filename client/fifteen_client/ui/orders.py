"""What the owner's commands ask, and then send."""

import re
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import cast, get_args

from fifteen_client.ui import commands
from fifteen_client.ui.commands import Command
from fifteen_client.ui.new_game import NewGameSetUp
from fifteen_client.ui.presenter import Console, Presenter
from fifteen_client.ui.questions import (
    Choice,
    Entry,
    Misunderstood,
    Option,
    confirm,
    named,
    numbered,
    pick,
)
from fifteen_client.ui.typed import parse_duration, parse_setting
from fifteen_protocol import limits, requests
from fifteen_protocol.fields import Level
from fifteen_protocol.messages import Rules, TableState
from fifteen_protocol.settings import adjust_request

_PACES = {"slow": 2.0, "normal": 1.0, "fast": 0.5, "very fast": 0.25, "instant": 0.0}
_CLOCKS = {"15 seconds": 15, "30 seconds": 30, "1 minute": 60, "2 minutes": 120, "no clock": 0}
_FINISHES = {"in 15 minutes": 15, "in 30 minutes": 30, "in 1 hour": 60, "never": 0}


class Orders:
    """Text typed after a command answers its question in advance."""

    def __init__(self, presenter: Presenter, console: Console) -> None:
        self._presenter, self._console, self._situation = presenter, console, presenter.situation
        self._new_game = NewGameSetUp(presenter, console)

    def give(self, command: Command, text: str, table: TableState) -> None:
        me, send = self._situation.voice.me, self._presenter.send
        seats = [seat for seat in table.seats if seat.name != me]
        spectators = [spectator.name for spectator in table.spectators if spectator.name != me]
        when = "now" if table.phase == "waiting" else "after this hand"
        match command:
            case _ if command in commands.SETTINGS and self._situation.welcome:
                self._adjust(command, text, self._situation.welcome.rules)
            case commands.ADD_BOT:
                self._add_bot(text)
            case commands.REMOVE_BOT:
                bots = [seat.name for seat in seats if seat.bot]
                self._choose("Remove which bot?", bots, text, lambda n: send(requests.Kick(n)))
            case commands.KICK:
                self._choose("Kick whom?", [s.name for s in seats] + spectators, text, self._kick)
            case commands.LET_BACK:
                question = "Let whom back?"
                self._choose(question, table.barred, text, lambda n: send(requests.LetBack(n)))
            case commands.SKIP if table.turn:
                send(requests.Skip(table.turn.id))
            case commands.HAND_OVER:
                heirs = spectators + [s.name for s in seats if s.connected and not s.bot]
                absent = [seat.name for seat in seats if not seat.connected]
                name, _, to = text.partition(" to ")
                hand_over = partial(self._hand_over, heirs, to)
                self._choose("Hand over whose seat?", absent, name, hand_over)
            case commands.LAST_HAND:
                self._confirm(f"End the game {when}?", requests.LastHand())
            case commands.NEW_GAME if table.game:  # a host of 0.1.0 cannot change its terms
                self._new_game.ask()
            case commands.NEW_GAME if table.stage == "over":
                send(requests.NewGame())
            case commands.NEW_GAME:
                self._confirm(f"End this game {when}, and start a new one?", requests.NewGame())

    def _adjust(self, command: Command, text: str, rules: Rules) -> None:
        match command:
            case commands.SPEED if text:
                self._set_pace(text)
            case commands.SPEED:
                self._offer("How fast should the table go?", _PACES, rules.pace, self._set_pace)
            case commands.CLOCK if text:
                self._set_clock(text)
            case commands.CLOCK:
                question, now = "How long may a turn take?", rules.turn_time or 0
                self._offer(question, _CLOCKS, now, self._set_clock, "Seconds for a turn")
            case commands.HINTS if text:
                self._set_hints(text)
            case commands.HINTS:
                self._offer(
                    "Hints, for everyone?", {"on": 1, "off": 0}, rules.hints, self._set_hints
                )
            case commands.FINISH if text:
                self._set_finish(text)
            case commands.FINISH:
                question = "When should the last hand be called?"
                self._offer(question, _FINISHES, None, self._set_finish, "Minutes, or a time")

    def _offer(
        self,
        question: str,
        values: Mapping[str, float],
        current: float | None,
        submit: Callable[[str], None],
        other: str = "",
    ) -> None:
        """The usual values of a setting, and with `other` a field to type any."""
        options = [
            Option("", name, partial(submit, name), "as it is now" if value == current else "")
            for name, value in values.items()
        ]
        if other:
            options.append(Option("", "other", partial(self._console.ask, Entry(other, submit))))
        self._console.ask(Choice(question, numbered(options)))

    def _set_pace(self, text: str) -> None:
        is_number = re.match(r"[\d.]", text)
        pace = parse_duration(text, "seconds") if is_number else _PACES[named(text, [*_PACES])]
        if pace > limits.SLOWEST_PACE:
            raise Misunderstood(f"The slowest is a pause of {limits.SLOWEST_PACE} seconds.")
        self._presenter.send(requests.Adjust(pace=pace))

    def _set_clock(self, text: str) -> None:
        self._presenter.send(requests.Adjust(turn_time=parse_setting("turn_time", text)))

    def _set_hints(self, text: str) -> None:
        self._presenter.send(requests.Adjust(hints=named(text, ["on", "off"]) == "on"))

    def _set_finish(self, text: str) -> None:
        now = time.time()
        self._presenter.send(adjust_request({"minutes": parse_setting("minutes", text, now)}, now))

    def _add_bot(self, text: str) -> None:
        def add(level: str | None) -> None:
            self._presenter.send(requests.AddBot(cast(Level | None, level)))

        if text or self._situation.voice.spoken:
            add(named(text, get_args(Level)) if text else None)
            return
        question = pick("How well should it play?", get_args(Level), add)
        usual = Option(commands.ADD_BOT.key, "as the game was set up", partial(add, None))
        self._console.ask(question._replace(options=[*question.options, usual]))

    def _kick(self, name: str) -> None:
        self._confirm(f"Remove {name} from the game?", requests.Kick(name))

    def _hand_over(self, heirs: list[str], typed: str, name: str) -> None:
        def give(heir: str) -> None:
            self._confirm(f"Give {name}'s seat and chips to {heir}?", requests.HandOver(name, heir))

        likeliest_first = sorted(heirs, key=lambda heir: not heir.startswith(name))
        self._choose(f"Who is {name} on the new computer?", likeliest_first, typed, give)

    def _confirm(self, question: str, request: requests.Request) -> None:
        self._console.ask(confirm(question, partial(self._presenter.send, request)))

    def _choose(
        self, question: str, names: Sequence[str], typed: str, act: Callable[[str], None]
    ) -> None:
        if not names:
            raise Misunderstood("There is nobody to choose: they must join first.")
        if typed:
            act(named(typed, names))
        else:
            self._console.ask(pick(question, names, act))
