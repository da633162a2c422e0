// The table builder: the facts that table_game.py finds with the library.

function subsets(size, count, from = 0) {
  if (count === 0) return [[]];
  const firsts = Array.from({ length: size - from }, (_, step) => from + step);
  return firsts.flatMap((first) => subsets(size, count - 1, first + 1).map((rest) => [first, ...rest]));
}

function shatteredColumns(rows, n, k) {
  const patterns = (columns) => new Set(rows.map((row) => columns.map((column) => row[column]).join("")));
  return subsets(n, k).find((columns) => patterns(columns).size === 2 ** k) ?? [];
}

function facts({ n, k, rows }, bounding) {
  const clash = shatteredColumns(rows, n, k);
  const mark = (column) => (clash.includes(column) ? "clash" : "calm");
  const all = Array.from({ length: 2 ** n }, (_, code) => code.toString(2).padStart(n, "0"));
  const fits = (row) => !rows.includes(row) && !shatteredColumns([...rows, row], n, k).length;
  const most = bounding[n][k];
  const open = !clash.length && all.some(fits);
  return {
    columns: Array.from({ length: n }, (_, column) => ({ count: column + 1, mark: mark(column) })),
    table: rows.map((row) => ({ cells: [...row].map((bit, column) => ({ bit, mark: mark(column) })) })),
    offers: all.map((row) => ({
      row,
      chosen: String(rows.includes(row)),
      sets: JSON.stringify(rows.includes(row) ? rows.filter((other) => other !== row) : [...rows, row]),
    })),
    clash: clash.map((column) => `x${"₁₂₃₄₅"[column]}`).join(", "),
    patterns: 2 ** k,
    size: rows.length,
    most,
    open,
    full: !clash.length && rows.length === most,
    stuck: !clash.length && !open && rows.length < most,
  };
}

export const behaviour = { facts };
