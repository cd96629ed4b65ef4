"""Measured matches between bots: direct for `fifteen.match`, and hosted for `fifteen arena`."""
