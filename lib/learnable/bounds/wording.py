"""The sentences that several bounds share. A bound holds the English, and its statement translates it."""

from learnable.language import tr_later

CONSISTENT = tr_later(
    r"With probability at least $1-\delta$, every $h \in H$ with $E_{\mathrm{in}}(h) = 0$ has "
    r"$E_{\mathrm{out}}(h) \le \varepsilon$."
)
LEARNED = tr_later(
    r"With probability at least $1-\delta$, the learner's output $g$ has "
    r"$E_{\mathrm{out}}(g) \le \varepsilon$."
)
GAP = {  # by the number of sides
    1: tr_later(
        r"With probability at least $1-\delta$, every $h \in H$ has "
        r"$E_{\mathrm{out}}(h) \le E_{\mathrm{in}}(h) + \varepsilon$."
    ),
    2: tr_later(
        r"With probability at least $1-\delta$, every $h \in H$ has "
        r"$|E_{\mathrm{out}}(h) - E_{\mathrm{in}}(h)| \le \varepsilon$."
    ),
}
IID = tr_later("the examples are i.i.d.")
STANDING = (IID, tr_later("$H$ is fixed before the sample is seen"))
