"""Games on disk. docs/SAVED-GAMES.md describes the files."""
