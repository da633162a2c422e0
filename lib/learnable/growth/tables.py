"""Tables of dichotomies and the bounding function B(N,k)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, product
from typing import Any, NamedTuple

from learnable.arguments import whole
from learnable.growth.functions import sauer
from learnable.language import tr
from learnable.terms.markup import all_of

Row = tuple[int, ...]
Columns = tuple[int, ...]
Rows = Iterable[Sequence[Any]]

MOST_CELLS = 20_000_000  # that a search may read, or a new table hold


def bounding(n: int, k: int) -> int:
    """The bounding function $B(n,k)$: the most rows of a table with no $k$ columns shattered.

    Parameters
    ----------
    n
        The number of columns, or points.
    k
        The break point: no k columns may be shattered.

    Examples
    --------
    >>> bounding(4, 3)
    11
    """
    return sauer(whole("k", k, least=1) - 1)(n)


def bounding_by_recursion(n: int, k: int) -> int:
    """$B(n,k)$ from $B(0,k) = B(n,1) = 1$ and $B(n,k) = B(n-1,k) + B(n-1,k-1)$.

    Parameters
    ----------
    n
        The number of columns, or points.
    k
        The break point: no k columns may be shattered.

    Examples
    --------
    >>> bounding_by_recursion(4, 3)
    11
    """
    n = whole("n", n, most=2000)
    line = [1] * min(whole("k", k, least=1), n + 1)
    for _ in range(n):
        line = [1] + [line[j] + line[j - 1] for j in range(1, len(line))]
    return line[-1]


def bounding_by_search(n: int, k: int) -> int:
    r"""$B(n,k)$ from its definition, by trying every table. Feasible for $n \le 4$.

    Parameters
    ----------
    n
        The number of columns, or points.
    k
        The break point: no k columns may be shattered.

    Examples
    --------
    >>> bounding_by_search(3, 2)
    4
    """
    return max(map(len, maximal_tables(n, k)))


def maximal_tables(n: int, k: int) -> list[list[Row]]:
    """Every table with no k columns shattered to which no row can be added. Feasible for n ≤ 4.

    Parameters
    ----------
    n
        The number of columns, or points.
    k
        The break point: no k columns may be shattered.

    Examples
    --------
    >>> sorted({len(table) for table in maximal_tables(4, 3)})
    [10, 11]
    """
    n, k = whole("n, in a search of every table,", n, most=4), whole("k", k, least=1)
    cube = list(product((0, 1), repeat=n))
    # A set of rows is a bit mask over the cube. Each set of k columns must miss a pattern: choose which.
    tables = {2 ** len(cube) - 1}
    for columns in combinations(range(n), k):
        avoiding = [
            sum(1 << i for i, row in enumerate(cube) if _restrict(row, columns) != pattern)
            for pattern in product((0, 1), repeat=k)
        ]
        tables = {table & mask for table in tables for mask in avoiding}
    maximal: list[int] = []
    for table in sorted(tables, key=lambda mask: (-mask.bit_count(), mask)):
        if not any(table & larger == table for larger in maximal):
            maximal.append(table)
    return [[row for i, row in enumerate(cube) if table >> i & 1] for table in maximal]


def extremal_table(n: int, k: int) -> list[Row]:
    """One table that attains B(n,k): all rows with fewer than k ones.

    Parameters
    ----------
    n
        The number of columns, or points.
    k
        The break point: no k columns may be shattered.

    Examples
    --------
    >>> extremal_table(3, 2)
    [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]
    """
    n, k = whole("n", n, most=1000), whole("k", k, least=1)
    if n * bounding(n, k) > MOST_CELLS:
        raise ValueError(f"the table for n = {n}, k = {k} has more than {MOST_CELLS:,} cells; lower n or k")
    places = (ones for count in range(min(k, n + 1)) for ones in combinations(range(n), count))
    return [tuple(int(column in ones) for column in range(n)) for ones in places]


def read_table(rows: Rows | str) -> list[Row]:
    """Return the rows as 0/1 tuples. One string may hold them all, between spaces or commas.

    Parameters
    ----------
    rows
        Tuples of 0s and 1s, or strings such as "011".

    Examples
    --------
    >>> read_table("01, 11")
    [(0, 1), (1, 1)]
    """
    if not isinstance(rows, Iterable):
        raise ValueError(f"a table is a list of rows, such as ['011', '101'], not {rows!r}")
    table = []
    for row in rows.replace(",", " ").split() if isinstance(rows, str) else rows:
        if not isinstance(row, Iterable) or any(entry not in (0, 1, "0", "1") for entry in row):
            raise ValueError(
                tr("a row is a sequence of 0s and 1s, such as '011' or (0, 1, 1), not {x!r}", x=row)
            )
        table.append(tuple(map(int, row)))
    if len({len(row) for row in table}) > 1:
        raise ValueError(tr("the rows must all have the same length"))
    return table


def _restrict(row: Row, columns: Columns) -> Row:
    return tuple(row[column] for column in columns)


def _shattered(table: list[Row], largest: int) -> Iterator[Columns]:
    """Yield the shattered sets of at most `largest` columns, extending only sets that are shattered."""
    level: list[Columns] = [()] if table else []
    cells = 0
    while level:
        yield from level
        size, width = len(level[0]) + 1, len(table[0])
        if size > largest or 2**size > len(table):
            return
        wider = ((*old, new) for old in level for new in range(max(old, default=-1) + 1, width))
        candidates = list(islice(wider, MOST_CELLS // len(table) + 1))
        cells += len(candidates) * len(table) * size
        if cells > MOST_CELLS:
            raise ValueError(f"this search reads over {MOST_CELLS:,} cells; use fewer rows or columns")
        level = [new for new in candidates if len({_restrict(row, new) for row in table}) == 2**size]


def shattered_columns(rows: Rows, k: int | None = None) -> list[Columns]:
    """The sets of k columns on which the table shows all 2^k patterns; of any size if k is omitted.

    Parameters
    ----------
    rows
        The table, in any form that `read_table` takes.
    k
        The size of the sets.

    Examples
    --------
    >>> shattered_columns(["000", "001", "010", "011"], 2)
    [(1, 2)]
    """
    table = read_table(rows)
    if k is None:
        return list(_shattered(table, len(table)))
    k = whole("k", k)
    return [columns for columns in _shattered(table, k) if len(columns) == k]


def missing_patterns(rows: Rows, columns: Iterable[int]) -> list[Row]:
    """The patterns that these columns never show: none exactly when they are shattered.

    Parameters
    ----------
    rows
        The table, in any form that `read_table` takes.
    columns
        Their positions, counted from 0.

    Examples
    --------
    >>> missing_patterns("000 011 101", [0, 1])
    [(1, 1)]
    """
    table = read_table(rows)
    chosen = tuple(whole("a column", i, most=len(table[0]) - 1 if table else None) for i in columns)
    seen = {_restrict(row, chosen) for row in table}
    patterns = product((0, 1), repeat=whole("the number of columns", len(chosen), most=20))
    return [pattern for pattern in patterns if pattern not in seen]


class Split(NamedTuple):
    """A table grouped by all but its last column. It has alpha + 2 beta rows."""

    single: list[Row]
    paired: list[Row]

    @property
    def alpha(self) -> int:
        """The number of `single` rows, whose prefix occurs with one ending only."""
        return len(self.single)

    @property
    def beta(self) -> int:
        """The number of `paired` prefixes, which occur with both endings."""
        return len(self.paired)

    @property
    def prefixes(self) -> list[Row]:
        """The alpha + beta distinct prefixes."""
        return [row[:-1] for row in self.single] + self.paired


def split(rows: Rows) -> Split:
    """Split a table as the proof of Sauer's lemma does.

    Parameters
    ----------
    rows
        The table, in any form that `read_table` takes.

    Examples
    --------
    >>> parts = split(extremal_table(4, 3))
    >>> parts.alpha, parts.beta
    (3, 4)
    """
    endings: dict[Row, set[int]] = {}
    for row in read_table(rows):
        if not row:
            raise ValueError("a table needs at least one column to be split")
        endings.setdefault(row[:-1], set()).add(row[-1])
    single = [(*prefix, *last) for prefix, last in endings.items() if len(last) == 1]
    return Split(single, [prefix for prefix, last in endings.items() if len(last) == 2])


def _points(columns: Columns) -> str:
    return "{" + ", ".join(f"x{column + 1}" for column in columns) + "}"


@dataclass(frozen=True)
class Step:
    """One row offered to the greedy search, and the sets of columns that it would shatter."""

    row: Row
    accepted: bool
    shattered: list[Columns]
    reason: str


def greedy_search(n: int, k: int, order: Rows | None = None) -> list[Step]:
    """Offer rows one by one, in counting order by default, keeping each unless k columns get shattered.

    Parameters
    ----------
    n
        The number of columns, or points.
    k
        The break point: no k columns may be shattered.
    order
        The rows to offer, in order.

    Examples
    --------
    >>> greedy_search(3, 2)[3].reason
    'it would shatter {x2, x3}'
    """
    n, k = whole("n", n, most=10), whole("k", k, least=1)
    seen: dict[Columns, set[Row]] = {columns: set() for columns in combinations(range(n), k)}
    kept, steps = set(), []
    for row in product((0, 1), repeat=n) if order is None else read_table(order):
        if len(row) != n:
            raise ValueError(f"the rows of order must have n = {n} entries, not {len(row)}")
        full = [columns for columns in seen if len(seen[columns] | {_restrict(row, columns)}) == 2**k]
        if row in kept:
            steps.append(Step(row, False, [], tr("it is in the table already")))
        elif full:
            reason = tr("it would shatter {sets}", sets=all_of(map(_points, full)))
            steps.append(Step(row, False, full, reason))
        else:
            steps.append(Step(row, True, [], tr("no set of size {k} is shattered", k=k)))
            kept.add(row)
            for columns, patterns in seen.items():
                patterns.add(_restrict(row, columns))
    return steps


@dataclass(frozen=True)
class TableVerdict:
    """Whether a table obeys its break point (`valid`), and has B(N,k) rows as well (`extremal`)."""

    valid: bool
    extremal: bool
    shattered: list[Columns]
    reason: str

    def __bool__(self) -> bool:
        return self.valid


def check_table(rows: Rows, k: int) -> TableVerdict:
    """Test a table of your own: are its rows distinct, with no k columns shattered?

    Parameters
    ----------
    rows
        The table, in any form that `read_table` takes.
    k
        The break point: no k columns may be shattered.

    Examples
    --------
    >>> check_table("111 110 101 011", 2).reason
    'no set of size 2 is shattered, and the number of rows is 4, where B(3,2) = 4'
    """
    table, k = read_table(rows), whole("k", k, least=1)
    if not table:
        raise ValueError(tr("the table has no rows"))
    shattered, n = shattered_columns(table, k), len(table[0])
    if shattered:
        reason = tr("{points} is shattered", points=_points(shattered[0]))
        return TableVerdict(False, False, shattered, reason)
    if len(set(table)) < len(table):
        repeated = next("".join(map(str, row)) for row in table if table.count(row) > 1)
        return TableVerdict(False, False, [], tr("the row {row} is repeated", row=repeated))
    most = bounding(n, k)
    reason = tr("no set of size {k} is shattered, and the number of rows is {rows}, where B({n},{k}) = {b}")
    return TableVerdict(True, len(table) == most, [], reason.format(k=k, rows=len(table), n=n, b=most))
