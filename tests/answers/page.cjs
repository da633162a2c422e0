// Runs the page's scripts on { scripts, table, messages, cases } from standard input, and prints their verdicts.
const { readFileSync } = require("node:fs");
const { runInNewContext } = require("node:vm");

const { scripts, table, messages, cases } = JSON.parse(readFileSync(0, "utf8"));
const tr = (message, fields) => (messages[message] ?? message).replace(/\{(\w+)\}/g, (_, name) => fields[name]);
const page = { tr, window: {}, document: { getElementById: () => ({ textContent: JSON.stringify(table) }) } };
runInNewContext(scripts.map((path) => readFileSync(path, "utf8")).join("\n"), page);
const { judge } = page.window.learnableAnswers;
console.log(JSON.stringify(cases.flatMap(([kind, key, texts]) => texts.map((text) => judge(kind, key, text)))));
