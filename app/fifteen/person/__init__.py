"""The person at this terminal: their start screen, their seat, and printing for them."""
