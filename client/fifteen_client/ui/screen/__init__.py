"""The full-screen client.

terminal.py runs one screen at a time: one from start/, or the one in game/. Every screen draws
itself as rows (rows.py), and is given keys by name (keyboard.py).
"""
