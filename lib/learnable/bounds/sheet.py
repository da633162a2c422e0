"""Every bound in the library, stated in general, for a formula sheet."""

from learnable.bounds import finite, infinite, tails
from learnable.bounds.bound import Bound, Statement
from learnable.bounds.wording import IID, STANDING
from learnable.growth import exponential
from learnable.language import tr_later

FIXED = (IID, tr_later("$h$ is chosen without seeing these $N$ examples, and makes $k$ mistakes on them"))

INVERSIONS = {
    "binomial_tail": Statement(
        tr_later("Binomial tail inversion"),
        r"\bar p(k) = \max\left\{p : \mathrm{Bin}(k, N, p) \ge \delta\right\}",
        tr_later(
            r"With probability at least $1-\delta$, $E_{\mathrm{out}}(h) \le \bar p(k)$. "
            r"Here $\mathrm{Bin}(k, N, p)$ is the chance of at most $k$ mistakes when the true error is $p$."
        ),
        FIXED,
        1,
        None,
        True,
        "Langford 2005",
    ),
    "clopper_pearson": Statement(
        tr_later("Clopper–Pearson interval"),
        r"\begin{aligned} \mathrm{Bin}(k, N, p) &\ge \delta/2 \\ "
        r"\mathrm{Bin}(k-1, N, p) &\le 1 - \delta/2 \end{aligned}",
        tr_later(
            r"With probability at least $1-\delta$, $E_{\mathrm{out}}(h)$ is one of the $p$ that satisfy "
            r"both inequalities. Here $\mathrm{Bin}(k, N, p)$ is the chance of at most $k$ mistakes when the "
            "true error is $p$."
        ),
        FIXED,
        2,
        None,
        False,
        tr_later("Clopper and Pearson 1934"),
    ),
    "hypergeometric_tail": Statement(
        tr_later("Hypergeometric tail inversion"),
        r"K(k) = \min\left\{K : \mathrm{Hyp}(k, K) \le \frac{\delta}{4\,m_H(N+N')}\right\}",
        tr_later(
            r"With probability at least $1-\delta$, every $h \in H$ with $k < N$ mistakes has "
            r"$E_{\mathrm{out}}(h) \le \max(1, K(k)-1-k)/N'$. Here $\mathrm{Hyp}(k, K)$ is the chance of "
            "at most $k$ mistakes among $N$ examples drawn without replacement from $N+N'$ that hold $K$."
        ),
        (*STANDING, tr_later("the ghost size $N'$ is fixed before the sample is seen")),
        1,
        None,
        False,
        tr_later("Leboeuf, LeBlanc and Marchand 2021"),
    ),
}


def _examples() -> dict[str, Bound]:
    """One of each bound. A statement leaves the values out, so any will do."""
    by_size = [finite.consistent, finite.consistent_power, finite.excess_risk]
    by_growth = [infinite.vc, infinite.vc_one_sided, infinite.vc_variant, infinite.rademacher]
    by_growth += [infinite.parrondo, infinite.devroye, infinite.mohri]
    return {
        **{bound.__name__: bound(2) for bound in by_size},
        "occam": finite.occam(1, 1, alpha=1, beta=0),
        "find_s": finite.find_s(1),
        "decision_lists": finite.decision_lists(1, 1),
        "tightest_fit": finite.tightest_fit(4),
        "markov": tails.markov(1),
        "chebyshev": tails.chebyshev(),
        "holdout_1": finite.holdout(sides=1),
        "holdout_2": finite.holdout(sides=2),
        "hoeffding_1": finite.hoeffding(2, sides=1),
        "hoeffding_2": finite.hoeffding(2, sides=2),
        "weighted": finite.weighted(1),
        "label_noise": finite.label_noise(2, noise=0),
        "serfling": tails.serfling(2, sides=2),
        "random_split": tails.random_split(),
        **{bound.__name__: bound(exponential()) for bound in by_growth},
        "vc_explicit": infinite.vc_explicit(1),
        "vapnik": infinite.vapnik(1),
        "blumer": infinite.blumer(1),
        "network": infinite.network(1, 2),
        "lower": infinite.lower(2),
    }


def catalogue() -> dict[str, Statement]:
    """Every bound's statement, under the name of its function; a suffix _1 or _2 gives the sides.

    >>> entry = catalogue()["blumer"]
    >>> entry.log_base, entry.proved, entry.source
    ('2', True, 'Blumer et al. 1989')
    """
    solved = {key: bound.statement() for key, bound in _examples().items()}
    return solved | {key: statement.translated() for key, statement in INVERSIONS.items()}
