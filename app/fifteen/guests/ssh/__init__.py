"""Guests who come by `ssh`. Start with `lobby.py`."""
