"""The `fifteen` command, and `fifteen.match` for the authors of bots: see docs/PYTHON.md."""

TYPE_CHECKING = False  # importing `typing` would slow the start of every command

if TYPE_CHECKING:
    from fifteen.authors.direct_match import match as match
else:

    def __getattr__(name):
        """Loads the game only for a program that asks for `match`."""
        if name != "match":
            raise AttributeError(f"module 'fifteen' has no attribute {name!r}")
        from fifteen.authors.direct_match import match

        return match
