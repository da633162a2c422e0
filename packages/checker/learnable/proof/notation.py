"""Say what the search left open, in the notation of the author and not in that of the core."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial, reduce

from learnable.language import tr
from learnable.terms import Term, number, operation, symbol

from .core.context import Claim
from .core.meaning import SIGNS
from .core.polynomials import ONE, Atom, Monomial, Poly, Rational, term

Written = Mapping[Poly, Term]  # the author's own words for some polynomials


def claim_text(claim: Claim, written: Written) -> str:
    """A claim about a sign, as a relation between two sides."""
    relation = next(op for op, signs in SIGNS.items() if signs == claim.signs)
    known = written.get(claim.poly)
    if known:
        return str(operation(relation, *(known.args if known.is_statement else (known, number(0)))))
    left = Poly(pair for pair in claim.poly if pair[1] > 0)
    return str(operation(relation, as_term(left, written), as_term(left - claim.poly, written)))


def as_term(poly: Poly, written: Written) -> Term:
    """A polynomial as one would type it: positive terms first, and the constant after the others."""
    if poly in written and not written[poly].is_statement:
        return written[poly]
    total = None
    for monomial, c in sorted(poly, key=lambda pair: (pair[1] < 0, not pair[0])):
        size = _quotient(monomial, -c if c < 0 else c, written)
        if total is None:
            total = operation("neg", size) if c < 0 else size
        else:
            total = operation("-" if c < 0 else "+", total, size)
    return total or number(0)


def _number(whole: int) -> Term:
    return number(whole) if whole < 10**60 else symbol(tr("(a long number)"))


def _quotient(monomial: Monomial, c: Rational, written: Written) -> Term:
    above, below = ([_number(n)] if n != 1 else [] for n in (c.numerator, c.denominator))
    for atom, exponent in monomial:
        if atom.kind == "exp":
            above.append(_exponential(atom.args[0] * exponent, written))
            continue
        base, size = _atom(atom, written), max(exponent, -exponent)
        if size * 2 == 1:
            base = operation("sqrt", base)
        elif size != 1:
            base = operation("^", base, as_term(ONE * size, {}))
        (below if (exponent > 0) == (atom.kind == "recip") else above).append(base)
    top, *bottom = (reduce(partial(operation, "*"), side) for side in (above or [number(1)], below) if side)
    return operation("/", top, *bottom) if bottom else top


def _exponential(exponent: Poly, written: Written) -> Term:
    """The core writes b^x as exp(x ln b)."""
    logs = [atom for atom in exponent.atoms if atom.kind == "log"]
    if len(logs) == 1:
        power = exponent * term(1, [(logs[0], -1)])
        if logs[0] not in power.atoms:
            return operation("^", as_term(logs[0].args[0], written), as_term(power, written))
    return Term("E") if exponent == ONE else operation("exp", as_term(exponent, written))


def _atom(atom: Atom, written: Written) -> Term:
    if not atom.args:
        return symbol(atom.name.replace("#0", "i").replace("#", "i"))
    args = tuple(as_term(arg, written) for arg in atom.args)
    match atom.kind:
        case "bracket":
            return args[0]
        case "pi":
            return Term("pi")
        case "sum":
            return Term("Sum", args[1:], args[0].name)
    return Term({"recip": "factorial", "power": "^"}.get(atom.kind, atom.kind), args, atom.name)
