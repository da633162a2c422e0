// Rank the places that extension/search.py lists, and show the best with a line of their prose.
/* global PorterStemmer, ItalianStemmer */
const { pages, formulas: FORMULAS, simplified, english: IN_ENGLISH } = window.bookIndex;
const FORMULA = "\ufffc";
const TITLE_WEIGHT = { result: 14, section: 10, term: 8.5, page: 7, remark: 6, exercise: 3, reference: 1 };
const MOST_RESULTS = 40;
const EXCERPT = document.documentElement.lang.startsWith("zh") ? { before: 30, length: 110 } : { before: 70, length: 240 };
const ASKING = /是?为?什么(是|叫)?|如何|怎[么样]/g; // "what is" and "how", which Chinese runs on into the term
const HAN = /\p{sc=Han}/u;
const WORDS = /\p{sc=Han}+|[^\P{L}\p{sc=Han}]+|\d+(\.\d+)*/gu;
// Every edition's glossary has all the languages, so a word is tried in each.
const STEMMERS = [new PorterStemmer(), new ItalianStemmer()];
// Snowball takes "cattiva" for a verb, and so parts it from "cattive".
if (document.documentElement.lang === "it") STEMMERS.push({ stemWord: (word) => word.replace(/h?[aeio]$/, "") });

// Case, accents, apostrophes, -ise or -ize and traditional characters make no difference. Positions are kept.
function fold(text) {
  const plain = text.replace(/[À-ž\u3400-\u9fff]/g, (letter) => simplified[letter] ?? letter.normalize("NFD")[0]);
  return plain.toLowerCase().replaceAll("’", "'").replace(/iz(?=[aei])/g, "is");
}

// A pattern for the word with one letter changed, dropped, added, or swapped with the next.
function misspelt(word) {
  const slips = [...word].flatMap((letter, at, letters) => {
    const [before, after] = [letters.slice(0, at).join(""), letters.slice(at + 1)];
    const swapped = `${after[0] ?? ""}${letter}${after.slice(1).join("")}`;
    return [`(\\p{L}${letter}?)?${after.join("")}`, swapped].map((rest) => before + rest);
  });
  return [...slips, `${word}\\p{L}`].join("|");
}

// The book's other forms of a word. The stemmers know neither the spelling -ise nor the plural of "hypothesis".
function formsOf(word, vocabulary) {
  const regular = (each) => each.replace(/is(?=[aei])/g, "iz").replace(/sis$/, "ses");
  const stems = (each) => STEMMERS.map((stemmer) => stemmer.stemWord(regular(each)));
  const own = stems(word);
  const alike = vocabulary.filter((other) => other.startsWith(word.slice(0, 3)));
  return alike.filter((other) => stems(other).some((stem, language) => stem.length > 3 && stem === own[language]));
}

// Chinese has no spaces, and matches anywhere. A run that the book lacks is a slip, or else several words.
function chinese(run, text) {
  if (text.includes(run)) return [run];
  const slips = [...run].map((_, at, signs) => signs.with(at, "\\p{sc=Han}").join("")).join("|");
  if (run.length > 2 && new RegExp(slips, "u").test(text)) return [slips];
  const words = [...new Intl.Segmenter("zh", { granularity: "word" }).segment(run)].map(({ segment }) => segment);
  // The browser's dictionary lacks many of the book's words, and cuts them into single characters.
  const pairs = (signs) => {
    const pair = signs.slice(0, 2);
    return pair.length < 2 ? [] : text.includes(pair) ? [pair, ...pairs(signs.slice(2))] : pairs(signs.slice(1));
  };
  const parts = words.map((word) => (word.length > 1 ? ` ${word} ` : word)).join("").split(" ");
  const known = parts.flatMap((part) => (part.length > 1 && text.includes(part) ? part : pairs(part)));
  return known.length ? known : [run];
}

// A word matches whatever begins with it, its other forms, and itself with spaces in it. Failing those, it is a slip.
function alphabetic(word, { text, vocabulary }) {
  const whole = (forms) => `(?<![a-z])(?:${forms.join("|")})(?:'s|s)?(?![a-z])`;
  if (word.length < 3) return `(?<![a-z])${word}(?![a-z])`;
  const forms = [`${word}[a-z]*`, ...formsOf(word, vocabulary), ...(word.length > 4 ? [[...word].join("[ –-]?")] : [])];
  if (word.length < 4 || new RegExp(whole(forms), "u").test(text)) return whole(forms);
  const slip = new RegExp(`^(?:${misspelt(word)})$`, "u");
  const meant = vocabulary.filter((other) => slip.test(other) || slip.test(`${other}s`));
  return whole([word, ...meant.flatMap((other) => [other, ...formsOf(other, vocabulary)])]);
}

function patterns(query, book) {
  const sources = (fold(query).replace(/'s\b/g, "").replace(ASKING, " ").match(WORDS) ?? []).flatMap((word) => {
    if (/\d/.test(word)) return `(?<![\\d.])${word.replaceAll(".", "\\.")}(?!\\.?\\d)`;
    return HAN.test(word) ? chinese(word, book.text) : alphabetic(word, book);
  });
  return sources.map((source) => new RegExp(source, "gu"));
}

// How much of a name the words make up, or 0 unless it has them all.
function coverage(name, words) {
  const folded = fold(name).replace(/^(the |il |l[aoe] |gli |i |l')|[()]/g, "");
  const found = words.map((word) => folded.match(word)?.[0].length ?? 0);
  return found.includes(0) ? 0 : Math.min(1, found.reduce((sum, length) => sum + length + 1, -1) / folded.length);
}

function score(place, words) {
  const heading = `${place.number} ${place.title}`;
  const counts = words.map((word) => place.folded.match(word)?.length ?? 0);
  if (counts.includes(0)) return 0;
  const names = [place.title, place.number, heading, ...place.aliases];
  const named = Math.max(...names.map((name) => coverage(name, words)));
  const often = Math.min(...counts);
  const total = (named ? TITLE_WEIGHT[place.kind] * (1 + named) : 0) + often / (often + 4);
  const isMain = place.address.startsWith("chapters/") && place.kind !== "reference";
  return total / (isMain ? 1 : 4) / (IN_ENGLISH.includes(place.address) ? 3 : 1);
}

function rank(places, query) {
  const text = places.map(({ folded }) => folded).join("\n");
  const book = { text, vocabulary: [...new Set(text.match(/[a-z]{3,}/g))] };
  const words = patterns(query, book);
  if (!words.length) return [];
  const results = places.map((place) => ({ place, words, score: score(place, words) }));
  // A name in another language also finds what the edition's own term finds, after its own glossary entry.
  const isNamed = ({ kind, aliases }) => kind === "term" && aliases.some((name) => coverage(name, words) > 0.9);
  for (const term of places.filter(isNamed)) {
    const own = patterns(term.title, book);
    for (const result of results) {
      const translated = score(result.place, own) * 0.55;
      if (translated > result.score) Object.assign(result, { words: own, score: translated });
    }
  }
  return results.filter((result) => result.score > 0).sort((a, b) => b.score - a.score);
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A stretch of text as nodes, with the words marked and the formulas put back.
function rendered(text, formulas, words, start = 0, end = text.length) {
  const matches = words.flatMap((word) => [...fold(text).matchAll(word)]);
  const spans = [...matches, ...text.matchAll(FORMULA)].sort((a, b) => a.index - b.index);
  const nodes = [];
  let done = start;
  for (const { index, 0: found } of spans) {
    if (index < done || index >= end) continue;
    const special =
      found === FORMULA
        ? element("span", { innerHTML: FORMULAS[formulas[text.slice(0, index).split(FORMULA).length - 1]] })
        : element("mark", {}, text.slice(index, index + found.length));
    nodes.push(text.slice(done, index), special);
    done = index + found.length;
  }
  return [...nodes, text.slice(done, end)];
}

function excerpt({ kind, title, text, formulas }, words) {
  const first = Math.min(...words.map((word) => fold(text).search(word)).filter((index) => index >= 0));
  const isWhole = kind === "term";
  const fromTheTop = isWhole || first === Infinity || first < EXCERPT.before || coverage(title, words);
  const nextGap = (place) => place + text.slice(place).search(/[ \p{sc=Han}]|$/u);
  const start = fromTheTop ? 0 : nextGap(first - EXCERPT.before);
  const end = isWhole ? text.length : nextGap(start + EXCERPT.length);
  const own = formulas.slice(title.split(FORMULA).length - 1);
  const shown = rendered(text, own, words, start, end);
  return element("p", {}, start ? "… " : "", ...shown, end < text.length ? " …" : "");
}

function listed({ place, words }) {
  const name = ({ number, title, formulas }) => [number && `${number} `, ...rendered(title, formulas, [])];
  const link = element("a", { href: `${place.address}#${place.anchor}` }, ...name(place));
  const within = element("small", {}, ...(place === place.page ? [] : name(place.page)));
  return element("li", IN_ENGLISH.includes(place.address) ? { lang: "en" } : {}, link, within, excerpt(place, words));
}

const query = new URLSearchParams(location.search).get("q")?.slice(0, 200) ?? "";
if (query.trim()) {
  const places = Object.entries(pages).flatMap(([address, own]) =>
    own.map((place) => {
      const folded = fold(`${place.number} ${place.title} ${place.text} ${place.aliases.join(" ")}`);
      return Object.assign(place, { address, folded, page: own[0] });
    }),
  );
  const results = rank(places, query);
  const n = results.length;
  const count = n === 1 ? tr("1 result for “{query}”.", { query }) : tr("{n} results for “{query}”.", { n, query });
  const shown = n > MOST_RESULTS ? ` ${tr("The best {n} are shown.", { n: MOST_RESULTS })}` : "";
  for (const field of document.querySelectorAll("input[name=q]")) field.value = query;
  document.querySelector("#search-results").append(
    element("p", { role: "status" }, count + shown),
    element("ol", { className: "found" }, ...results.slice(0, MOST_RESULTS).map(listed)),
  );
}
