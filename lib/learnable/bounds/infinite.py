"""Bounds by the VC dimension d or by a growth function."""

import math
from collections.abc import Callable
from typing import Any

from learnable.arguments import dimension, whole
from learnable.bounds.bound import Bound
from learnable.bounds.solver import Values
from learnable.bounds.wording import CONSISTENT, GAP, IID, STANDING
from learnable.language import tr_later

GrowthFunction = Callable[[int], Any]

DIMENSION = (*STANDING, tr_later("$H$ has VC dimension at most $d$"))
LEARNING_FROM_DATA = tr_later("Abu-Mostafa, Magdon-Ismail and Lin 2012")


def _by_growth(name: str, inequality: str, growth: GrowthFunction, sides: int, **more: Any) -> Bound:
    return Bound(name, inequality, GAP[sides], growth=growth, assumes=STANDING, sides=sides, **more)


def vc(growth: GrowthFunction) -> Bound:
    r"""The VC bound. Its proof uses $N\varepsilon^2 \ge 2$; below that it exceeds 1, and so still holds.

    Every bound refuses a growth value that is only a lower bound from a search.

    Parameters
    ----------
    growth
        A non-decreasing bound on the growth function, such as `growth.sauer(d)` or `H.growth`.

    Examples
    --------
    >>> from learnable.growth import power
    >>> vc(growth=power(10)).sample_size(eps=0.05, delta=0.05)
    452957
    """
    inequality = "delta >= 4*m(2*N)*exp(-(N*eps**2/8))"
    source = tr_later("Vapnik and Chervonenkis 1971")
    return _by_growth(tr_later("VC bound"), inequality, growth, 2, proved=True, source=source)


def vc_explicit(d: int) -> Bound:
    """A sample size that makes the VC bound at most δ, with N on one side only.

    Parameters
    ----------
    d
        The VC dimension, or an upper bound on it.

    Examples
    --------
    >>> vc_explicit(d=3).sample_size(eps=0.1, delta=0.05)
    45752
    """
    return Bound(
        tr_later("VC sample size"),
        "N >= 16/eps**2*(d*log(32/eps**2) + log(4/delta))",
        GAP[2],
        values={"d": dimension(d)},
        assumes=DIMENSION,
        sides=2,
        proved=True,
    )


def vc_one_sided(growth: GrowthFunction) -> Bound:
    r"""The one-sided VC bound, $\delta = 2\,m_H(2N)\,e^{-N\varepsilon^2/8}$.

    Parameters
    ----------
    growth
        A non-decreasing bound on the growth function, such as `growth.sauer(d)` or `H.growth`.

    Examples
    --------
    >>> from learnable.growth import sauer
    >>> round(vc_one_sided(sauer(3)).epsilon(n=10_000, delta=0.05), 4)
    0.159
    """
    inequality = "eps >= 2*sqrt(2*(log(m(2*N)) + log(2/delta))/N)"
    source = tr_later("Bousquet, Boucheron and Lugosi 2004")
    return _by_growth(tr_later("VC bound, one-sided"), inequality, growth, 1, source=source)


def vc_variant(growth: GrowthFunction) -> Bound:
    r"""The VC bound with $m_H(N)$ in place of $m_H(2N)$, which follows from $m_H(2N) \le m_H(N)^2$.

    Parameters
    ----------
    growth
        A non-decreasing bound on the growth function, such as `growth.sauer(d)` or `H.growth`.

    Examples
    --------
    >>> from learnable.growth import sauer
    >>> round(vc_variant(sauer(3)).epsilon(n=10_000, delta=0.05), 4)
    0.2118
    """
    inequality = "eps >= sqrt(16/N*log(2*m(N)/sqrt(delta)))"
    source = tr_later(r"the VC bound and $m_H(2N) \le m_H(N)^2$")
    return _by_growth(tr_later("Variant VC bound"), inequality, growth, 2, source=source)


def rademacher(growth: GrowthFunction) -> Bound:
    """The Rademacher penalty, with the complexity bounded by the growth function.

    Parameters
    ----------
    growth
        A non-decreasing bound on the growth function, such as `growth.sauer(d)` or `H.growth`.

    Examples
    --------
    >>> from learnable.growth import sauer
    >>> round(rademacher(sauer(3)).epsilon(n=10_000, delta=0.05), 4)
    0.1091
    """
    inequality = "eps >= sqrt(2*log(2*N*m(N))/N) + sqrt(2/N*log(1/delta)) + 1/N"
    return _by_growth(tr_later("Rademacher penalty"), inequality, growth, 2, source=LEARNING_FROM_DATA)


def parrondo(growth: GrowthFunction) -> Bound:
    r"""Parrondo and Van den Broeck's bound, solved for $\varepsilon$.

    Parameters
    ----------
    growth
        A non-decreasing bound on the growth function, such as `growth.sauer(d)` or `H.growth`.

    Examples
    --------
    >>> from learnable.growth import sauer
    >>> round(parrondo(sauer(3)).epsilon(n=10_000, delta=0.05), 4)
    0.0573
    """
    inequality = "eps >= (1 + sqrt(1 + N*log(6*m(2*N)/delta)))/N"
    source = tr_later("Parrondo and Van den Broeck 1993")
    return _by_growth("Parrondo–Van den Broeck", inequality, growth, 2, source=source)


def devroye(growth: GrowthFunction) -> Bound:
    r"""Devroye's bound. It has $\varepsilon$ on both sides as published, and is solved for it here.

    Parameters
    ----------
    growth
        A non-decreasing bound on the growth function, such as `growth.sauer(d)` or `H.growth`.

    Examples
    --------
    >>> from learnable.growth import sauer
    >>> round(devroye(sauer(3)).epsilon(n=10_000, delta=0.05), 4)
    0.0539
    """
    inequality = "eps >= (1 + sqrt(1 + (N - 2)/2*log(4*m(N**2)/delta)))/(N - 2)"
    return _by_growth("Devroye", inequality, growth, 2, requires=["N > 2"], source="Devroye 1982")


def mohri(growth: GrowthFunction) -> Bound:
    """The one-sided bound that follows from Massart's lemma.

    Parameters
    ----------
    growth
        A non-decreasing bound on the growth function, such as `growth.sauer(d)` or `H.growth`.

    Examples
    --------
    >>> from learnable.growth import sauer
    >>> round(mohri(sauer(3)).epsilon(n=10_000, delta=0.05), 4)
    0.0841
    """
    inequality = "eps >= sqrt(2*log(m(N))/N) + sqrt(log(1/delta)/(2*N))"
    source = tr_later("Mohri, Rostamizadeh and Talwalkar 2018")
    return _by_growth(tr_later("Growth-function bound"), inequality, growth, 1, source=source)


def vapnik(d: int) -> Bound:
    r"""Vapnik's penalty, for $2N \ge d$.

    Parameters
    ----------
    d
        The VC dimension, or an upper bound on it.

    Examples
    --------
    >>> round(vapnik(d=3).epsilon(n=1000, delta=0.05), 4)
    0.164
    """
    return Bound(
        "Vapnik",
        "eps >= sqrt((d*(log(2*N/d) + 1) + log(4/delta))/N)",
        GAP[1],
        values={"d": dimension(d)},
        requires=["2*N >= d"],
        assumes=DIMENSION,
        sides=1,
        source="Vapnik 1995",
    )


def blumer(d: int, form: str = "sum") -> Bound:
    """A consistent learner in a class of VC dimension d. Textbooks add the two terms; the paper has "max".

    Parameters
    ----------
    d
        The VC dimension, or an upper bound on it.
    form
        "sum" or "max".

    Examples
    --------
    >>> [blumer(3, form).sample_size(eps=0.1, delta=0.05) for form in ("sum", "max")]
    [1899, 1686]
    """
    forms = {
        "sum": "N >= 1/eps*(4*log2(2/delta) + 8*d*log2(13/eps))",
        "max": "N >= max(4/eps*log2(2/delta), 8*d/eps*log2(13/eps))",
    }
    if form not in forms:
        raise ValueError(f"form must be 'sum' or 'max', not {form!r}")
    return Bound(
        "Blumer et al.",
        forms[form],
        CONSISTENT,
        values={"d": dimension(d)},
        assumes=DIMENSION,
        sides=1,
        proved=form == "sum",
        source="Blumer et al. 1989",
    )


def network_dimension(inputs: int, units: int) -> float:
    r"""The upper bound $2(r + 1)s \log_2(es)$ on the VC dimension of $s$ threshold units with $r$ inputs.

    Parameters
    ----------
    inputs
        The most inputs that a unit has.
    units
        The number of units, at least 2.

    Examples
    --------
    >>> round(network_dimension(inputs=10, units=5), 1)
    414.1
    """
    r, s = whole("inputs", inputs, least=1), whole("units", units, least=2)
    return 2 * (r + 1) * s * math.log2(math.e * s)


def network(inputs: int, units: int) -> Bound:
    """A consistent network of threshold units: `blumer` at `network_dimension`.

    Parameters
    ----------
    inputs
        The most inputs that a unit has.
    units
        The number of units, at least 2.

    Examples
    --------
    >>> network(inputs=10, units=5).sample_size(eps=0.1, delta=0.05)
    232855
    """
    values: Values = {"r": whole("inputs", inputs, least=1), "s": whole("units", units, least=2)}
    return Bound(
        tr_later("Threshold network"),
        "N >= 1/eps*(4*log2(2/delta) + 16*(r + 1)*s*log2(exp(1)*s)*log2(13/eps))",
        CONSISTENT,
        values=values,
        requires=["s >= 2"],
        assumes=(
            *STANDING,
            tr_later("$H$ is an acyclic network of $s$ threshold units, each with at most $r$ inputs"),
        ),
        sides=1,
        proved=True,
        source=tr_later("Blumer et al. 1989, with the bound on $d$ of Baum and Haussler 1989"),
    )


def lower(d: int) -> Bound:
    """The lower bound for VC dimension d. Its sample size is necessary, where the others are sufficient.

    Parameters
    ----------
    d
        The VC dimension, at least 2.

    Examples
    --------
    >>> lower(d=3).sample_size(eps=0.1, delta=0.01)
    42
    """
    return Bound(
        tr_later("Lower bound"),
        "N >= max((1 - eps)/eps*log(1/delta), (d - 1)/(32*eps))",
        tr_later(
            r"With fewer examples, every deterministic learner has some $P$ and $c \in H$ for which "
            r"$E_{\mathrm{out}}(g) > \varepsilon$ with probability above $\delta$."
        ),
        values={"d": whole("d", d)},
        requires=["d >= 2", "eps <= 1/8", "delta <= 1/100"],
        assumes=(IID, tr_later("$H$ has VC dimension $d$")),
        proved=True,
        source="Ehrenfeucht et al. 1989",
    )
