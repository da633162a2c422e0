// Judges an answer as learnable.answers.judging does, against a key from learnable.answers.pages.
((shared) => {
  const { table, Unreadable, readings, readSingle, describeNumber, evaluate, attempt, letters, show } = shared;
  const AGREEMENT = 1e-10;
  const SEVERAL = tr("This holds more than one value. Give your answer alone.");
  const WHOLE = tr("The answer is a whole number.");
  const NO_KEY = tr("No key is at hand, so this confirms only that the answer can be read.");

  // Each of these takes a value, and gives its `reading`, whether it `matches` a target, and what else it can tell.
  function option(text, kind) {
    const ticked = text === "none" ? [] : [...text].sort();
    const [value, reading] = kind === "truth" ? [text, text] : [ticked.join(""), ticked.join(", ") || "none"];
    return { reading: table.options[reading] ?? reading, matches: (target) => value === target.value };
  }

  function number(tree, kind, key) {
    const { value, reading } = describeNumber(tree);
    const matches = (target) => value === Number(target.value) || Math.abs(value - target.value) <= target.within;
    const misshapen = kind === "integer" && value !== Math.round(value);
    const roundsToKey = misshapen && Math.abs(value - key?.value) < 1;
    const distance = (target) => (kind === "number" && Math.round(1e9 * Math.abs(target.value / value - 1))) || 0;
    return { reading, matches, distance, misshapen, roundsToKey, fault: misshapen ? WHOLE : "" };
  }

  const swapCase = (name) =>
    name.replace(/./g, (one) => (one === one.toLowerCase() ? one.toUpperCase() : one.toLowerCase()));

  // Takes n for N, or N for n, where the key has one of them and the answer only the other.
  function respell(tree, typed, expected) {
    if (tree.args) return { ...tree, args: tree.args.map((one) => respell(one, typed, expected)) };
    const other = swapCase(tree.text);
    const isMeant = tree.head === "symbol" && expected.includes(other) && !typed.includes(other);
    return isMeant && !expected.includes(tree.text) ? { ...tree, text: other } : tree;
  }

  function sameValues(answer, target, key) {
    if ([answer.head, target.head].includes("infinity")) return answer.head === target.head;
    const strangers = [...new Set(letters(answer))].filter((name) => !key.letters.includes(name)).sort();
    let [agreed, gaps] = [0, 0];
    for (const [row, point] of key.grid.entries()) {
      const values = new Map(key.letters.map((name, i) => [name, point[i]]));
      strangers.forEach((name, i) => values.set(name, (i + 2) ** 2 + row));
      const [expected, found] = [target, answer].map((tree) => attempt(() => evaluate(tree, values)));
      if (expected === null) continue;
      if (found === null) gaps += expected === 0 ? 0 : 1;
      else if (Math.abs(found - expected) > AGREEMENT * (Math.abs(expected) || 1)) return false;
      else agreed += 1;
    }
    return agreed > gaps;
  }

  const character = (name) => Object.keys(table.symbols).find((one) => one.length === 1 && table.symbols[one] === name);

  function formula(typed, kind, key) {
    const expected = key ? letters(readSingle(key.value, kind)) : [];
    const tree = respell(typed, letters(typed), expected);
    const absent = [...new Set(expected)].filter((name) => !letters(tree).includes(name)).sort();
    const names = absent.map((name) => character(name) ?? name).join(", ");
    return {
      reading: show(tree),
      matches: (target) => sameValues(tree, readSingle(target.value, kind), key),
      foreign: letters(tree).filter((name) => !key?.letters?.includes(name)).sort()[0],
      fault: names && tr("The answer should depend on {letters}.", { letters: names }),
    };
  }

  const READERS = { integer: number, number, formula, truth: option, choice: option, choices: option };
  const result = (status, fields) => ({ status, reading: "", message: "", checked: "", slip: "", ...fields });

  function verdict(kind, key, value) {
    const { reading, matches, distance = () => 0, misshapen, roundsToKey, foreign, fault = "" } = READERS[kind](value, kind, key);
    const { checked } = key;
    if (!misshapen && matches(key)) return [result("right", { reading, checked })];
    if (foreign) return [result("unreadable", { message: tr("The exercise gives no meaning to {letter} in this answer.", { letter: foreign }) })];
    const [slip] = key.slips.filter(matches).sort((one, other) => distance(one) - distance(other));
    const mayStandBeside = kind === "integer" ? roundsToKey : slip?.name === "too few figures";
    return [result("wrong", { reading, checked, message: slip?.advice ?? fault, slip: slip?.name ?? "" }), mayStandBeside];
  }

  // Right if some reading is. Wrong only if the meaning is plain, and nothing in the text is right.
  function judgeReadings(kind, key, found) {
    const isRight = ({ status }) => status === "right";
    const judged = [];
    for (const { values, isPlain, hasOr } of found) {
      const verdicts = values.map((value) => verdict(kind, key, value));
      const results = verdicts.map(([one]) => one);
      if (results.some(isRight) && verdicts.every(([one, isRough]) => isRight(one) || (isRough && !hasOr))) return results.find(isRight);
      judged.push({ results, isPlain });
    }
    const [first, ...others] = judged[0].results;
    if (others.length || judged.some(({ results }) => results.some(isRight))) return result("unreadable", { message: SEVERAL });
    const plain = judged.filter(({ isPlain }) => isPlain).map(({ results }) => results[0]);
    if (plain.length || first.status === "unreadable") return plain.find(({ slip }) => slip) ?? first;
    const message = tr("If this means {reading}, it is not right. To have it judged, give the answer alone, with every sign.", { reading: first.reading });
    return result("unreadable", { message });
  }

  // `key` may be null. Options come as they were ticked: "true", "B", "AC" or "none".
  function judge(kind, key, text) {
    if (!text.trim()) return result("missing");
    const isOption = READERS[kind] === option;
    try {
      if (!key) {
        const { reading } = READERS[kind](isOption ? text : readSingle(text, kind), kind);
        return result("unchecked", { reading, message: NO_KEY });
      }
      if (isOption) return verdict(kind, key, text)[0];
      return judgeReadings(kind, key, readings(text, kind, kind === "formula" ? undefined : Number(key.value), key.relations));
    } catch (error) {
      if (error instanceof Unreadable) return result("unreadable", { message: error.message });
      throw error;
    }
  }

  Object.assign(shared, { judge });
})(window.learnableAnswers);
