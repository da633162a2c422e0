"""Bias and variance of least-squares polynomials, for inputs uniform on [-1, 1]."""

import warnings
from collections.abc import Callable, Sequence

import numpy as np

from learnable.arguments import whole
from learnable.experiments.estimates import Estimate, average_batches

TAIL_LENGTH = 100
TEST_POINTS = 8  # for each fit, one drawn from each of as many equal parts of [-1, 1]


class DivergenceWarning(UserWarning):
    """A few trials dominate an average, so neither it nor its standard error can be trusted."""


def bias_variance(
    target: Callable[[np.ndarray], np.ndarray],
    *,
    powers: Sequence[int],
    n: int = 2,
    trials: int = 20_000,
    seed: int = 0,
) -> dict[str, Estimate]:
    """Fit a combination of the given powers of x to n noiseless examples, again and again.

    The result holds the mean coefficient of each power (``"x^1"``), the squared ``bias``,
    the ``variance`` and their sum ``e_out``. A `DivergenceWarning` says that the variance
    looks infinite. It is a statistical test, and can be wrong.

    Parameters
    ----------
    target
        The function to learn, on [-1, 1].
    powers
        The powers of x that a fit may use: [0, 1] gives the lines.
    n
        The number of examples.
    trials, seed
        How many times to repeat it, and what fixes the random numbers.

    Examples
    --------
    >>> line = bias_variance(lambda x: x**2, powers=[0, 1], trials=2000)
    >>> line["bias"].agrees_with(1 / 5), line["variance"].agrees_with(1 / 3)
    (True, True)
    """
    n = whole("n", n, least=1)
    trials = whole("trials", trials, least=10 * TAIL_LENGTH)
    if not powers or min(powers) < 0 or len(set(powers)) != len(powers):
        raise ValueError(f"powers must be distinct and not negative, as in [0, 1] for a line, not {powers}")
    # The quadrature is exact for the polynomials, though not for the target.
    nodes, weights = np.polynomial.legendre.leggauss(64)
    weights = weights / 2
    f = np.vectorize(target, otypes=[float])
    basis, tests = np.power.outer(nodes, powers).T, np.random.default_rng([seed, 1])
    names, width = [f"x^{power}" for power in powers], len(nodes) + n * len(powers)

    def fit(rng: np.random.Generator, size: int) -> np.ndarray:
        x = rng.uniform(-1, 1, size=(size, n))
        return (np.linalg.pinv(np.power.outer(x, powers)) @ f(x)[..., None])[..., 0]

    def coefficients(rng: np.random.Generator, size: int) -> dict[str, np.ndarray]:
        return dict(zip(names, fit(rng, size).T, strict=True))

    means = average_batches(coefficients, trials=trials, seed=seed, width=width)
    mean_fit = np.array([means[name].value for name in names])
    largest = np.zeros(TAIL_LENGTH)

    def errors(rng: np.random.Generator, size: int) -> dict[str, np.ndarray]:
        fits = fit(rng, size)
        largest[:] = np.sort(np.append(largest, (fits @ basis) ** 2 @ weights))[-TAIL_LENGTH:]
        variance = ((fits - mean_fit) @ basis) ** 2 @ weights
        x = 2 * (np.arange(TEST_POINTS) + tests.random((size, TEST_POINTS))) / TEST_POINTS - 1
        at_x = np.power.outer(x, powers)
        g, mean_g = (at_x @ fits[..., None])[..., 0], at_x @ mean_fit
        bias = ((g - f(x)) ** 2 - (g - mean_g) ** 2).mean(axis=1)
        return {"bias": bias, "variance": variance, "e_out": bias + variance}

    found = average_batches(errors, trials=trials, seed=seed, width=width)  # the same samples again
    if _heavy_tailed(largest):
        message = "the average does not seem to converge: rare huge fits suggest an infinite variance"
        warnings.warn(message, DivergenceWarning, stacklevel=2)
    return means | found


def _heavy_tailed(largest: np.ndarray) -> bool:
    """Does Pr[value > t] fall like t^-a with a < 1.5, by Hill's estimate? The mean is infinite if a <= 1."""
    return bool(largest[0] > 0 and np.log(largest[1:] / largest[0]).mean() > 1 / 1.5)
