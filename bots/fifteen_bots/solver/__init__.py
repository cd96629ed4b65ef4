"""Solves the rest of a hand between two players. It knows nothing of views or of seats.

    betting.py  the spot to solve, and the tree of bets that can follow it
    deck.py     what every way of drawing is worth, with a real deck
    draws.py    learns how to draw, after each way that the betting can end
    solve.py    learns how to bet, and gives the solution
    cache.py    keeps solutions for every bot in the process

The method is counterfactual regret minimisation. The two players take turns to measure how much
better each choice would have done than their plan (its regret), and plan to make each choice in
proportion to its regret so far. The average of their plans approaches an equilibrium.

A "plan" is what the literature calls a strategy. A "card" is an index into the distinct points of
the deck, lowest first. A player's "reach" is, for each card, the chance that they would have
played as they did. A comment such as [node, card] names the axes of an array.
"""

import os

# The matrices are small, so more threads would only take cores from the table and the screen.
# numpy's BLAS reads these when it is loaded.
for _setting in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_setting, "1")
