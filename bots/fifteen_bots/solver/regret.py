"""The arithmetic of regret that betting and drawing share."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]

TINY = 1e-18  # the least regret, so that a player with no regrets picks evenly
NOISE = 0.004  # an average chance below this is left over from the first iterations
REGRET_POWER = 1.5  # alpha in discounted regret minimisation: a higher one keeps more old regret
AVERAGE_POWER = 4  # gamma there: a higher one gives late iterations more weight in the average


def add_regret(regrets: Array, gains: Array, iteration: int) -> None:
    """Add an iteration's gains to the regrets, in place.

    Early iterations were played badly, so old regret fades, and none is kept below zero.
    """
    age = (iteration - 1) ** REGRET_POWER
    regrets *= age / (age + 1)
    regrets += gains
    np.maximum(regrets, TINY, out=regrets)


def add_to_average(played: Array, flow: Array, iteration: int) -> None:
    """Add an iteration's plan to the average, in which later ones count for much more."""
    played += flow * float(iteration**AVERAGE_POWER)


def normalised(weights: Array, axis: int) -> Array:
    """Scale weights so that they add up to 1 along an axis."""
    return np.asarray(weights / weights.sum(axis, keepdims=True))


def without_noise(chances: Array) -> Array:
    """Set the chances below `NOISE` to zero. They then need scaling up again."""
    return np.where(chances < NOISE, np.float32(0), chances)
