"""Multiplicative weights: on experts, to keep up with the best, and on examples, to build a strong vote."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from learnable.arguments import positive, real_array, whole
from learnable.learners.geometric import best_stump
from learnable.learners.samples import Hypothesis, Sample, checked, label_of

ROUNDING = 1e-12  # an edge below this is no edge


def hedge(losses: ArrayLike, eta: float) -> np.ndarray:
    """The share of the weight that Hedge gives each expert in each round, before it sees that round's losses.

    Parameters
    ----------
    losses
        A table of numbers in [0, 1], with one row for each round and one column for each expert.
    eta
        The rate η: an expert's weight is exp(-η times its loss so far).

    Examples
    --------
    >>> hedge([(1, 0), (0, 1)], eta=math.log(3)).round(2).tolist()
    [[0.5, 0.5], [0.25, 0.75]]
    """
    from scipy.special import softmax

    table = real_array("losses", losses, axes=2)
    if table.min() < 0 or table.max() > 1:
        raise ValueError("every loss must lie between 0 and 1")
    return softmax(-float(positive("eta", eta)) * (table.cumsum(axis=0) - table), axis=1)


@dataclass(frozen=True)
class BoostingRound:
    """The examples' `weights`, and the `hypothesis` for them, with its `error` and coefficient `alpha`."""

    weights: np.ndarray
    hypothesis: Hypothesis
    error: float
    alpha: float


@dataclass(frozen=True)
class Vote:
    """A hypothesis that follows the weighted vote of its `rounds`. A tie gives 1."""

    rounds: tuple[BoostingRound, ...]

    def __call__(self, x: Any) -> int:
        return int(self.scores([x])[-1, 0] >= 0)

    def scores(self, points: Iterable[Any]) -> np.ndarray:
        """The vote after each round, from -1 to +1: one row for each round, and one column for each point.

        Parameters
        ----------
        points
            The inputs.

        Examples
        --------
        >>> adaboost([(1, 0), (2, 1), (3, 0)], rounds=2).scores([2]).round(3).tolist()
        [[-1.0], [0.226]]
        """
        points, alphas = list(points), np.array([[each.alpha] for each in self.rounds])
        signs = [[2 * label_of(each.hypothesis, x) - 1 for x in points] for each in self.rounds]
        return (alphas * signs).cumsum(axis=0) / alphas.cumsum(axis=0)


def adaboost(sample: Sample, rounds: int, weak: Callable[..., Hypothesis] = best_stump) -> Vote:
    """AdaBoost. It stops early if the weak learner does no better than a coin, or if it makes no mistake.

    A hypothesis with no mistake is returned alone, as a vote of one round with alpha = 1.

    Parameters
    ----------
    sample
        The examples, as pairs (x, label).
    rounds
        The most rounds to run.
    weak
        The weak learner, which is called as ``weak(sample, weights=weights)``.

    Examples
    --------
    >>> vote = adaboost([(1, 0), (2, 1), (3, 0)], rounds=3)
    >>> [round(each.error, 4) for each in vote.rounds], [vote(x) for x in (1, 2, 3)]
    ([0.3333, 0.25, 0.1667], [0, 1, 0])
    """
    from scipy.special import softmax

    examples = checked(sample, empty=False)
    lead, done = np.zeros(len(examples)), []  # for each example, the votes for its label less those against
    for _ in range(whole("rounds", rounds, least=1)):
        # A weight that fell to zero would hide a mistake.
        weights = softmax(-lead).clip(min=1e-300)
        h = weak(examples, weights=weights)
        wrong = np.array([label_of(h, x) != label for x, label in examples])
        error = float(weights[wrong].sum())
        if not wrong.any():
            return Vote((BoostingRound(weights, h, error, 1.0),))
        if error > 1 / 2 - ROUNDING:
            break
        alpha = math.log((1 - error) / error) / 2
        done.append(BoostingRound(weights, h, error, alpha))
        lead += np.where(wrong, -alpha, alpha)
    if not done:
        raise ValueError("the weak learner does no better than a coin, so there is nothing to boost")
    return Vote(tuple(done))
