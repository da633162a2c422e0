"""Terms as SymPy objects, and back. SymPy is slow to load, so it is imported on first use."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from functools import reduce
from typing import Any

from .tree import INDEXED, InputError, Term, number, operation, symbol

# Most particular first. SymPy has no assumption for "at most 1", so a probability is only nonnegative there.
ASSUMPTIONS = {
    "positive integer": ("integer", "positive"),
    "natural": ("integer", "nonnegative"),
    "integer": ("integer",),
    "positive": ("positive",),
    "nonnegative": ("nonnegative",),
    "probability": ("nonnegative",),
    "real": ("real",),
}
SIGNS = {"negative": "<", "nonpositive": "<=", "nonzero": "!="}
UNDERSTOOD = ("real", "integer", "positive", "nonnegative", *SIGNS)
# The operations that SymPy has under a name of its own.
CLASSES = {
    "+": "Add", "*": "Mul", "^": "Pow", "abs": "Abs", "min": "Min", "max": "Max",
    "=": "Equality", "!=": "Unequality", "<": "StrictLessThan", "<=": "LessThan",
    ">": "StrictGreaterThan", ">=": "GreaterThan",
    "and": "And", "or": "Or", "not": "Not", "=>": "Implies", "<=>": "Equivalent",
} | {
    name: name for name in ("exp", "log", "floor", "ceiling", "factorial", "binomial", "cosh", "sinh", "tanh")
}  # fmt: skip
OPERATIONS = {name: op for op, name in CLASSES.items()}


def sympy_symbol(name: str, kind: str | None = None) -> Any:
    """The SymPy symbol or unknown function for a declaration.

    Parameters
    ----------
    name
        What it is called.
    kind
        Such as "positive integer" or "integer function". Without one, SymPy assumes nothing.

    Examples
    --------
    >>> sympy_symbol("N", "positive integer").is_integer
    True
    """
    import sympy

    if kind is None:
        return sympy.Symbol(name)
    assumptions = dict.fromkeys(ASSUMPTIONS[kind.removesuffix("function").strip() or "real"], True)
    return (sympy.Function if kind.endswith("function") else sympy.Symbol)(name, **assumptions)


def sympy_operation(op: str, *args: Any, evaluate: bool = False) -> Any:
    """One operation of a term, applied to SymPy objects.

    Parameters
    ----------
    op, args
        The `op` of a term, and its operands.
    evaluate
        Whether SymPy may simplify the result.

    Examples
    --------
    >>> sympy_operation("/", 6, 4), sympy_operation("/", 6, 4, evaluate=True)
    (6/4, 3/2)
    """
    import sympy

    def build(op: str, *args: Any) -> Any:
        return sympy_operation(op, *args, evaluate=evaluate)

    match op, args:
        case (("E" | "pi"), ()):
            return getattr(sympy, op)
        case "neg", (x,):
            return -x if sympy.sympify(x, strict=True).is_Number else build("*", -1, x)
        case "-", (x, y):
            return build("+", x, build("neg", y))
        case "/", (x, y):
            return build("^", y, -1) if x == 1 else build("*", x, build("^", y, -1))
        case "sqrt", (x,):
            return build("^", x, sympy.S.Half)
        case (("log2" | "log10"), (x,)):
            return build("log", x, int(op.removeprefix("log")))
        case "log", (x, base) if not evaluate:
            return build("/", build("log", x), build("log", base))
    kind = getattr(sympy, CLASSES[op])
    built = kind(*args, evaluate=evaluate)
    if op in ("and", "or", "<=>") and not evaluate and not isinstance(built, kind):
        # These three ignore `evaluate` when two of their parts are alike or opposite.
        built = sympy.Basic.__new__(kind, *args)
        built._argset = args
    return built


def to_sympy(term: Term, symbols: Mapping[str, Any] | None = None, evaluate: bool = False) -> Any:
    """The term as a SymPy object, in which nothing has been cancelled or decided.

    Parameters
    ----------
    term
        An expression or a statement.
    symbols
        For each name, its kind or the SymPy object that stands for it. Other names have no assumptions.
    evaluate
        Whether SymPy may simplify as it builds, and so turn $x/x$ into 1.

    Examples
    --------
    >>> x = symbol("x")
    >>> to_sympy(operation("/", x, x)), to_sympy(operation("/", x, x), evaluate=True)
    (x/x, 1)
    """
    import sympy

    symbols = symbols or {}
    if term.op == "number":
        return sympy.Rational(Fraction(term.name))
    if term.op in INDEXED:
        index = sympy_symbol(term.name, "integer")
        body = to_sympy(term.args[0], {**symbols, term.name: index}, evaluate)
        low, high = (to_sympy(limit, symbols, evaluate) for limit in term.args[1:])
        # SymPy does not take a backward range for an empty one.
        if not (high - low + 1).doit().is_nonnegative:
            high = sympy.Max(high, low - 1, evaluate=False)
        return getattr(sympy, term.op)(body, (index, low, high))
    args = [to_sympy(arg, symbols, evaluate) for arg in term.args]
    if term.op not in ("symbol", "apply"):
        return sympy_operation(term.op, *args, evaluate=evaluate)
    meaning = symbols.get(term.name, sympy.Function(term.name) if args else None)
    if isinstance(meaning, str | None):
        meaning = sympy_symbol(term.name, meaning)
    return meaning(*args) if args else meaning


def from_sympy(expression: Any) -> Term:
    """The term for a SymPy expression or relation, as it stands after SymPy's own simplifications.

    Parameters
    ----------
    expression
        Anything that the parser could have read. A float is taken as the decimal that it prints as.

    Examples
    --------
    >>> from sympy import exp, symbols
    >>> x, y = symbols("x y")
    >>> print(from_sympy(1 - x/y <= exp(-x/2)))
    1 - x/y <= exp(-x/2)
    """
    import sympy
    from sympy.core.function import AppliedUndef

    node, head = expression, type(expression).__name__
    if not isinstance(node, sympy.Basic):
        raise InputError(f"a {head} is not an expression or a relation of SymPy's")
    if node in (sympy.true, sympy.false):
        raise InputError(
            f"SymPy has already decided this relation to be {node}; build it with evaluate=False"
        )
    if node.is_Symbol and not node.is_Indexed:
        return symbol(node.name)
    if node in (sympy.E, sympy.pi):
        return Term(str(node))
    if node.is_Rational or node.is_Float:
        size = number(repr(float(abs(node))) if node.is_Float else abs(node.p))
        signed = operation("neg", size) if node < 0 else size
        return signed if node.is_Float or node.q == 1 else operation("/", signed, number(node.q))
    if node.is_Add:
        return _sum(node)
    if node.is_Mul or _is_inverse(node):
        return _product(node)
    if node.is_Pow and node.exp == sympy.S.Half:
        return operation("sqrt", from_sympy(node.base))
    if head in INDEXED:
        term = from_sympy(node.function)
        for index, low, high in node.limits:
            term = Term(head, (term, from_sympy(low), from_sympy(high)), index.name)
        return term
    if isinstance(node, AppliedUndef):
        return Term("apply", tuple(map(from_sympy, node.args)), head)
    if head not in OPERATIONS:
        raise InputError(f"{node} is not supported: the checker has no {head}")
    args = [from_sympy(arg) for arg in node.args]
    if head == "Equivalent" and len(args) > 2:
        return operation("and", *(operation("<=>", args[0], other) for other in args[1:]))
    return operation(OPERATIONS[head], *args)


def _is_negated(node: Any) -> bool:
    first = node.args[0] if node.is_Mul else node
    return bool(first.is_Number and first.is_negative)


def _is_inverse(node: Any) -> bool:
    return bool(node.is_Pow and node.exp.is_Number and node.exp.is_negative)


def _sum(node: Any) -> Term:
    first, *rest = sorted(node.args, key=_is_negated)
    total = from_sympy(first)
    for part in rest:
        if _is_negated(part):
            total = operation("-", total, _product(part, flip=True))
        else:
            total = operation("+", total, from_sympy(part))
    return total


def _product(node: Any, flip: bool = False) -> Term:
    """A product as one quotient, negated if `flip`. SymPy's own arithmetic would cancel factors."""
    above, below, negative = [], [], flip
    for factor in node.args if node.is_Mul else [node]:
        if factor.is_Number and factor.is_negative:
            factor, negative = -factor, not negative
        if factor.is_Rational:
            above += [number(factor.p)] if factor.p != 1 else []
            below += [number(factor.q)] if factor.q != 1 else []
        elif _is_inverse(factor):
            power = factor.base if factor.exp == -1 else factor.func(factor.base, -factor.exp, evaluate=False)
            below.append(from_sympy(power))
        else:
            above.append(from_sympy(factor))
    above = above or [number(1)]
    if negative:
        above[0] = operation("neg", above[0])
    sides = [reduce(lambda a, b: operation("*", a, b), side) for side in (above, below) if side]
    return operation("/", *sides) if below else sides[0]


def kinds_in(expression: Any) -> tuple[dict[str, str], list[Term]]:
    """What SymPy assumes of the names in an expression: their kinds, and the signs that no kind expresses.

    Parameters
    ----------
    expression
        A SymPy expression or relation. A name with no assumptions is taken to be real.

    Examples
    --------
    >>> from sympy import Symbol
    >>> kinds, signs = kinds_in(Symbol("x", negative=True) + 1)
    >>> kinds, str(signs[0])
    ({'x': 'real'}, 'x < 0')
    """
    from sympy import Symbol
    from sympy.core.function import AppliedUndef

    parts = sorted(expression.atoms(Symbol, AppliedUndef), key=str)
    kinds: dict[str, str] = {}
    signs = []
    for part in parts:
        if len({other if other.is_Symbol else other.func for other in parts if other.name == part.name}) > 1:
            raise InputError(f"two different things are called {part.name!r} in these SymPy objects")
        known = {fact: True for fact in UNDERSTOOD if getattr(part, f"is_{fact}")}
        if part.is_Symbol and Symbol("x", **known).assumptions0 != part.assumptions0:
            raise InputError(f"{part.name} has an assumption other than {', '.join(UNDERSTOOD)}")
        kind = next((kind for kind, needs in ASSUMPTIONS.items() if set(needs) <= set(known)), "real")
        kinds[part.name] = kind if part.is_Symbol else f"{kind} function"
        relation = next((sign for fact, sign in SIGNS.items() if fact in known), None)
        if relation and "positive" not in known and part.free_symbols <= expression.free_symbols:
            signs.append(operation(relation, from_sympy(part), number(0)))
    return kinds, signs
