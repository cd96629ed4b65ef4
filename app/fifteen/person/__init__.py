"""The person at this terminal: printing for them, asking their name, and seating them."""
