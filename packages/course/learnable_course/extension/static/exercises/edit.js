// "Edit and check": a derivation as text, and the checker's verdict on it, typeset.
import "./progress.js";
import { ask } from "./python.js";

const { learnableProgress: progress } = window;
const FORM = `
  <label>${tr("Symbols")} <input type="text" name="symbols" placeholder="x y: real; n: natural"></label>
  <label>${tr("Given")} <input type="text" name="given" placeholder="x > 0; y < 1"></label>
  <label class="edit-lines">${tr("Lines")} <textarea name="lines" wrap="off"
    placeholder="(1 + x)^2&#10;= 1 + 2*x + x^2&#10;>= 1 + 2*x  # ${tr("a square")}"></textarea></label>
  <p class="self-check-note">${tr("A kind is real, positive, nonnegative, probability, integer, natural or positive integer.")}
    ${tr("Write formulas as you write answers, and start each later line with its relation. Ctrl+Enter checks.")}</p>
  <p class="self-check-actions"><button type="submit">${tr("Check")}</button>
    <button type="reset">${tr("Start again")}</button></p>
  <output></output>`;
const STATUS = { proved: "right", refuted: "wrong" };
let typesetter;

async function typeset(html) {
  const src = new URL("../python/temml.min.js", import.meta.url);
  await (typesetter ??= new Promise((onload) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror: onload }));
  }));
  const holder = document.createElement("div");
  holder.innerHTML = html; // written by the library, which escapes what the reader typed
  for (const span of holder.querySelectorAll(".math")) {
    const tex = span.textContent.slice(2, -2);
    if (window.temml) span.innerHTML = window.temml.renderToString(tex, { wrap: "none" });
  }
  return holder;
}

export async function open(panel) {
  const { data, index } = panel.dataset;
  const original = data ? (await (await fetch(data)).json())[index] : {};
  if (panel.querySelector("form")) return;
  const form = Object.assign(document.createElement("form"), { className: "self-check", innerHTML: FORM });
  Object.assign(form, { autocomplete: "off", autocapitalize: "off", spellcheck: false });
  const { symbols, given, lines } = form.elements;
  const output = form.querySelector("output");
  // An edit is kept under the lines that it started from, so it never turns up under another derivation.
  const place = (field) => ({ exercise: panel.dataset.page, numbers: original.lines ?? "", part: field.name });
  const values = () => ({ symbols: symbols.value, given: given.value, lines: lines.value });
  const changed = () => {
    for (const field of [symbols, given, lines]) progress.put(place(field), { text: field.value });
    lines.rows = Math.max(4, lines.value.split("\n").length + 1);
    if (output.dataset.status !== "waiting") output.replaceChildren();
  };
  for (const field of [symbols, given, lines]) {
    field.defaultValue = original[field.name] ?? "";
    field.value = progress.find(place(field))?.text ?? field.defaultValue;
  }
  lines.rows = Math.max(4, lines.value.split("\n").length + 1);
  form.addEventListener("input", changed);
  form.addEventListener("reset", (event) => {
    if (!data && lines.value && !confirm(tr("Erase your derivation?"))) event.preventDefault();
    else setTimeout(changed);
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (output.dataset.status === "waiting") return;
    const asked = values();
    let status = "unchecked";
    try {
      const { verdict, html } = await ask({ task: "recheck", original, ...asked }, output);
      const shown = await typeset(html);
      const isCurrent = JSON.stringify(asked) === JSON.stringify(values());
      output.replaceChildren(isCurrent ? shown : tr("The text has changed. Check it again."));
      if (isCurrent) status = STATUS[verdict] ?? "unreadable";
    } catch (error) {
      output.replaceChildren(error.message);
    }
    output.dataset.status = status;
  });
  panel.querySelector("p").replaceWith(form);
}
