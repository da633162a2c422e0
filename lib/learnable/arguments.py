"""Checks on numeric arguments, each of which names the argument it refuses, and sweeps over arrays."""

import functools
import inspect
import math
import numbers
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from learnable.language import tr


def fits_a_float(value: Fraction | int) -> bool:
    """Is the number far from both overflow and underflow?"""
    return abs(value.numerator.bit_length() - value.denominator.bit_length()) < 1000


def brief(value: Any) -> str:
    """Write a number for a message, however long it is.

    >>> brief(81), brief(Fraction(1, 20)), brief(3**100000)
    ('81', '0.05', '1.33497e47712')
    """
    if not isinstance(value, int | Fraction):
        return repr(value)
    if fits_a_float(value) and -1e15 < value < 1e15:
        rounds_to_whole = float(value).is_integer() and value.denominator != 1
        return str(value) if rounds_to_whole else repr(float(value)).removesuffix(".0")
    exponent, rest = divmod(math.log10(abs(value.numerator)) - math.log10(value.denominator), 1)
    return f"{'-' if value < 0 else ''}{10**rest:.6g}e{exponent:.0f}"


def real(name: str, value: Any, least: int | None = None) -> Fraction:
    """Return a finite number exactly. A float means the decimal it prints as, so 0.05 is 1/20."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real | Decimal):
        raise ValueError(f"{name} must be a number, not {value!r}")
    if isinstance(value, numbers.Rational):
        exact = Fraction(int(value.numerator), int(value.denominator))
    elif math.isfinite(value):
        exact = Fraction(str(value))
    else:
        raise ValueError(f"{name} must be a finite number, not {value}")
    if least is not None and exact < least:
        raise ValueError(tr("{name} must be at least {n}, not {x}", name=name, n=least, x=brief(exact)))
    return exact


def whole(name: str, value: Any, least: int = 0, most: int | None = None) -> int:
    """Return a whole number as an int. A float such as 1e6 will do."""
    exact = real(name, value, least)
    if exact.denominator != 1:
        raise ValueError(tr("{name} must be a whole number, not {x}", name=name, x=brief(exact)))
    if most is not None and exact > most:
        raise ValueError(tr("{name} must be at most {n}, not {x}", name=name, n=brief(most), x=brief(exact)))
    return exact.numerator


def trusted(name: str, value: Any) -> Any:
    """Return a count that a guarantee may rest on, refusing one that is only a lower bound from a search."""
    if getattr(value, "status", None) == "lower bound":
        raise ValueError(
            f"{name} = {brief(value)} is only a lower bound from a search, so nothing can rest on it; "
            "give a proved ceiling, or say complete=True if a grid is the whole class"
        )
    return value


def dimension(d: Any, least: int = 1) -> int:
    """Return a VC dimension, or an upper bound on one."""
    return whole("d", trusted("d", d), least)


def one_or_two(sides: Any) -> int:
    """Return the number of sides of a bound."""
    return whole("sides", sides, least=1, most=2)


def positive(name: str, value: Any) -> Fraction:
    """Return a number above zero."""
    exact = real(name, value)
    if exact <= 0:
        raise ValueError(f"{name} must be positive, not {brief(exact)}")
    return exact


def probability(name: str, value: Any, ends: bool = False) -> Fraction:
    """Return a number between 0 and 1, which may be 0 or 1 itself only if `ends` is set."""
    exact = real(name, value)
    if 0 < exact < 1 or (ends and exact in (0, 1)):
        return exact
    hint = " (write 5% as 0.05)" if 1 < exact <= 100 else ""
    raise ValueError(
        f"{name} must lie {'' if ends else 'strictly '}between 0 and 1, not {brief(exact)}{hint}"
    )


def real_array(name: str, values: Any, axes: int) -> Any:
    """Return finite numbers as an array of floats: a list if `axes` is 1, and a table if it is 2."""
    import numpy as np

    try:
        array = np.asarray(np.asarray(values) * 1.0, dtype=float)  # text cannot be multiplied
    except (TypeError, ValueError, OverflowError):
        array = np.empty(0)
    if array.ndim != axes or not array.size or not np.isfinite(array).all():
        shape = "list of finite numbers" if axes == 1 else "table of finite numbers, with rows of one length"
        raise ValueError(f"{name} must be a non-empty {shape}")
    return array


def _is_array(value: Any) -> bool:
    is_sequence = isinstance(value, list | tuple | range)
    return is_sequence or (hasattr(value, "__array__") and not isinstance(value, numbers.Number))


def sweeps(function: Callable[..., Any]) -> Callable[..., Any]:
    """Let a function of numbers take lists and arrays too, broadcast as NumPy does."""
    signature = inspect.signature(function)

    @functools.wraps(function)
    def swept(*args: Any, **kwargs: Any) -> Any:
        if not any(map(_is_array, (*args, *kwargs.values()))):
            return function(*args, **kwargs)
        import numpy as np

        given = signature.bind(*args, **kwargs).arguments
        # Object arrays keep huge integers and fractions exact.
        arrays = {name: np.asarray(value, dtype=object) for name, value in given.items() if _is_array(value)}
        grid = np.broadcast(*arrays.values())
        results = [function(**given | dict(zip(arrays, point, strict=True))) for point in grid]
        is_huge = any(isinstance(result, int) and result >= 2**63 for result in results)
        flat = np.array(results, dtype=object if is_huge else None)
        return flat.reshape(grid.shape + flat.shape[1:])[()]

    return swept
