"""The set-up for another game at the same table. Nobody leaves their seat for it."""

from datetime import datetime
from functools import partial

from fifteen_client.text.words import counted
from fifteen_client.ui.form import AS_BEFORE, BOTS, GAME_FIELDS, LEVEL, Field, Form
from fifteen_client.ui.presenter import Console, Presenter
from fifteen_client.ui.questions import Choice, Entry, Misunderstood, Option, no, numbered
from fifteen_protocol import SEATS, limits
from fifteen_protocol.cards import VALUE_TABLES
from fifteen_protocol.messages import Rules, TableState
from fifteen_protocol.requests import NewGame


class NewGameSetUp:
    """It keeps what has been chosen, so that a question which is closed loses nothing."""

    def __init__(self, presenter: Presenter, console: Console) -> None:
        self._presenter, self._console, self._situation = presenter, console, presenter.situation
        self._texts_now: dict[str, str] = {}
        self._form = Form(GAME_FIELDS, {})

    def ask(self) -> None:
        table, welcome = self._situation.table, self._situation.welcome
        if table is None or welcome is None:
            return
        if (texts := _texts_for(table, welcome.rules)) != self._texts_now:
            self._texts_now = texts
            self._form = Form(GAME_FIELDS, texts, is_solo=self._situation.role == "solo")
        start = Option("y", "yes, begin", self._begin, also=("yes", "begin", "start", "да"))
        settings = [
            Option(field.key, field.label, partial(self._change, field), self._shown(field))
            for field in GAME_FIELDS
        ]
        if table.stage == "over":
            self._console.ask(Choice("A new game?", [start, *settings, no()], marks_first=True))
        else:
            when = "now" if table.phase == "waiting" else "after this hand"
            self._console.ask(Choice(f"Begin a new game {when}?", [start, *settings, no()]))

    def _shown(self, field: Field) -> str:
        chosen = self._form.choices(only=[field])
        if chosen.until:
            return f"until {chosen.until:%H:%M}"
        return counted(chosen.minutes, "minute") if chosen.minutes else self._form.shown(field)

    def _change(self, field: Field) -> None:
        if field.options:
            options = [
                Option("", name, partial(self._take, field, name), note)
                for name, note in field.options.items()
            ]
            self._console.ask(Choice(field.label, numbered(options)))
        else:
            self._console.ask(Entry(field.hint or field.label, partial(self._take, field)))

    def _take(self, field: Field, text: str) -> None:
        before = self._form.text(field)
        self._form.set(field, text if text.strip() else before)
        if problem := self._form.problem(field):
            self._form.set(field, before)
            if self._situation.voice.spoken:  # the full screen keeps a refused field open itself
                self._console.warn(problem)
                self._change(field)
                return
            raise Misunderstood(problem)
        self.ask()

    def _begin(self) -> None:
        form = self._form
        if field := form.first_problem():
            self._console.warn(form.problem(field) or "")
            self._change(field)
            return
        chosen = form.choices()
        # Naming bots replaces those at the table, so it is done only for a change.
        new_bots = any(form.text(field) != self._texts_now[field.name] for field in (BOTS, LEVEL))
        wait = chosen.until.timestamp() - datetime.now().timestamp() if chosen.until else None
        self._presenter.send(
            NewGame(
                style=chosen.style,
                chips=chosen.chips,
                ante=chosen.ante,
                values=chosen.values,
                bots=chosen.bots if new_bots else None,
                bot_level=chosen.bot_level,
                turn_time=chosen.turn_time,
                minutes=chosen.minutes,
                last_hand_in=wait,
                rebuy=False if self._situation.role == "solo" else None,
            )
        )
        self._texts_now = {}


def _texts_for(table: TableState, rules: Rules) -> dict[str, str]:
    values = (name for name, points in VALUE_TABLES.items() if points == rules.values)
    bots, clock = sum(seat.bot for seat in table.seats), rules.turn_time
    # A tournament's ante has risen from the one that it began with.
    has_known_ante = table.rise is None and rules.ante <= rules.chips
    if clock is None or clock >= limits.SHORTEST_TURN:
        clock_text = f"{clock:g}" if clock else "off"
    else:
        clock_text = AS_BEFORE
    return {
        "style": rules.style,
        "bots": str(min(bots, SEATS - 1)),
        "level": AS_BEFORE,
        "chips": str(rules.chips),
        "ante": str(rules.ante) if has_known_ante else AS_BEFORE,
        "values": next(values, AS_BEFORE),
        "clock": clock_text,
        "length": AS_BEFORE,
    }
