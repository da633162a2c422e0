"""Bounds that count hypotheses, and bounds for particular learners."""

import math
from fractions import Fraction

from learnable.arguments import one_or_two, positive, probability, real, trusted, whole
from learnable.bounds.bound import Bound
from learnable.bounds.solver import Exp, Values
from learnable.bounds.wording import CONSISTENT, GAP, IID, LEARNED, STANDING
from learnable.language import tr_later

HELD_OUT = {
    1: tr_later(
        r"With probability at least $1-\delta$, $h$ has "
        r"$E_{\mathrm{out}}(h) \le E_{\mathrm{in}}(h) + \varepsilon$."
    ),
    2: tr_later(
        r"With probability at least $1-\delta$, $h$ has "
        r"$|E_{\mathrm{out}}(h) - E_{\mathrm{in}}(h)| \le \varepsilon$."
    ),
}
UNSEEN = tr_later("$h$ is chosen without seeing these $N$ examples")
WEIGHTS = tr_later("the weights $p(h)$ are fixed beforehand and add up to at most 1")
CONJUNCTION = tr_later("the target is a conjunction over $n$ variables")
SHORT = tr_later(r"$g$ is consistent and takes at most $(n\,\mathrm{size}(c))^\alpha N^\beta$ bits")
BOUNDED = tr_later("the loss lies in $[0,1]$")
ERM = tr_later(r"$g$ minimises the training error over $H$")


def _size(size: int | None, log_size: float | None) -> Values:
    if (size is None) == (log_size is None):
        raise ValueError("give exactly one of size and log_size")
    if size is None:
        return {"H": Exp(real("log_size", log_size, least=0))}
    return {"H": whole("size", trusted("size", size), least=1)}


def _survival(name: str, inequality: str, values: Values) -> Bound:
    source = "Blumer et al. 1987"
    return Bound(
        name, inequality, CONSISTENT, values=values, assumes=STANDING, sides=1, proved=True, source=source
    )


def consistent(size: int | None = None, *, log_size: float | None = None) -> Bound:
    r"""The bound $\delta = |H|\,e^{-\varepsilon N}$, for a finite class and no training error.

    Parameters
    ----------
    size
        The number of hypotheses, an int of any length.
    log_size
        Its natural logarithm, given in place of `size`.

    Examples
    --------
    >>> consistent(size=81).sample_size(eps=0.05, delta=0.01)
    180
    """
    return _survival(tr_later("Consistent learner"), "delta >= H*exp(-eps*N)", _size(size, log_size))


def consistent_power(size: int | None = None, *, log_size: float | None = None) -> Bound:
    r"""The bound $\delta = |H|\,(1 - \varepsilon)^N$: `consistent` before the power is relaxed.

    Parameters
    ----------
    size
        The number of hypotheses, an int of any length.
    log_size
        Its natural logarithm, given in place of `size`.

    Examples
    --------
    >>> consistent_power(size=81).sample_size(eps=0.05, delta=0.01)
    176
    """
    name = tr_later("Consistent learner, before relaxing")
    return _survival(name, "delta >= H*(1 - eps)**N", _size(size, log_size))


def hoeffding(size: int | None = None, *, sides: int, log_size: float | None = None) -> Bound:
    """Hoeffding's inequality and the union bound. Courses disagree on `sides`, so say 1 or 2.

    Parameters
    ----------
    size
        The number of hypotheses, an int of any length.
    sides
        1 bounds the gap in one direction, and 2 in both.
    log_size
        Its natural logarithm, given in place of `size`.

    Examples
    --------
    >>> hoeffding(size=81, sides=2).sample_size(eps=0.05, delta=0.01)
    1939
    """
    sides = one_or_two(sides)
    return Bound(
        tr_later("Hoeffding with the union bound"),
        f"delta >= {'2*' if sides == 2 else ''}H*exp(-2*N*eps**2)",
        GAP[sides],
        values=_size(size, log_size),
        assumes=(*STANDING, BOUNDED),
        sides=sides,
        proved=True,
        source="Hoeffding 1963",
    )


def excess_risk(size: int | None = None, *, log_size: float | None = None) -> Bound:
    """Empirical risk minimisation comes within ε of the best member of a finite class.

    Parameters
    ----------
    size
        The number of hypotheses, an int of any length.
    log_size
        Its natural logarithm, given in place of `size`.

    Examples
    --------
    >>> excess_risk(size=81).sample_size(eps=0.1, delta=0.05)
    1617
    """
    return Bound(
        tr_later("Excess risk of ERM"),
        "N >= 2/eps**2*log(2*H/delta)",
        tr_later(
            r"With probability at least $1-\delta$, "
            r"$E_{\mathrm{out}}(g) \le \min_{h \in H} E_{\mathrm{out}}(h) + \varepsilon$."
        ),
        values=_size(size, log_size),
        assumes=(*STANDING, ERM, BOUNDED),
        proved=True,
        source=tr_later("Shalev-Shwartz and Ben-David 2014"),
    )


def holdout(*, sides: int, loss_range: float = 1) -> Bound:
    """The test-set bound: one hypothesis, N fresh examples, and a loss between 0 and `loss_range`.

    Parameters
    ----------
    sides
        1 bounds the gap in one direction, and 2 in both.
    loss_range
        The largest value of the loss.

    Examples
    --------
    >>> holdout(sides=2).sample_size(eps=0.1, delta=0.05)
    185
    """
    sides, span = one_or_two(sides), positive("loss_range", loss_range)
    return Bound(
        tr_later("Test set"),
        f"eps >= L*sqrt(log({sides}/delta)/(2*N))",
        HELD_OUT[sides],
        values={"L": span},
        assumes=(IID, UNSEEN, tr_later("the loss lies in $[0,L]$")),
        sides=sides,
        proved=True,
        source="Hoeffding 1963",
        largest_eps=span,
    )


def weighted(prior: float | None = None, *, bits: int | None = None) -> Bound:
    r"""The prior-weighted Occam bound, at one hypothesis.

    Parameters
    ----------
    prior
        The weight that the hypothesis was given before the data were seen.
    bits
        Its length in a prefix code, in place of `prior`: the weight is then $2^{-\text{bits}}$.

    Examples
    --------
    >>> weighted(bits=10).sample_size(eps=0.1, delta=0.05)
    497
    """
    if (prior is None) == (bits is None):
        raise ValueError("give exactly one of prior and bits")
    if prior is None:
        weight = Fraction(1, 2 ** whole("bits", bits, most=10**7))
    else:
        weight = positive("prior", probability("prior", prior, ends=True))
    return Bound(
        tr_later("Prior-weighted Occam bound"),
        "eps >= sqrt((log(1/p) + log(1/delta))/(2*N))",
        tr_later(
            r"With probability at least $1-\delta$, every $h \in H$, with its own $\varepsilon$, has "
            r"$E_{\mathrm{out}}(h) \le E_{\mathrm{in}}(h) + \varepsilon$."
        ),
        values={"p": weight},
        symbols={"p": "p(h)"},
        assumes=(IID, tr_later("$H$ is countable"), WEIGHTS),
        sides=1,
        source=tr_later("Shalev-Shwartz and Ben-David 2014"),
    )


def label_noise(size: int | None = None, *, noise: float, log_size: float | None = None) -> Bound:
    """Empirical risk minimisation when each label is flipped with probability `noise`, below 1/2.

    Parameters
    ----------
    size
        The number of hypotheses, an int of any length.
    noise
        The probability that a label is flipped.
    log_size
        Its natural logarithm, given in place of `size`.

    Examples
    --------
    >>> label_noise(size=81, noise=0.2).sample_size(eps=0.1, delta=0.05)
    4491
    """
    rate = real("noise", noise, least=0)
    if 2 * rate >= 1:
        raise ValueError(f"noise must be below 1/2, not {noise}")
    return Bound(
        tr_later("Label noise"),
        "N >= 2*log(2*H/delta)/(eps**2*(1 - 2*eta)**2)",
        LEARNED,
        values=_size(size, log_size) | {"eta": rate},
        requires=["eta < 1/2"],
        assumes=(
            *STANDING,
            r"$c \in H$",
            tr_later(r"training labels flip independently at one rate, at most $\eta$"),
            tr_later("the true error is measured against $c$, without noise"),
            ERM,
        ),
        source=tr_later("Angluin and Laird 1988"),
    )


def find_s(variables: int) -> Bound:
    """Find-S on conjunctions, by counting the bad literals that survive.

    Parameters
    ----------
    variables
        The number of Boolean variables.

    Examples
    --------
    >>> find_s(variables=4).sample_size(eps=0.05, delta=0.01)
    1070
    """
    return Bound(
        "Find-S",
        "N >= 2*n/eps*(log(2*n) + log(1/delta))",
        LEARNED,
        values={"n": whole("variables", variables, least=1)},
        assumes=(IID, CONJUNCTION, tr_later("the learner is Find-S")),
        proved=True,
        source=tr_later("Kearns and Vazirani 1994"),
    )


def occam(variables: int, target_size: int, alpha: float, beta: float) -> Bound:
    r"""Occam's razor, for a learner whose output has at most $(n\,\mathrm{size}(c))^\alpha N^\beta$ bits.

    Parameters
    ----------
    variables
        The number of Boolean variables.
    target_size
        The length of the target's description.
    alpha
        The exponent of the size, at least 0.
    beta
        The exponent of the number of examples, below 1.

    Examples
    --------
    >>> occam(variables=10, target_size=5, alpha=1, beta=0.5).sample_size(eps=0.1, delta=0.05)
    480454
    """
    values: Values = {
        "n": whole("variables", variables, least=1),
        "s": whole("target_size", target_size, least=1),
        "alpha": real("alpha", alpha),
        "beta": real("beta", beta, least=0),
    }
    return Bound(
        tr_later("Occam's razor"),
        "N >= max(2/eps*log(2/delta), (2*(n*s)**alpha*log(2)/eps)**(1/(1 - beta)))",
        LEARNED,
        values=values,
        requires=["alpha >= 0", "beta < 1"],
        symbols={"s": r"\mathrm{size}(c)"},
        assumes=(IID, SHORT),
        proved=True,
        source="Blumer et al. 1987",
    )


def decision_lists(variables: int, k: int, satisfiable: bool = False) -> Bound:
    r"""A consistent k-decision list: with $t$ tests there are at most $3^t\,t!$ lists.

    Parameters
    ----------
    variables
        The number of Boolean variables.
    k
        The most literals in a test.
    satisfiable
        Whether to leave out the tests that contradict themselves.

    Examples
    --------
    >>> decision_lists(variables=10, k=1).sample_size(eps=0.05, delta=0.01)
    1462
    """
    n, k = whole("variables", variables, least=1), whole("k", k, least=1, most=1000)
    tests = sum(2**i * math.comb(n, i) if satisfiable else math.comb(2 * n, i) for i in range(k + 1))
    return Bound(
        tr_later("Decision lists"),
        "N >= (t*log(3) + log(factorial(t)) + log(1/delta))/eps",
        CONSISTENT,
        values={"t": whole("the number of tests", tests, most=10**100)},
        assumes=(IID, tr_later("$H$ is the decision lists built from $t$ possible tests")),
        sides=1,
        proved=True,
        source="Rivest 1987",
    )


def tightest_fit(strips: int) -> Bound:
    """The tightest fit round the positives: 1 strip for centred discs, 2 for intervals, 4 for rectangles.

    Parameters
    ----------
    strips
        How many strips along the target's edge cover the error.

    Examples
    --------
    >>> tightest_fit(strips=4).sample_size(eps=0.1, delta=0.05)
    176
    """
    return Bound(
        tr_later("Tightest fit"),
        "N >= k/eps*log(k/delta)",
        LEARNED,
        values={"k": whole("strips", strips, least=1)},
        assumes=(
            IID,
            r"$c \in H$",
            tr_later("$g$ is the tightest fit, and $c$ is an axis-parallel box with $k$ sides"),
        ),
        proved=True,
        source="Blumer et al. 1989",
    )
