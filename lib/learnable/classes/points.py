"""Reading points exactly, writing numbers briefly, and packing labellings into integers."""

import numbers
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from learnable.arguments import brief, real
from learnable.classes.results import Row
from learnable.language import tr_count

Number = int | Fraction
Vector = tuple[Number, ...]


def frozen(x: Any) -> Any:
    """Return a point in a form that can be hashed: lists and arrays become tuples."""
    x = x.tolist() if hasattr(x, "tolist") else x
    return tuple(map(frozen, x)) if isinstance(x, list | tuple) else x


def coordinates(x: Any) -> tuple[Any, ...]:
    """Return a point as a tuple. A number is a point with one coordinate."""
    x = frozen(x)
    return x if isinstance(x, tuple) else (x,)


def _exact(value: Any) -> Number:
    if isinstance(value, int | numbers.Integral):
        return int(value)
    exact = real("a coordinate", value)
    return exact.numerator if exact.denominator == 1 else exact


def vector(x: Any, dim: int) -> Vector:
    """Return exact coordinates. A float means the decimal it prints as.

    >>> vector([0.1, 2], 2)
    (Fraction(1, 10), 2)
    """
    point = coordinates(x)
    if len(point) != dim:
        raise ValueError(
            tr_count(
                "a point of this class has {n} coordinate, and {x!r} does not",
                "a point of this class has {n} coordinates, and {x!r} does not",
                dim,
                x=x,
            )
        )
    return tuple(map(_exact, point))


def dot(u: Iterable[Any], v: Iterable[Any]) -> Any:
    return sum(a * b for a, b in zip(u, v, strict=True))


def opposite(v: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(-c for c in v)


def away_from(points: list[Vector], dim: int) -> Vector:
    """A point at a distance of at least 2 from all of these."""
    return (max((x[0] for x in points), default=0) + 2,) + (0,) * (dim - 1)


def show(value: Any) -> str:
    """Write a number or a point for the name of a hypothesis, rounding long numbers."""
    if isinstance(value, tuple):
        return "(" + ", ".join(map(show, value)) + ")"
    if isinstance(value, float):
        return f"{value:.6g}"
    if isinstance(value, int | Fraction) and max(abs(value.numerator), value.denominator) > 10**6:
        return f"{float(value):.6g}" if 1e-300 < max(value, -value) < 1e300 else brief(value)
    return str(value)


def call(name: str, *arguments: Any, **switches: bool) -> str:
    """The name of a class: the call that makes it, with the switches that are on."""
    words = [*map(str, arguments), *(f"{key}=True" for key, on in switches.items() if on)]
    return f"{name}({', '.join(words)})"


def show_sum(coefficients: Iterable[Number], terms: Iterable[str]) -> str:
    """Write a linear combination.

    >>> show_sum([1, -2, 0, 3], ["x1", "x2", "x3", ""])
    'x1 - 2·x2 + 3'
    """
    products = [f"{show(c)}·{term}".rstrip("·") for c, term in zip(coefficients, terms, strict=True) if c]
    text = " " + " + ".join(products).replace("+ -", "- ")
    return text.replace(" 1·", " ").replace(" -1·", " -").strip() or "0"


def pack(labels: Iterable[int]) -> int:
    """A mask with one byte a point: &, | and ^ then act on whole labellings, and unpacking is quick."""
    return int.from_bytes(bytes(labels), "little")


def unpack(mask: int, n: int) -> Row:
    return tuple(mask.to_bytes(n, "little"))
