"""What each command does. Anything costly or hard to undo asks once more."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import cast, get_args

from fifteen_client.text.words import Line, counted, listing
from fifteen_client.ui import commands, pages
from fifteen_client.ui.commands import Command
from fifteen_client.ui.parser import Misunderstood, parse_amount, valid_name
from fifteen_client.ui.presenter import Console, Presenter
from fifteen_client.ui.questions import Choice, Entry, Option, confirm, pick
from fifteen_protocol import limits, requests
from fifteen_protocol.fields import Action, Level
from fifteen_protocol.messages import Tables
from fifteen_protocol.text import excerpt, name_key, tidy

_PLAIN_REQUESTS: dict[Command, requests.Request] = {
    commands.STANDINGS: requests.GetStandings(),
    commands.SIT: requests.Sit(),
    commands.SIT_OUT: requests.SitOut(),
    commands.STAND_UP: requests.Stand(),
    commands.REBUY: requests.Rebuy(),
    commands.START: requests.Start(),
    commands.PAUSE: requests.Pause(),
    commands.RESUME: requests.Resume(),
}


class Actions:
    """Its methods, and the answers to its questions, may raise Misunderstood."""

    def __init__(self, presenter: Presenter, console: Console) -> None:
        self._presenter, self._console, self._situation = presenter, console, presenter.situation
        self._tables: Tables | None = None
        self._wanted_table = ""

    def do(self, command: Command, text: str = "") -> None:
        presenter, console, situation = self._presenter, self._console, self._situation
        table, welcome = situation.table, situation.welcome
        if not commands.is_possible(command, situation):
            raise Misunderstood("That is no longer possible.")
        match command:
            case commands.QUIT:
                self._quit()
            case commands.TABLES:
                self._list_tables(text)
            case _ if table is None or welcome is None:
                pass
            case commands.HELP:
                console.show(pages.rules_page(welcome.rules))
            case commands.STATE:
                console.show(pages.state_page(situation, presenter.directions()))
            case commands.RESULT:
                console.show(pages.result_page(situation))
            case commands.STANDINGS if presenter.final_page:
                console.show(presenter.final_page)
            case commands.HIDE:
                situation.hidden = not situation.hidden
            case commands.MENU:
                console.ask(self._menu())
            case commands.HINT:
                self._hint()
            case _ if situation.trouble:
                raise Misunderstood("That was not sent: wait until the host is back.")
            case _ if command in commands.MOVES:
                self._move(command, text)
            case _ if command in _PLAIN_REQUESTS:
                presenter.send(_PLAIN_REQUESTS[command])
            case commands.CHAT if text:
                self._say(text)
            case commands.CHAT:
                console.ask(Entry("Say", self._say))
            case _:
                self._order(command, text)

    def offer_tables(self, tables: Tables) -> None:
        self._tables = tables
        wanted, self._wanted_table = self._wanted_table, ""
        if wanted:
            self._go_to_table(wanted)
            return
        options: dict[str, Callable[[], None]] = {
            f"{table.name}: {listing(table.players)}": partial(self._go_to_table, table.name)
            for table in tables.tables[:30]
        }
        options["another, by name"] = lambda: self._console.ask(Entry("Table", self._go_to_table))
        self._console.ask(pick("Which table?", options))

    def _move(self, command: Command, text: str) -> None:
        situation, turn = self._situation, self._situation.my_turn_id
        me, call = situation.me, situation.legal.get("call")
        assert me is not None
        if command is commands.BET and not text:
            self._console.ask(Entry("Raise to" if call else "Bet", self._bet, turn))
        elif command is commands.BET or (command is commands.ALL_IN and "bet" in situation.legal):
            self._bet(text or "all")
        elif call and command in (commands.CALL, commands.ALL_IN):
            if text not in ("", str(call.cost)):
                raise Misunderstood(f'A call costs {call.cost}: type "call", or bet an amount.')
            self._act("call", None, all_in=call.cost == me.chips)
        else:
            self._act(cast(Action, command.word), None, all_in=False)

    def _bet(self, text: str) -> None:
        amount = parse_amount(text, self._situation)
        self._act("bet", amount, all_in=amount == self._situation.bet_range()[1])

    def _act(self, action: Action, amount: int | None, *, all_in: bool) -> None:
        situation, turn = self._situation, self._situation.my_turn_id
        assert turn is not None and situation.me is not None

        def send() -> None:
            situation.answered = turn
            self._presenter.send(requests.Act(turn, action, amount))

        if all_in:
            chips = counted(situation.me.chips, "chip")
            self._console.ask(confirm(f"Go all-in with your last {chips}?", send, turn))
        else:
            send()

    def _hint(self) -> None:
        from fifteen_client.bots import hint  # not needed for the first screen

        if view := self._situation.view():
            try:
                advice = hint(view)
            except Exception:  # a foreign host can describe a table that no rules allow
                raise Misunderstood("There is no hint for a table like this one.") from None
            self._console.tell(Line(f"Hint. {advice}", "chat"))

    def _say(self, text: str) -> None:
        if len(text := tidy(text)) > limits.CHAT_LENGTH:
            raise Misunderstood(f"Chat takes {limits.CHAT_LENGTH} characters, not {len(text)}.")
        if self._situation.trouble:
            raise Misunderstood("That was not sent: wait until the host is back.")
        if text:
            self._presenter.send(requests.Say(text))

    def _menu(self) -> Choice:
        options = []
        for command in commands.available(self._situation):
            if command not in (*commands.MOVES, commands.MENU):
                words = commands.label(command, self._situation), commands.EXPLANATIONS.get(command)
                label = ": ".join(filter(None, words))
                options.append(Option(command.key, label, partial(self.do, command)))
        return Choice("What would you like to do?", options)

    def _order(self, command: Command, text: str) -> None:
        table, me, send = self._situation.table, self._situation.voice.me, self._presenter.send
        assert table is not None
        seats = [seat for seat in table.seats if seat.name != me]
        spectators = [spectator.name for spectator in table.spectators if spectator.name != me]
        match command:
            case commands.ADD_BOT if text:
                self._choose("", get_args(Level), text, self._add_bot)
            case commands.ADD_BOT:
                send(requests.AddBot())
            case commands.REMOVE_BOT:
                bots = [seat.name for seat in seats if seat.bot]
                self._choose("Remove which bot?", bots, text, lambda n: send(requests.Kick(n)))
            case commands.KICK:

                def kick(name: str) -> None:
                    self._confirm(f"Remove {name} from the game?", requests.Kick(name))

                self._choose("Kick whom?", [seat.name for seat in seats] + spectators, text, kick)
            case commands.SKIP if table.turn:
                send(requests.Skip(table.turn.id))
            case commands.HAND_OVER:
                heirs = spectators + [s.name for s in seats if s.connected and not s.bot]
                absent = [seat.name for seat in seats if not seat.connected]
                name, _, to = text.partition(" to ")
                self._choose(
                    "Hand over whose seat?", absent, name, partial(self._hand_over, heirs, to)
                )
            case commands.LAST_HAND:
                when = "now" if table.phase == "waiting" else "after this hand"
                self._confirm(f"End the game {when}?", requests.LastHand())
            case commands.NEW_GAME if table.stage == "over":
                send(requests.NewGame())
            case commands.NEW_GAME:
                self._confirm("End this game and start a new one?", requests.NewGame())

    def _hand_over(self, heirs: list[str], typed: str, name: str) -> None:
        def give(heir: str) -> None:
            self._confirm(f"Give {name}'s seat and chips to {heir}?", requests.HandOver(name, heir))

        likeliest_first = sorted(heirs, key=lambda heir: not heir.startswith(name))
        self._choose(f"Who is {name} on the new computer?", likeliest_first, typed, give)

    def _add_bot(self, level: str) -> None:
        self._presenter.send(requests.AddBot(cast(Level, level)))

    def _confirm(self, question: str, request: requests.Request) -> None:
        self._console.ask(confirm(question, partial(self._presenter.send, request)))

    def _choose(
        self, question: str, names: Iterable[str], typed: str, act: Callable[[str], None]
    ) -> None:
        """Act on the name that was typed, or else ask for one."""
        by_key = {name_key(name): name for name in names}
        if not by_key:
            raise Misunderstood("There is nobody to choose: they must join first.")
        if not typed:
            self._console.ask(pick(question, {n: partial(act, n) for n in by_key.values()}))
        elif name_key(typed) in by_key:
            act(by_key[name_key(typed)])
        else:
            raise Misunderstood(f'Say {listing(by_key.values(), "or")}, not "{excerpt(typed)}".')

    def _list_tables(self, wanted: str) -> None:
        self._wanted_table = wanted
        if self._situation.welcome:
            self._presenter.send(requests.GetTables())
        elif self._tables:
            self.offer_tables(self._tables)

    def _go_to_table(self, name: str) -> None:
        tables, welcome = self._tables, self._situation.welcome
        assert tables is not None
        name = valid_name(name, "A table's name")
        if welcome and name_key(name) == name_key(welcome.table):
            raise Misunderstood("You are at that table already.")
        is_open = any(name_key(table.name) == name_key(name) for table in tables.tables)
        if not is_open and len(tables.tables) >= tables.limit:
            raise Misunderstood(f"No table is called {name}, and the host has room for no more.")
        self._presenter.move_to(name)

    def _quit(self) -> None:
        situation, table, me = self._situation, self._situation.table, self._situation.me
        company = situation.welcome and situation.welcome.tables > 1
        if table:
            people = [seat.name for seat in table.seats if seat.connected and not seat.bot]
            people += [spectator.name for spectator in table.spectators]
            company = company or any(name != situation.voice.me for name in people)
        in_hand = table and table.phase != "result" and me and me.status == "playing"
        if situation.role == "host" and company:
            question = "Quitting stops the game for everyone. Quit?"
        elif situation.role == "guest" and in_hand and me and me.stake and not situation.trouble:
            question = f"Leave this hand, with {me.stake} of your chips in the pot?"
        else:
            self._presenter.quit()
            return
        self._console.ask(confirm(question, self._presenter.quit))
