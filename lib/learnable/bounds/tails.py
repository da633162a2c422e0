"""How far one average strays from its mean: the classical inequalities, and the exact binomial answer."""

import math
from fractions import Fraction

from learnable.arguments import one_or_two, positive, probability, sweeps, whole
from learnable.bounds.bound import Bound
from learnable.language import tr_later

AVERAGE = tr_later(
    r"$\bar Z$ averages $N$ independent variables of mean $\mu$ and variance at most $\sigma^2$"
)
DRAWN = tr_later(r"$\bar Z$ averages $N$ draws without replacement from $K$ values in $[0,1]$ of mean $\mu$")
WITHIN = {
    1: tr_later(r"With probability at least $1-\delta$, $\bar Z \le \mu + \varepsilon$."),
    2: tr_later(r"With probability at least $1-\delta$, $|\bar Z - \mu| \le \varepsilon$."),
}


def markov(mean: float) -> Bound:
    """Markov's inequality for an average of non-negative variables. It does not improve with N.

    Parameters
    ----------
    mean
        The mean of the average.

    Examples
    --------
    >>> markov(mean=0.1).delta(n=1, eps=0.3)
    0.25
    """
    return Bound(
        tr_later("Markov"),
        "delta >= mu/(mu + eps)",
        WITHIN[1],
        values={"mu": positive("mean", mean)},
        assumes=(tr_later(r"$\bar Z \ge 0$ has mean $\mu$"),),
        sides=1,
        proved=True,
        largest_eps=math.inf,
    )


def chebyshev(variance: float = 0.25) -> Bound:
    """Chebyshev's inequality. The default is the largest variance that a variable in [0, 1] can have.

    Parameters
    ----------
    variance
        An upper bound on the variance of each variable.

    Examples
    --------
    >>> chebyshev().sample_size(eps=0.1, delta=0.05)
    500
    """
    spread = positive("variance", variance)
    return Bound(
        tr_later("Chebyshev"),
        "delta >= v/(N*eps**2)",
        WITHIN[2],
        values={"v": spread},
        symbols={"v": r"\sigma^2"},
        assumes=(AVERAGE,),
        sides=2,
        proved=True,
        largest_eps=1 if 4 * spread <= 1 else math.inf,
    )


def serfling(population: int, *, sides: int) -> Bound:
    """Serfling's inequality, for N draws without replacement from `population` values in [0, 1].

    Parameters
    ----------
    population
        How many values there are to draw from.
    sides
        1 bounds the gap in one direction, and 2 in both.

    Examples
    --------
    >>> serfling(population=500, sides=2).sample_size(eps=0.1, delta=0.05)
    136
    """
    sides, size = one_or_two(sides), whole("population", population, least=1, most=10**15)
    return Bound(
        "Serfling",
        f"delta >= {'2*' if sides == 2 else ''}exp(-(2*N*eps**2/(1 - (N - 1)/K)))",
        WITHIN[sides],
        values={"K": size},
        requires=["N <= K"],
        largest_n=size,
        assumes=(DRAWN,),
        sides=sides,
        source="Serfling 1974",
    )


def random_split(serfling: bool = False) -> Bound:
    """The last step in the proof of the VC bound, by Hoeffding's inequality or by Serfling's.

    Parameters
    ----------
    serfling
        Whether to use Serfling's inequality, which is sharper.

    Examples
    --------
    >>> round(random_split().delta(n=1000, eps=0.2), 4)
    0.0135
    """
    exponent = "N**2*eps**2/(4*(N + 1))" if serfling else "N*eps**2/8"
    return Bound(
        tr_later("Random split"),
        f"delta >= 2*exp(-({exponent}))",
        tr_later(
            r"With probability at least $1-\delta$, "
            r"$|E_{\mathrm{in}}(h) - E_{\mathrm{in}}'(h)| \le \varepsilon/2$."
        ),
        assumes=(
            tr_later("$h$ and a pool of $2N$ examples are fixed"),
            tr_later("the pool is split at random into $S$ and $S'$"),
        ),
        sides=2,
        proved=not serfling,
        source="Serfling 1974" if serfling else "Hoeffding 1963",
    )


@sweeps
def binomial_deviation(n: int, p: float, eps: float, *, sides: int) -> float:
    """The exact probability that E_out = p exceeds E_in by more than eps, or differs from it if sides=2.

    Parameters
    ----------
    n
        The number of examples.
    p
        The true error of a hypothesis.
    eps
        The accuracy: the error or gap that is tolerated.
    sides
        1 bounds the gap in one direction, and 2 in both.

    Examples
    --------
    >>> round(binomial_deviation(n=100, p=0.5, eps=0.1, sides=2), 4)
    0.0352
    """
    from scipy.special import betaincc

    n, mean, margin = whole("n", n, least=1), probability("p", p, ends=True), positive("eps", eps)

    def lower_tail(rate: Fraction) -> float:
        most = math.ceil(n * (rate - margin)) - 1
        return float(betaincc(most + 1.0, float(n - most), float(rate))) if most >= 0 else 0.0

    return lower_tail(mean) + (lower_tail(1 - mean) if one_or_two(sides) == 2 else 0)


def reverse_markov(mean: float, level: float) -> Fraction:
    """The least probability that a variable in [0, 1] with this mean reaches `level`.

    Parameters
    ----------
    mean
        The mean of the variable.
    level
        A value strictly between 0 and 1.

    Examples
    --------
    It turns No Free Lunch's expected error of 1/4 into an error of 1/8 with probability 1/7:

    >>> reverse_markov(mean=0.25, level=0.125)
    Fraction(1, 7)
    """
    mu, a = probability("mean", mean, ends=True), probability("level", level)
    return max(Fraction(0), (mu - a) / (1 - a))


@sweeps
def noisy_error(error: float, agreement: float) -> float:
    r"""The error against noisy labels: $\lambda\mu + (1 - \lambda)(1 - \mu)$.

    Parameters
    ----------
    error
        The error $\mu$ against the target.
    agreement
        The probability $\lambda$ that a label equals the target's.

    Examples
    --------
    >>> noisy_error(error=0.1, agreement=0.8)
    0.26
    """
    mu, lam = probability("error", error, ends=True), probability("agreement", agreement, ends=True)
    return float(lam * mu + (1 - lam) * (1 - mu))
