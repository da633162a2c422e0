// Cuts a typed formula into tokens, as learnable.answers.tokens does.
// These are plain scripts that share one object, because browsers refuse modules on pages opened as files.
window.learnableAnswers = (() => {
  const table = JSON.parse(document.getElementById("answer-spelling").textContent);

  class Unreadable extends Error {}

  const ambiguous = (first, second) =>
    new Unreadable(tr("This could mean {first} or {second}. Write the one you mean.", { first, second }));

  const BRACKETS = new Map([["(", ")"], ["[", "]"], ["{", "}"], ["⌈", "⌉"], ["⌊", "⌋"]]);
  const CLOSING = [...BRACKETS.values()];
  const SIGNS = [..."+-*/^!%,_", ...BRACKETS.keys(), ...CLOSING];
  const TWO_ARGUMENTS = ["binomial", "min", "max"];
  const WRITTEN_NUMBER = /^([.,]?\d+(?:[.,']\d+| \d{3}(?!\d))*)([eE][+-]?\d+)?/;
  const ARGUMENT = /^(\d*\.?\d+)([eE][+-]?\d+)?/;
  const GROUPED = /^([1-9]\d{0,2}([ '.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
  const LETTER = /^([A-Za-z])(?:_(?:\{ *([A-Za-z0-9]+) *\}|([A-Za-z0-9]+)))?/;

  // `grouped` settles 1,301 and 1.301 as 1301.
  function digits(written, grouped) {
    if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(written) && !grouped) {
      if (written.includes(",")) throw ambiguous(written.replace(",", ""), written.replace(",", "."));
      return written;
    }
    const match = GROUPED.exec(written);
    if (match) return match[1].replaceAll(match[2], "") + (match[3] ? `.${match[3]}` : "");
    if (/^\d*[.,]?\d+$/.test(written)) return written.replace(",", ".").replace(/^\./, "0.");
    throw new Unreadable(tr("'{text}' is not one number.", { text: written }));
  }

  function numberToken(match, text, position, answerKind) {
    const [all, written, exponent = ""] = match;
    const [before, after] = [text.slice(0, position), text[position + all.length]];
    if (exponent && answerKind === "formula") {
      const power = exponent.slice(1);
      throw ambiguous(`${written}*10^(${power})`, `${written}*e${/^\d/.test(power) ? "*" : ""}${power}`);
    }
    if (answerKind === "formula" && /(^|[^A-Za-z])[A-Za-z]$/.test(before) && after !== "^") {
      throw ambiguous(`${before.at(-1)}^${written}`, `${before.at(-1)}*${written}`);
    }
    const aloneInLog = before.endsWith("log(") && after === ")";
    if (aloneInLog && /^[1-9]\d*,\d+$/.test(written)) {
      throw ambiguous(`ln(${written.replace(",", ".")})`, `log(${written.replace(",", ", ")})`);
    }
    const grouped = answerKind === "integer" && written === text.replace(/^-/, "");
    return { kind: "number", text: digits(written, grouped) + exponent.toLowerCase(), length: all.length };
  }

  function nameToken(rest) {
    if (/^C ?\(/.test(rest)) return { kind: "function", text: "binomial", length: 1 };
    if (rest.startsWith("choose")) return { kind: "choose", text: "choose", length: "choose".length };
    const [longest] = ["symbol", "constant", "function"]
      .flatMap((kind) => Object.entries(table[`${kind}s`]).map(([word, text]) => ({ kind, word, text })))
      .filter(({ word }) => rest.startsWith(word))
      .sort((one, other) => other.word.length - one.word.length);
    const letter = LETTER.exec(rest);
    const subscript = letter?.[2] ?? letter?.[3];
    if (subscript) return { kind: "symbol", text: `${letter[1]}_${subscript}`, length: letter[0].length };
    if (longest) return { ...longest, length: longest.word.length };
    if (letter) return { kind: "symbol", text: letter[1], length: 1 };
    if ("=<>".includes(rest[0])) throw new Unreadable(tr("Give just the final value, with no equation or inequality."));
    throw new Unreadable(tr("The character '{text}' has no meaning here.", { text: [...rest][0] }));
  }

  // Nd is a product, but three letters in a row are more likely a word.
  function refuseWords(tokens) {
    const spelled = tokens.map(({ text, afterSpace }) => (afterSpace ? " " : "") + (/^[A-Za-z]$/.test(text) ? text : " "));
    const word = /\w{3,}/.exec(spelled.join(""));
    if (word) throw new Unreadable(tr("'{word}' is not a name that I know. For a product, put * between the letters.", { word }));
  }

  function tokenize(text, answerKind) {
    const tokens = [];
    const commasSeparate = [false]; // one entry for each open bracket
    let position = 0;
    while (position < text.length) {
      const afterSpace = text[position] === " ";
      if (afterSpace) position += 1;
      const rest = text.slice(position);
      const previous = tokens.at(-1) ?? { kind: "(", text: "(" };
      const number = (commasSeparate.at(-1) ? ARGUMENT : WRITTEN_NUMBER).exec(rest);
      let token;
      if (number && (rest[0] !== "," || [..."(+-*/"].includes(previous.kind))) {
        token = numberToken(number, text, position, answerKind);
      } else {
        token = SIGNS.includes(rest[0]) ? { kind: rest[0], text: rest[0], length: 1 } : nameToken(rest);
      }
      if (BRACKETS.has(token.kind)) commasSeparate.push(TWO_ARGUMENTS.includes(previous.text));
      else if (CLOSING.includes(token.kind) && commasSeparate.length > 1) commasSeparate.pop();
      tokens.push({ ...token, afterSpace });
      position += token.length;
    }
    refuseWords(tokens);
    return [...tokens, { kind: "end", text: "" }];
  }

  return { table, Unreadable, ambiguous, tokenize, BRACKETS, TWO_ARGUMENTS };
})();
