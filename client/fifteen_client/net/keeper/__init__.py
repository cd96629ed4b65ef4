"""A client's part in the sealed deal, which docs/DEAL.md describes.

runner.py      runs the keeper between a session and the host
read_ahead.py  lets the runner receive while the program is busy
keeper.py      verifies the deal's log, takes this player's steps, and reads their card
hand.py        the state machine: what an honest hand may do next, and what the keeper may unlock
turns.py       which of the player's moves count
checks.py      compares a table, and a result, with the log
memory.py      what the keeper saves, so that it can rejoin in the middle of a hand
notices.py     what a person is told about the deal, when the session goes on
"""
