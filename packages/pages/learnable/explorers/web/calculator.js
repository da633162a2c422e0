// The calculator: the facts that solver.py finds with the library.
import { asRead, readNumber, tidy, writeNumber } from "./numbers.js";

// Each bound reads δ = sides · |H| · exp(−N · scale · ε^power).
const BOUNDS = {
  consistent: { sides: 1, scale: 1, power: 1 },
  "one-sided": { sides: 1, scale: 2, power: 2 },
  "two-sided": { sides: 2, scale: 2, power: 2 },
};

function solved(unknown, { sides, scale, power }, { size, n, eps, delta }) {
  const logFactor = Math.log(sides) + size;
  if (unknown === "delta") return Math.exp(logFactor - n * scale * eps ** power);
  const cost = (logFactor - Math.log(delta)) / scale;
  return unknown === "n" ? Math.ceil(cost / eps ** power) : (cost / n) ** (1 / power);
}

// The logarithm, since 3^1000 is too large for a float.
function readLogSize(typed) {
  const [base, exponent, ...more] = tidy(typed).split("^");
  const [a, b] = exponent === undefined ? [readNumber(base, Infinity), 1] : [readNumber(base), readNumber(exponent)];
  return !more.length && a >= 1 && b >= 0 && b <= 1e9 ? b * Math.log(a) : NaN;
}

function readGiven(name, typed) {
  if (name === "size") return readLogSize(typed);
  const value = readNumber(typed, name === "n" ? Infinity : undefined);
  if (name === "n") return Number.isInteger(value) && value >= 1 && value <= 1e15 ? value : NaN;
  return value >= (name === "eps" ? 1e-6 : 1e-100) && value < 1 ? value : NaN;
}

function echo(name, value) {
  if (name !== "size") return asRead(value);
  return value > 700 ? `exp(${asRead(value)})` : asRead(Number(Math.exp(value).toPrecision(12)));
}

function facts({ bound, solve, ...typed }, { changes, needs, swaps, symbols, messages, thousands }) {
  const tr = (message) => messages[message] ?? message;

  function written(value) {
    if (value < 1e-300) return tr("below 1e-300");
    if (value > 1e300) return tr("above 1e300");
    const digits = solve === "n" && value < 1e12 ? value.toLocaleString("en-US") : writeNumber(value, 4);
    return digits.replaceAll(",", thousands);
  }

  const names = Object.keys(needs).filter((name) => name !== solve);
  const given = Object.fromEntries(names.map((name) => [name, readGiven(name, typed[name])]));
  const unread = names.find((name) => Number.isNaN(given[name]));
  const asked = Object.fromEntries(names.map((name) => [`ask_${name}`, true]));
  if (unread) return { ...asked, problem: needs[unread] };

  const answer = solved(solve, BOUNDS[bound], given);
  const cases = [[tr("As given"), answer]];
  for (const name of names) {
    const [label, factor] = changes[name];
    const changed = name === "size" ? given.size + Math.log(factor) : given[name] * factor;
    cases.push([label, solved(solve, BOUNDS[bound], { ...given, [name]: changed })]);
  }
  const length = (value) => (solve === "n" ? value : Math.min(value, 1));
  const longest = Math.max(...cases.map(([, value]) => length(value)), 1e-300);
  return {
    ...asked,
    read: names.map((name) => `${symbols[name]} = ${echo(name, given[name])}`).join(", "),
    hints: Object.keys(swaps)
      .filter((name) => given[name] > 0.5)
      .map((name) => ({ hint: swaps[name].replace("{value}", asRead(1 - given[name])) })),
    answer: written(answer),
    vacuous: solve !== "n" && answer >= 1,
    cases: cases.map(([label, value]) => ({
      label,
      result: written(value),
      share: Math.floor((100 * length(value)) / longest + 0.501),
    })),
  };
}

export const behaviour = { facts };
