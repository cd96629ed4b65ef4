"""Where a player's chips went, worked out from their own record of a game."""
