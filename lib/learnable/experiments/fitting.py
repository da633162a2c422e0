"""Learners on random data: noisy stumps, unions of intervals, SRM, the perceptron, separability."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from learnable import bounds, classes, growth, learners
from learnable.arguments import probability, whole
from learnable.classes.line import interval_union
from learnable.experiments.estimates import Estimate, average_trials, simulate


def noisy_stump(
    *, n: int = 20, noise: float = 0.2, ties: str = "random", trials: int = 5000, seed: int = 0
) -> dict[str, Estimate]:
    """Mean ``e_in`` and ``e_out`` of the best stump, for x uniform on [-1, 1] and noisy labels sign(x).

    Parameters
    ----------
    n
        The number of examples.
    noise
        The probability that a label is flipped.
    ties
        Which of several best stumps to take, as in `learners.best_stump`.
    trials, seed
        How many times to repeat it, and what fixes the random numbers.

    Examples
    --------
    >>> noisy_stump(trials=500)["e_in"].agrees_with(0.170)
    True
    """
    n, noise = whole("n", n, least=1), float(probability("noise", noise, ends=True))

    def trial(rng: np.random.Generator) -> dict[str, float]:
        x = rng.uniform(-1, 1, n)
        sample = list(zip(x.tolist(), ((x > 0) ^ (rng.random(n) < noise)).tolist(), strict=True))
        g = learners.best_stump(sample, ties=ties, seed=rng)
        between = min(abs(g.threshold), 1) / 2
        disagreement = between if g.above == 1 else 1 - between
        return {"e_in": float(learners.e_in(g, sample)), "e_out": bounds.noisy_error(disagreement, 1 - noise)}

    return average_trials(trial, trials=trials, seed=seed)


class NoisyIntervals:
    """Inputs uniform on [0, 1], labelled by a union of intervals, each label flipped with chance ``noise``.

    Parameters
    ----------
    intervals
        Pairs of ends (low, high), within [0, 1].
    noise
        The probability that a label is flipped.

    Examples
    --------
    >>> problem = NoisyIntervals([(0.25, 0.75)], noise=0.125)
    >>> problem.e_out(problem.target)
    0.125
    >>> problem.srm(problem.sample(400), most=4, delta=0.05).chosen
    1
    """

    def __init__(self, intervals: Sequence[tuple[float, float]], noise: float = 0) -> None:
        if not all(0 <= low <= high <= 1 for low, high in intervals):
            raise ValueError(f"each interval must be (low, high) with 0 <= low <= high <= 1, not {intervals}")
        self.target = interval_union(intervals)
        self.noise = float(probability("noise", noise, ends=True))

    def sample(self, n: int, seed: int | np.random.Generator = 0) -> list[tuple[float, int]]:
        """Draw n independent labelled examples.

        Parameters
        ----------
        n
            The number of examples.
        seed
            Fixes the random numbers.

        Examples
        --------
        >>> problem = NoisyIntervals([(0.25, 0.75)], noise=0.125)
        >>> len(problem.sample(5))
        5
        """
        inputs, chances = np.random.default_rng(seed).random((2, whole("n", n))).tolist()
        return [(x, self.target(x) ^ (u < self.noise)) for x, u in zip(inputs, chances, strict=True)]

    def e_out(self, h: classes.Hypothesis) -> float:
        """The exact true error, noise included.

        Parameters
        ----------
        h
            A union of intervals.

        Examples
        --------
        >>> problem = NoisyIntervals([(0.25, 0.75)], noise=0.125)
        >>> problem.e_out(learners.tightest_interval([(0.5, 1), (0.75, 1)]))
        0.3125
        """
        ends = {float(end) for ends in (*h.intervals, *self.target.intervals) for end in ends if 0 < end < 1}
        pieces = pairwise([0, *sorted(ends), 1])
        disagreement = math.fsum((b - a for a, b in pieces if h((a + b) / 2) != self.target((a + b) / 2)))
        return bounds.noisy_error(min(disagreement, 1), 1 - self.noise)

    def erm_errors(self, *, k: int, n: int, trials: int = 200, seed: int = 0) -> dict[str, Estimate]:
        """Mean ``e_in`` and ``e_out`` of ERM over unions of at most k intervals.

        Parameters
        ----------
        k
            The most intervals in a union.
        n
            The number of examples.
        trials, seed
            How many times to repeat it, and what fixes the random numbers.

        Examples
        --------
        >>> problem = NoisyIntervals([(0.25, 0.75)], noise=0.125)
        >>> found = problem.erm_errors(k=3, n=30, trials=50)
        >>> found["e_in"].value < 0.125 < found["e_out"].value
        True
        """

        def trial(rng: np.random.Generator) -> dict[str, float]:
            sample = self.sample(n, rng)
            g = learners.best_intervals(sample, k)
            return {"e_in": float(learners.e_in(g, sample)), "e_out": self.e_out(g)}

        return average_trials(trial, trials=trials, seed=seed)

    @staticmethod
    def srm(
        sample: learners.Sample, *, most: int, delta: float, shares: Sequence[float] | None = None
    ) -> learners.Selection:
        """SRM with Vapnik's penalty over unions of k = 1, ..., most intervals, for which d = 2k.

        Parameters
        ----------
        sample
            The examples, as pairs (x, label).
        most
            The number of intervals in the largest class.
        delta
            The probability of failure that is tolerated.
        shares
            Each class's part of `delta`; equal by default.

        Examples
        --------
        >>> problem = NoisyIntervals([(0.25, 0.75)], noise=0.125)
        >>> list(problem.srm(problem.sample(50), most=3, delta=0.05).candidates)
        [1, 2, 3]
        """
        ks = range(1, whole("most", most, least=1) + 1)
        models = {k: (partial(learners.best_intervals, k=k), bounds.vapnik(d=2 * k)) for k in ks}
        return learners.srm(sample, models, delta=delta, shares=shares)

    def srm_errors(
        self, *, most: int, n: int, delta: float, trials: int = 50, seed: int = 0
    ) -> dict[str, Estimate]:
        """Means of SRM's choice ``k``, its ``e_out`` and ``bound``, and the ``largest`` class's E_out.

        Parameters
        ----------
        most
            The number of intervals in the largest class.
        n
            The number of examples.
        delta
            The probability of failure that is tolerated.
        trials, seed
            How many times to repeat it, and what fixes the random numbers.

        Examples
        --------
        >>> problem = NoisyIntervals([(0.25, 0.75)], noise=0.125)
        >>> problem.srm_errors(most=2, n=200, delta=0.05, trials=5)["k"].value
        1.0
        """

        def trial(rng: np.random.Generator) -> dict[str, float]:
            selection = self.srm(self.sample(n, rng), most=most, delta=delta)
            return {
                "k": selection.chosen,
                "e_out": self.e_out(selection.best.hypothesis),
                "bound": selection.best.bound,
                "largest": self.e_out(selection.candidates[most].hypothesis),
            }

        return average_trials(trial, trials=trials, seed=seed)


def perceptron_runs(*, n: int, dim: int = 2, trials: int = 200, seed: int = 0) -> dict[str, Estimate]:
    """Mean number of ``updates`` and ``e_out`` of the perceptron, for inputs uniform on [-1, 1]^dim.

    Each target is the hyperplane through dim random points, and E_out is measured on fresh inputs.
    Rare samples with a tiny margin take very many updates, so that mean settles slowly.

    Parameters
    ----------
    n
        The number of examples.
    dim
        The number of coordinates of a point.
    trials, seed
        How many times to repeat it, and what fixes the random numbers.

    Examples
    --------
    >>> perceptron_runs(n=10, trials=50)["e_out"].agrees_with(0.11)
    True
    """
    n, dim = whole("n", n, least=1), whole("dim", dim, least=1)

    def trial(rng: np.random.Generator) -> dict[str, float]:
        anchors, inputs, fresh = (rng.uniform(-1, 1, (size, dim)) for size in (dim, n, 1000))
        normal = np.linalg.solve(anchors, np.ones(dim)) * rng.choice((-1, 1))
        level = anchors[0] @ normal
        sample = list(zip(inputs, inputs @ normal >= level, strict=True))
        g, updates = learners.perceptron(sample, seed=rng, most_updates=10**7)
        wrong = (fresh @ np.array(g.w, float) + float(g.b) >= 0) != (fresh @ normal >= level)
        return {"updates": updates, "e_out": wrong.mean()}

    return average_trials(trial, trials=trials, seed=seed)


def cover_fraction(*, n: int, dim: int) -> float:
    """The share of labellings of n points in general position that a plane through the origin separates.

    Parameters
    ----------
    n
        The number of points.
    dim
        The number of coordinates of a point.

    Examples
    --------
    >>> cover_fraction(n=20, dim=10)
    0.5
    """
    n = whole("n", n, least=1, most=10**6)
    return growth.sauer(whole("dim", dim, least=1) - 1)(n - 1) / 2 ** (n - 1)


def separable_fraction(*, n: int, dim: int, trials: int = 1000, seed: int = 0) -> Estimate:
    """How often n Gaussian points with random labels can be separated by a plane through the origin.

    Parameters
    ----------
    n
        The number of points.
    dim
        The number of coordinates of a point.
    trials, seed
        How many times to repeat it, and what fixes the random numbers.

    Examples
    --------
    >>> separable_fraction(n=6, dim=3, trials=200).agrees_with(0.5)
    True
    """
    from scipy.optimize import nnls

    exact, n, dim = cover_fraction(n=n, dim=dim), int(n), int(dim)

    def separable(rng: np.random.Generator) -> bool:
        # Gordan's theorem: separable exactly when no convex combination of the y_i x_i is zero.
        signed = rng.normal(size=(dim, n)) * rng.choice((-1, 1), n)
        _, distance = nnls(np.vstack([signed, np.ones(n)]), np.append(np.zeros(dim), 1), maxiter=100 * n)
        return distance > 1e-9

    return simulate(separable, trials=trials, seed=seed, exact=exact)
