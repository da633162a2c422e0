// What a typesetter does and a browser does not. Heights are shares of a page.
const WASTE_ALLOWED = 0.25;
const GAP_ALLOWED = 0.05;
const SMALLEST_FLOAT = 0.75;
const LEADINGS = [1.3, 1.27, 1.33, 1.24, 1.36]; // the first that fills over half of the last page
const MAP_HEIGHT_PX = 860;
const HEADINGS = "h2, h3, .rubric";
const BOXES = ".admonition, .output > div, .cell_input, table, pre";
const FLOATS = "figure, div.cell:has(figure, .lx)";

const all = (selector) => [...document.querySelectorAll(`main :is(${selector})`)];

// Headless Chromium has no dictionaries, so `breakWords` gives each word its soft hyphens.
async function hyphenate() {
  const texts = all("p, dd, li")
    .flatMap((block) => [block, ...block.querySelectorAll("em, strong, a, .caption-text, .std")])
    .filter((element) => !element.closest(".lx, .admonition-title"))
    .flatMap((element) => [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE));
  const broken = await window.breakWords(texts.map((node) => [node.data, node.parentElement.closest("[lang]").lang]));
  texts.forEach((node, index) => (node.data = broken[index]));
  return texts;
}

// Within a line, a soft hyphen would hide its word from a search of the PDF.
function dropUnusedHyphens(texts) {
  const range = document.createRange();
  const left = (node, index) => {
    range.setStart(node, index);
    range.setEnd(node, index + 1);
    return [...range.getClientRects()].at(-1)?.left;
  };
  const kept = texts.map((node) =>
    node.data.replace(/\u00ad/g, (hyphen, at) => (left(node, at + 1) < left(node, at - 1) ? hyphen : "")),
  );
  texts.forEach((node, index) => (node.data = kept[index]));
}

// Paper cannot scroll, so what is too wide is set smaller.
function shrinkWide() {
  const boxes = all(".formula, mjx-container[display], .lp-math, :has(> table), .ledger p");
  const scales = boxes.map((box) => box.clientWidth / box.scrollWidth);
  boxes.forEach((box, index) => {
    if (scales[index] < 0.995) for (const child of box.children) child.style.zoom = 0.98 * scales[index];
    box.style.overflow = "visible";
  });
}

// An explorer takes its task with it, and the ledger's map its heading. Code stays in the text.
function gatherFloats() {
  for (const input of all("div.cell:has(figure, .lx) > .cell_input")) input.parentElement.before(input);
  for (const task of all("div.cell:has(.lx) + .try-this")) task.previousElementSibling.append(task);
  for (const map of all(".ledger-map")) {
    const [heading, figure] = [map.previousElementSibling, document.createElement("figure")];
    map.style.zoom = Math.min(0.55, MAP_HEIGHT_PX / map.offsetHeight);
    map.before(figure);
    figure.append(heading, map);
  }
}

// Marks the blocks that go on with a proof, and puts its figures after it. A proof ends at a "∎". Whatever the
// language, it begins no earlier than the first words in bold since the last statement, section or proof.
function closeProofs(main) {
  let open = [];
  for (const block of [...main.children]) {
    if (block.matches("h1, h2, div.proof, div.exercise")) open = [];
    else if (open.length || block.firstChild?.matches?.("strong")) open.push(block);
    if (!block.textContent.includes("∎")) continue;
    for (const part of open.slice(1)) if (!part.matches(FLOATS)) part.classList.add("in-proof");
    block.after(...open.filter((part) => part.matches(FLOATS)));
    open = [];
  }
}

// A figure that would leave a gap waits for the next page, and the text after it moves up.
function place(float, page) {
  const column = (rect) => Math.floor((rect.left + rect.width / 2 - page.left) / page.width);
  const gap = () => {
    let before = float.previousElementSibling;
    while (before && (!before.offsetHeight || before.matches(HEADINGS))) before = before.previousElementSibling;
    const end = before && [...before.getClientRects()].at(-1);
    return end && column(end) < column(float.getClientRects()[0]) ? (page.bottom - end.bottom) / page.height : 0;
  };
  const fit = (gap() - GAP_ALLOWED) / (float.offsetHeight / page.height);
  if (fit > SMALLEST_FLOAT && fit < 1) float.style.setProperty("--fit", fit);
  const due = column(float.getClientRects()[0]);
  while (gap() > (column(float.getClientRects()[0]) > due ? WASTE_ALLOWED : GAP_ALLOWED)) {
    const next = float.nextElementSibling;
    if (!next || next.matches(`h1, ${FLOATS}`)) break;
    float.before(next);
    if (next.matches(HEADINGS) && float.nextElementSibling) float.before(float.nextElementSibling);
    while (float.nextElementSibling?.matches(".in-proof")) float.before(float.nextElementSibling);
  }
}

// A box cannot float, so it is broken if moving it whole would waste too much.
function breakIfWasteful(box, page) {
  if (box.offsetHeight < WASTE_ALLOWED * page.height) return;
  box.classList.add("long");
  const [start, rest] = box.getClientRects();
  if (!rest || page.bottom - start.top < WASTE_ALLOWED * page.height) box.classList.remove("long");
}

// A script cannot see pages, so the text is tried out in columns of their size. Returns how full the last is.
function paginate(main, blocks, leading) {
  main.append(...blocks);
  main.style.lineHeight = leading;
  for (const box of all(".long")) box.classList.remove("long");
  for (const float of all(FLOATS)) float.style.removeProperty("--fit");
  const page = main.getBoundingClientRect();
  for (const block of all(`${FLOATS}, ${BOXES}`)) {
    if (block.parentElement === main && block.matches(FLOATS)) place(block, page);
    else if (!block.closest(FLOATS)) breakIfWasteful(block, page);
  }
  const end = [...main.children].flatMap((block) => [...block.getClientRects()]).at(-1);
  return (end.bottom - page.top) / page.height;
}

// Returns the headings.
export async function layOut() {
  const main = document.querySelector("main");
  gatherFloats();
  closeProofs(main);
  shrinkWide();
  dropUnusedHyphens(await hyphenate());
  main.classList.add("trial");
  const blocks = [...main.childNodes];
  if (!LEADINGS.some((leading) => paginate(main, blocks, leading) > 0.5)) paginate(main, blocks, LEADINGS[0]);
  main.classList.remove("trial");

  // Chromium records where an element lies only if something on the page links to it.
  const anchors = Object.assign(document.createElement("div"), { className: "anchors" });
  for (const { id } of all("[id]:not(svg *, .lx *)")) {
    anchors.append(Object.assign(document.createElement("a"), { href: `#${id}` }));
  }
  main.before(anchors);
  return all("h1, h2").map((heading) => ({
    anchor: heading.id,
    html: heading.innerHTML.replace(/<\/?a\b[^>]*>/g, ""),
    text: heading.textContent.replace(/[^\uff00-\uffef]+/g, (run) => run.normalize("NFKC")).trim(), // Chinese stops stay wide
    rank: Number(heading.tagName[1]),
  }));
}
