"""The screens before a game: the start screen with its set-up, and the question of a name."""
