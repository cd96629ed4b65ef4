"""A client's part in the sealed deal, which docs/DEAL.md describes.

runner.py      runs the keeper between a session and the host
read_ahead.py  lets the runner receive while the program is busy
keeper.py      gathers records and entries, and has each state judged
hand.py        replays each hand, and holds it to what this player has seen and sent
deal.py        verifies the deal's log, and decides whether this player takes a step in it
checks.py      compares a state, and a log, with the replay
memory.py      what the keeper saves, so that it can rejoin in the middle of a hand
notices.py     what a person is told about the deal, when the session goes on

In comments, "I" is this keeper's player.
"""
