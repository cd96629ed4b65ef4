"""What a person saw of each game, kept on their own computer: see docs/SAVED-GAMES.md."""
