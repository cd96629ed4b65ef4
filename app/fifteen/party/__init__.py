"""`fifteen party`: this computer is the table, and has no seat.

run.py        starts the party, and stops it
resuming.py   asks whether to resume an unfinished game
choices.py    remembers the style and the length for the next party
browser.py    opens the room's screen
terminal.py   shows how to join, and asks about claims
keyboard.py   reads what is typed there, and display.py prints there
answers.py    the words that can be typed there
"""
