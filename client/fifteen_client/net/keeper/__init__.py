"""A client's part in the sealed deal, which docs/DEAL.md describes.

runner.py      runs the keeper between a session and the host
read_ahead.py  lets the runner receive while the program is busy
keeper.py      follows the deal's log, takes this player's steps, and reads their card
checks.py      compares the table that the host shows with the log
memory.py      what the keeper saves, so that it can rejoin in the middle of a hand
notices.py     what a person is told about the deal, short of cheating
"""
