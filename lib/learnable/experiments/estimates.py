"""Run a random trial many times and say how far the average can be trusted."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from learnable.arguments import whole
from learnable.language import tr

Trial = Callable[[np.random.Generator], Mapping[str, float]]
Batch = Callable[[np.random.Generator, int], Mapping[str, ArrayLike]]

NUMBERS_PER_BATCH = 100_000
SECONDS_BEFORE_PROGRESS = 5.0


@dataclass(frozen=True, repr=False)
class Estimate:
    """An average over trials, its standard error, and the exact value if one is known.

    >>> Estimate(0.30121, standard_error=0.0046, trials=10_000, exact=0.3)
    0.3012 ± 0.0046 (exact 0.3)
    """

    value: float
    standard_error: float
    trials: int
    exact: float | None = None

    @property
    def tolerance(self) -> float:
        """Four standard errors, but at least 10/trials: an event that rare may never have shown up."""
        return max(4 * self.standard_error, 10 / self.trials)

    def agrees_with(self, value: float) -> bool:
        """Could chance alone explain the distance from ``value``?

        Parameters
        ----------
        value
            The number to compare with.

        Examples
        --------
        >>> Estimate(0.31, standard_error=0.005, trials=10_000).agrees_with(0.3)
        True
        """
        return bool(abs(self.value - value) <= self.tolerance)

    def __float__(self) -> float:
        return self.value

    def __format__(self, spec: str) -> str:
        return f"{self.value:{spec}} ± {self.standard_error:{spec}}" if spec else repr(self)

    def __repr__(self) -> str:
        spec = "g"
        if self.standard_error > 0:  # two significant digits of the error
            spec = f".{max(0, 1 - math.floor(math.log10(self.standard_error)))}f"
        found = format(self, spec)
        return found if self.exact is None else tr("{found} (exact {x:.6g})", found=found, x=self.exact)


@dataclass
class _RunningMean:
    """Mean and squared deviations, merged batch by batch (Chan, Golub and LeVeque, 1983)."""

    count: int = 0
    mean: float = 0.0
    squares: float = 0.0

    def add(self, values: np.ndarray) -> None:
        if not np.isfinite(values).all():
            raise ValueError("a trial returned something that is not a finite number")
        shift = float(values.mean()) - self.mean
        share = values.size / (self.count + values.size)
        self.squares += float(values.var()) * values.size + shift**2 * self.count * share
        self.mean += shift * share
        self.count += values.size

    def estimate(self, exact: float | None) -> Estimate:
        variance = self.squares / (self.count - 1)
        return Estimate(self.mean, math.sqrt(variance / self.count), self.count, exact)


def average_batches(
    batch: Batch, *, trials: int, seed: int, width: int, exact: Mapping[str, float | None] | None = None
) -> dict[str, Estimate]:
    """Average the named outcomes of ``batch(rng, size)``, which runs ``size`` trials at once.

    A trial holds about ``width`` numbers. Only one batch is in memory at a time.
    """
    from tqdm import tqdm

    trials = whole("trials", trials, least=2)
    rng = np.random.default_rng(seed)
    step = max(1, NUMBERS_PER_BATCH // width)
    means: dict[str, _RunningMean] = defaultdict(_RunningMean)
    with tqdm(total=trials, unit=" " + tr("trials"), delay=SECONDS_BEFORE_PROGRESS, leave=False) as progress:
        for done in range(0, trials, step):
            size = min(step, trials - done)
            for name, values in batch(rng, size).items():
                if np.shape(values) != (size,):
                    raise ValueError("a trial must return one number for each outcome, not an array")
                means[name].add(np.asarray(values, dtype=float))
            progress.update(size)
    return {name: mean.estimate((exact or {}).get(name)) for name, mean in means.items()}


def average_batch(
    batch: Callable[[np.random.Generator, int], ArrayLike], *, exact: float | None, **run: int
) -> Estimate:
    """Do as `average_batches` does, for a batch with one unnamed outcome."""
    return average_batches(lambda rng, size: {"": batch(rng, size)}, exact={"": exact}, **run)[""]


def average_trials(
    trial: Trial, *, trials: int, seed: int = 0, exact: Mapping[str, float | None] | None = None
) -> dict[str, Estimate]:
    """Do as `simulate` does, for several named outcomes at once.

    Parameters
    ----------
    trial
        A function from a NumPy generator to a dict of outcomes.
    trials, seed
        How many times to repeat it, and what fixes the random numbers.
    exact
        The true means by name, where they are known.

    Examples
    --------
    >>> found = average_trials(lambda rng: {"low": rng.random(), "high": 1 + rng.random()}, trials=500)
    >>> found["high"].agrees_with(1.5)
    True
    """

    def batch(rng: np.random.Generator, size: int) -> dict[str, list[float]]:
        outcomes = [trial(rng) for _ in range(size)]
        return {name: [outcome[name] for outcome in outcomes] for name in outcomes[0]}

    return average_batches(batch, trials=trials, seed=seed, width=NUMBERS_PER_BATCH // 50, exact=exact)


def simulate(
    trial: Callable[[np.random.Generator], float],
    *,
    trials: int = 10_000,
    seed: int = 0,
    exact: float | None = None,
) -> Estimate:
    """Average ``trial(rng)``, a number or a truth value, over independent runs.

    Parameters
    ----------
    trial
        A function from a NumPy generator to one outcome.
    trials, seed
        How many times to repeat it, and what fixes the random numbers.
    exact
        The true mean, if it is known.

    Examples
    --------
    >>> six = simulate(lambda rng: rng.integers(1, 7) == 6, trials=2000)
    >>> six.agrees_with(1 / 6), six.agrees_with(1 / 4)
    (True, False)
    """
    found = average_trials(lambda rng: {"mean": trial(rng)}, trials=trials, seed=seed, exact={"mean": exact})
    return found["mean"]
