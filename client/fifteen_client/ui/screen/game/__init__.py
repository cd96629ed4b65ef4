"""The screen of a game.

A key goes from game_screen.py to controls.py, which changes the Display or calls ui/actions.py.
A frame comes from layout.py, which only reads the Situation and the Display.
"""
