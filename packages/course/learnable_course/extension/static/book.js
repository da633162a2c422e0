// Whatever scrolls sideways must say so, and be reachable from the keyboard.
function markScroller(box) {
  const hidden = box.scrollWidth - box.clientWidth;
  if (box.clientWidth > 0 && hidden > 1 && /auto|scroll/.test(getComputedStyle(box).overflowX)) {
    box.tabIndex = 0;
    box.dataset.hides = `${box.scrollLeft > 1 ? "left" : ""} ${box.scrollLeft < hidden - 1 ? "right" : ""}`;
  } else if ("hides" in box.dataset) delete box.dataset.hides;
}

async function watchScrollers(article) {
  const markAll = () => article.querySelectorAll("div, pre, figure, p, mjx-container").forEach(markScroller);
  await window.MathJax?.startup?.promise;
  await document.fonts.ready;
  markAll();
  new ResizeObserver(markAll).observe(article);
  article.addEventListener("scroll", (event) => markScroller(event.target), true);
}

function offerCodeChoice(article) {
  if (!article.querySelector("div.cell_input")) return;
  const choice = Object.assign(document.createElement("select"), { className: "code-choice" });
  choice.ariaLabel = tr("How much code to show");
  choice.append(new Option(tr("Main code"), "main"), new Option(tr("All code"), "all"), new Option(tr("No code"), "none"));
  const apply = () => {
    document.documentElement.dataset.code = choice.value;
    for (const fold of article.querySelectorAll("div.cell > details.hide:has(.cell_input)")) {
      fold.open = choice.value === "all";
    }
  };
  choice.value = localStorage.getItem("learnable-code");
  choice.value ||= "main";
  if (choice.value !== "main") apply();
  choice.addEventListener("change", () => {
    apply();
    localStorage.setItem("learnable-code", choice.value);
  });
  document.querySelector(".article-header-buttons")?.prepend(choice);
}

// Pointing at a result in the ledger's map picks out everything that it rests on. A click makes that stay.
function traceSupport(map) {
  const rows = [...map.querySelectorAll("li")];
  const paths = [...map.querySelectorAll("path[data-to]")];
  let chosen;
  const trace = (event) => {
    const pointed = event.type === "mouseleave" ? null : event.target.closest("li");
    if (event.type === "click" && pointed) {
      // The first click on a row chooses it, and the next follows its link. Enter follows it at once.
      if (pointed !== chosen && event.detail) event.preventDefault();
      chosen = pointed;
    }
    const start = rows.indexOf(event.type === "focusin" ? pointed : (chosen ?? pointed));
    const reached = new Set(start < 0 ? [] : [start]);
    for (const row of reached) {
      for (const { dataset } of paths) if (Number(dataset.to) === row) reached.add(Number(dataset.from));
    }
    rows.forEach((row, index) => row.classList.toggle("traced", reached.has(index)));
    for (const path of paths) path.classList.toggle("traced", reached.has(Number(path.dataset.to)));
  };
  for (const type of ["mouseover", "focusin", "mouseleave", "click"]) map.addEventListener(type, trace);
}

// A link to another language leads to the place in view. Sphinx counts ids such as id3 anew in each language.
function keepPlace({ target: link }) {
  if (!link.matches?.(".languages a")) return;
  const top = (place) => place.getBoundingClientRect().top;
  const places = [...document.querySelectorAll(".bd-article :is(section, .admonition, figure, dt, details)[id]")];
  const passed = places.filter((place) => place.offsetHeight && top(place) < 150 && !/^id\d|-content$/.test(place.id));
  const named = document.querySelector(":target");
  const place = named && top(named) >= 0 && top(named) < innerHeight ? named : scrollY && passed.at(-1);
  Object.assign(link, { hash: place?.id ?? "", search: location.search });
}
for (const type of ["pointerdown", "focusin", "click"]) document.addEventListener(type, keepPlace);

// The phone's drawers are dialogs, which a link within the page would leave open.
document.addEventListener("click", (event) => event.target.closest("dialog a[href]")?.closest("dialog").close());

// The editor needs Python, and Python a web server. Without them a panel says what to do instead.
document.addEventListener("toggle", async ({ target: panel }) => {
  if (!panel.matches(".edit-and-check[open][data-page]") || location.protocol === "file:") return;
  const note = panel.querySelector(":scope > p");
  if (!note) return;
  note.textContent = tr("Loading…");
  try {
    await (await import("./exercises/edit.js")).open(panel);
  } catch {
    note.textContent = tr("The editor could not be loaded. Check the connection, and reload the page.");
  }
}, true);

for (const article of document.querySelectorAll(".bd-article")) {
  offerCodeChoice(article);
  article.querySelectorAll(".ledger-map").forEach(traceSupport);
  for (const image of article.querySelectorAll("figure > img")) {
    image.addEventListener("click", () => image.parentElement.classList.toggle("enlarged"));
  }
  addEventListener("load", () => watchScrollers(article));
}

// sphinx-copybutton has no words for zh-Hans, and in Italian says "Copied" before the press.
/* global messages, locale, iconCopy: true, iconCheck: true */
Object.assign(messages[locale], { copy: tr("Copy"), copy_success: tr("Copied!"), copy_failure: tr("Failed to copy") });
iconCopy = iconCopy.replace(/(?<=<title>)[^<]*/, tr("Copy to clipboard"));
iconCheck = iconCheck.replace(/(?<=<title>)[^<]*/, tr("Copied!"));
