"""Times `fifteen history` and `fifteen league` on many hands. Not for Windows.

Usage: make bench PARTS=history
docs/PERFORMANCE.md explains the figures.
"""

import os
import resource
import statistics
import subprocess
import tempfile
from contextlib import closing
from copy import deepcopy
from pathlib import Path
from random import Random

from msgspec import Raw
from msgspec.json import encode
from msgspec.structs import replace

from fifteen.history.record import file
from fifteen.history.record.file import Piece, Visit
from fifteen.home import record_in
from fifteen_protocol.private_files import make_private_folder
from fifteen_protocol.rules.inputs import Decision
from fifteen_protocol.rules.moves import legal_moves
from fifteen_protocol.settings import GameSettings
from fifteen_server.dealer.plain import deal_plainly
from fifteen_server.game.game import Game
from fifteen_server.game.ledger import Ledger
from fifteen_server.game.player import Player
from fifteen_server.settings import HostOptions
from fifteen_server.storage import savefile
from tests.support.processes import FIFTEEN

HANDS = 10_000
AN_EVENING = 50  # hands
SETTINGS = HostOptions(GameSettings(chips=1_000_000, ante=2), players=4)
COMMANDS = "--version", "history", "history 1", "history 1 7", "history --json", "league"


def play(hands):
    """Four who stay in to the showdown, which makes a long story of every hand."""
    random, records = Random(0), []
    game = Game(Ledger("main"), SETTINGS, random.choice)
    for name in ("Ann", "Bob", "Chen", "Zoë"):
        game.seating.admit(Player(name), watch=False)
    game.proceed(0)
    while len(records) < hands:
        deal_plainly(game, random.choice)
        if game.mover:
            legal = {offer.action: offer for offer in legal_moves(game.hand)}
            wish = random.choice(["draw", "enough"])
            action = next(a for a in ("check", "call", "play", wish, "bet") if a in legal)
            game.take(Decision(action, legal[action].min))
        else:
            records.append(encode(game.last_record.events))
            ledger = deepcopy(game.ledger)
            game.clear_result()
            game.proceed(0)
        game.take_news()
    return ledger, records


def save_hosted(home, number, began, ledger, records):
    make_private_folder(home / "games")
    savefile.create(path := home / f"games/hosted-{number:05}.db")
    with closing(savefile.open_for_writing(path)) as database, database:
        database.execute("INSERT INTO games VALUES (1, ?, 1, ?)", [began, encode(ledger)])
        database.executemany("INSERT INTO hands VALUES (1, ?, ?)", enumerate(records, 1))


def save_joined(home, number, began, ledger, records):
    key, count = str(number), len(records)
    rules = SETTINGS.settings.rules()
    visit = Visit(key, "guest", "", ledger.id, "main", "Ann", "", rules, began, began, 1)
    visit = replace(visit, last_hand=count, hands_played=count, standings=ledger.standings())
    pieces = [Piece(key, hand, Raw(events), {1: "2c"}) for hand, events in enumerate(records, 1)]
    file.write(record_in(home), [visit, *pieces])


def seconds_for(command, home):
    """Of CPU, which a busy machine does not stretch. The files are in the system's cache."""
    before, env = _children_cpu(), os.environ | {"FIFTEEN_HOME": str(home)}
    subprocess.run([*FIFTEEN, *command.split()], env=env, stdout=subprocess.DEVNULL, check=True)
    return _children_cpu() - before


def _children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(save, games, ledger, records):
    with tempfile.TemporaryDirectory() as folder:
        for number in range(1, games + 1):
            each = replace(ledger, id=str(number), hand_number=len(records))
            save(Path(folder), number, 1.7e9 + 86_400 * number, each, records)
        return [statistics.median(seconds_for(c, folder) for _ in range(3)) for c in COMMANDS]


def history():
    ledger, records = play(1000)  # used over and over: reading a hand does not check its number
    print(f"{'Seconds':32}" + "".join(f"{command:>16}" for command in COMMANDS))
    for kind, save in (("hosted", save_hosted), ("joined", save_joined)):
        for games in (1, HANDS // AN_EVENING):
            hands = (records * (HANDS // len(records)))[: HANDS // games]
            figures = "".join(f"{s:16.2f}" for s in measure(save, games, ledger, hands))
            print(f"{f'{HANDS:,} hands, {games} {kind}':32}{figures}", flush=True)
