"""The sealed deal: cards that nobody can see or choose, the host included. See docs/DEAL.md.

Each card is a point on a curve. To *lock* a point is to multiply it by a secret key, and to unlock
it is to divide. Locks come off in any order, and a locked card looks like noise.

    group      the arithmetic
    proofs     "I know secrets that make these equations true", without telling the secrets
    shuffle    one keeper locks and shuffles the deck, and proves that it is the same deck
    unlock     one keeper takes its lock off some cards, and proves that it is the same lock
    log        whose step is due, and what the steps so far have dealt

It is all pure, and the host and every client run the same code on the same log.
"""

# The values of `deck` with which a hello asks to be a keeper, and a welcome grants it.
LOG_ONLY = 1
REPLAYING = 2  # the keeper is sent each hand's record too
