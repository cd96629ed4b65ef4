"""Tools for the authors of clients and bots: measured matches, the arena, and the check."""
