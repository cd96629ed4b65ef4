"""Guests who come by `ssh`. Each is the ordinary client, run on the host's computer.

`door.py` runs in the host's process. All the rest runs in one other process, which the first guest
starts, so that drawing their screens never holds up a table.
"""
