// Reads a typed number or formula as learnable.answers.read does, but in floating point. Nothing is executed.
((shared) => {
  const { table, Unreadable, ambiguous, parses, show } = shared;
  const ROUNDING_ERROR = 1e-14;
  const LARGEST_FACTORIAL = 170;
  const BREAK = /[¶@∵∨→×÷][,.:]?|;|[,.:]+(?![\d.,:])/g;
  const WORDS = ["connectives", "vocabulary", "quantities"];
  const INFINITY = { head: "infinity", text: "∞" };

  function refuse(message) {
    throw new Unreadable(message);
  }

  function nearestInteger(value) {
    const nearest = Math.round(value);
    return Math.abs(value - nearest) <= ROUNDING_ERROR * Math.abs(value) ? nearest : null;
  }

  function count(value) {
    const whole = nearestInteger(value);
    if (whole !== null && whole >= 0) return whole;
    return refuse(tr("Factorials and binomial coefficients need whole numbers that are not negative."));
  }

  function binomial(top, bottom) {
    const n = count(top);
    if (bottom < 0 || count(bottom) > n) return 0;
    const smaller = Math.min(count(bottom), n - count(bottom));
    let value = 1;
    for (let i = 1; i <= smaller && value < Infinity; i++) value = (value * (n - smaller + i)) / i;
    return Math.round(value);
  }

  const factorial = (n) => (n > LARGEST_FACTORIAL ? Infinity : n === 0 ? 1 : n * factorial(n - 1));
  const divide = (top, bottom) => (bottom === 0 ? refuse(tr("The answer divides by zero.")) : top / bottom);
  const ln = (value) => (value > 0 ? Math.log(value) : refuse(tr("A logarithm needs a positive number.")));

  function power(base, exponent) {
    if (base === 0 && exponent < 0) return divide(1, base);
    const value = base ** (nearestInteger(exponent) ?? exponent);
    return Number.isNaN(value) ? refuse(tr("A negative number has no real root.")) : value;
  }

  const OPERATIONS = {
    "+": (a, b) => a + b,
    "-": (a, b) => a - b,
    "*": (a, b) => a * b,
    "/": divide,
    "^": power,
    negative: (value) => -value,
    ln,
    log: (value, base) => divide(ln(value), ln(base)),
    exp: Math.exp,
    sqrt: (value) => power(value, 0.5),
    factorial: (value) => factorial(count(value)),
    binomial,
    floor: (value) => nearestInteger(value) ?? Math.floor(value),
    ceiling: (value) => nearestInteger(value) ?? Math.ceil(value),
    abs: Math.abs,
    min: Math.min,
    max: Math.max,
  };

  // `values` is a Map that gives the symbols theirs.
  function evaluate({ head, args, text }, values) {
    if (head === "infinity") return Infinity;
    if (head === "constant") return text === "e" ? Math.E : Math.PI;
    if (head === "symbol") {
      return values?.get(text) ?? refuse(tr("The answer should be a number, but it has the letter {letter} in it.", { letter: text }));
    }
    const value = head === "number" ? Number(text) : OPERATIONS[head](...args.map((one) => evaluate(one, values)));
    return Number.isFinite(value) ? value : refuse(tr("A number in the answer is too large for this page."));
  }

  // What `read` gives, or null if that is unreadable.
  function attempt(read) {
    try {
      return read();
    } catch (error) {
      if (error instanceof Unreadable) return null;
      throw error;
    }
  }

  const letters = ({ head, args = [], text }) => (head === "symbol" ? [text] : args.flatMap(letters));
  const checkConstants = (tree) => (letters(tree).length ? tree.args?.forEach(checkConstants) : evaluate(tree));

  const substitute = (text, [pattern, replacement, flags = ""]) => text.replace(new RegExp(pattern, `g${flags}`), replacement);
  const rewrite = (text, ...groups) => groups.reduce((done, group) => table[group].reduce(substitute, done).trim(), text);

  function plainly(typed) {
    const limit = table.limits.characters;
    if (typed.length > limit) refuse(tr("The answer is too long: the limit is {limit} characters.", { limit }));
    const plain = rewrite(rewrite(typed, "before").normalize("NFKC"), "characters") || refuse(tr("The answer is empty."));
    return rewrite(plain, "mathematics", "accents", "idioms");
  }

  function* runs(text) {
    let start = 0;
    for (const mark of text.matchAll(BREAK)) {
      const run = text.slice(start, mark.index);
      if (run.split(/[([{]/).length > run.split(/[)\]}]/).length) continue;
      yield run;
      start = mark.index + mark[0].length;
    }
    yield text.slice(start);
  }

  function checkRelations(text, kind, relations) {
    const strict = kind === "integer" && /([<>])[¶ ]*(\d+)(?![.,]?\d)/.exec(text);
    if (strict) throw ambiguous(strict[2], BigInt(strict[2]) + (strict[1] === ">" ? 1n : -1n));
    if (kind === "formula" && /[<>]/.test(text)) refuse(tr("Give just the final value, with no equation or inequality."));
    for (const [, name, written] of text.matchAll(/([A-Za-zα-ω_]*) *([≤≥<>])/g)) {
      const sign = "≤<".includes(written) ? "<=" : ">=";
      if (relations && !relations.includes(sign) && !relations.includes(name + sign)) {
        if (sign === "<=") refuse(tr("This says 'at most', which the question does not ask. Give the value alone."));
        refuse(tr("This says 'at least', which the question does not ask. Give the value alone."));
      }
    }
  }

  function settleThousands(text, kind, size) {
    const [match, whole, mark, rest] = /^(-?[1-9]\d{0,2})([.,])(\d{3})$/.exec(text) ?? [];
    if (!match) return text;
    if (size !== undefined) return Math.abs(size) > 30 * Math.abs(whole) ? whole + rest : `(${whole}.${rest})`;
    if (kind === "integer" && mark + rest === ".000") throw ambiguous(whole, whole + rest);
    return text;
  }

  function trees(text, kind, size) {
    if (/^[+ ]*∞$/.test(text)) return [INFINITY];
    const found = parses(kind === "formula" ? text : settleThousands(text, kind, size), kind);
    found.forEach((tree) => (kind === "formula" ? checkConstants(tree) : evaluate(tree)));
    return found;
  }

  function offers(text, kind, size, relations) {
    checkRelations(text, kind, relations);
    const ends = [...runs(text)].map((run) => run.split(/[=≤≥<>]/).at(-1).trim()).filter(Boolean);
    for (const [sign, message] of Object.entries(table.refusals)) if (text.includes(sign)) refuse(message);
    if (text.includes("∨") && ends.length < 2) refuse(tr("This may be more than one answer. Give your answer alone."));
    if (!ends.length) refuse(tr("There is no number or formula in this."));
    const found = ends.map((end) => trees(end, kind, size));
    return found.length === 1 ? found[0].map((tree) => [tree]) : [found.map(([tree]) => tree)];
  }

  // Each way to take the text, as { values, isPlain, hasOr }. A key has `size` and `relations`.
  function readings(typed, kind, size, relations) {
    const family = kind === "formula" ? kind : "number";
    const plain = plainly(typed);
    const sentence = rewrite(plain, ...WORDS, "other words", "signs", "comments");
    const isPlain = !new RegExp(table.doubts[family]).test(sentence);
    let texts = [rewrite(sentence, "label", "asides")];
    for (const rule of [...table["other readings"], ...table[`other ${family}s`]]) {
      texts = [...new Set([...texts, ...texts.map((one) => substitute(one, rule))])].slice(0, table.limits.readings);
    }
    const read = (text) =>
      offers(rewrite(text, "conclusion"), kind, size, relations)
        .map((values) => ({ values, isPlain: isPlain && text === texts[0] && values.length === 1, hasOr: text.includes("∨") }));
    const found = texts.flatMap((text) => attempt(() => read(text)) ?? []);
    if (!found.length) read(texts[0]); // for its message
    if (!rewrite(plain, "preparation", "phrases", "known", ...WORDS, "evidence").includes("¿")) return found;
    return refuse(tr("I cannot tell whether these words offer this as your answer. Please give it alone."));
  }

  // One number or formula, where no key can choose among the readings.
  function readSingle(typed, kind) {
    const found = readings(typed, kind);
    const plain = found.filter(({ isPlain }) => isPlain);
    const [first, ...others] = (plain.length ? plain : found).flatMap(({ values }) => values);
    const agrees = (tree) => Math.abs(evaluate(tree) / evaluate(first) - 1) <= 1e-12 || evaluate(tree) === evaluate(first);
    const other = others.find((tree) => (kind === "formula" ? show(tree) !== show(first) : !agrees(tree)));
    if (other) throw ambiguous(show(first), show(other));
    return first;
  }

  // As mpmath writes them.
  function sixFigures(value) {
    const [digits, exponent] = value.toExponential(5).split("e");
    const pointed = (text) => String(Number(text)).replace(/^-?\d+$/, "$&.0");
    return exponent > -5 && exponent < 6 ? pointed(value.toPrecision(6)) : `${pointed(digits)}e${exponent}`;
  }

  // Gives { value, reading }.
  function describeNumber(tree) {
    const whole = nearestInteger(evaluate(tree));
    const value = whole ?? evaluate(tree);
    if (["number", "infinity"].includes((tree.head === "negative" ? tree.args[0] : tree).head)) {
      return { value, reading: show(tree) };
    }
    const exact = whole !== null && Math.abs(whole) < 1e13;
    return { value, reading: `${show(tree)} ${exact ? `= ${whole}` : `≈ ${sixFigures(value * (1 + 1e-10))}`}` };
  }

  Object.assign(shared, { readings, readSingle, describeNumber, evaluate, attempt, letters });
})(window.learnableAnswers);
