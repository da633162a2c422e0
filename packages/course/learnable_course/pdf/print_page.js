const CONTROLS = "form, button, select, textarea, input, dialog";
const DRILL = 'div.cell:has([data-explorer="exam_drill"])';
const SLIDERS = "section:has(.exercise) > section:has(> .needs-kernel):not(:has(.exercise))";
const SCREEN_ONLY = `script, .toctree-wrapper, .statement-link, .needs-kernel, ${SLIDERS}, .sd-summary-state-marker,
  .ledger details, .ledger dt:has(+ dd > details:only-child), ${DRILL}, ${DRILL} + .try-this`;

// What a built page shows on paper, as HTML that needs no theme and can share a document with other pages.
export async function takeArticle({ siteRoot, code }) {
  await window.MathJax?.startup?.promise;
  const article = document.querySelector(".bd-article");
  const all = (selector) => [...article.querySelectorAll(selector)];
  const remove = (elements) => elements.forEach((element) => element.remove());

  if (code === "all") for (const input of all("details.hide > .cell_input")) input.parentElement.after(input);
  if (code === "none") remove(all(".cell_input"));
  for (const box of all("details")) box.open = true;
  for (const box of all(".toggle-hidden")) box.classList.remove("toggle-hidden");
  remove(all(":not(style, math *, svg *, .lx *)").filter((each) => getComputedStyle(each).display === "none"));
  remove(all(`${SCREEN_ONLY}, :is(${CONTROLS}):not(.lx *)`));
  remove(all(".rubric:has(+ dl)").filter((title) => !title.nextElementSibling.querySelector("dt")));
  remove(all("div.cell").filter((cell) => !cell.textContent.trim() && !cell.querySelector("img, svg, style")));

  // Ids are made unique in the book, and links get a scheme of their own, to be resolved once all is joined.
  const name = (address) => {
    const [page, id = ""] = decodeURI(address).slice(decodeURI(siteRoot).length).split("#");
    return `${page}--${id}`.replace(/[^a-zA-Z0-9-]/g, (letter) => `_${letter.charCodeAt(0)}`);
  };
  for (const target of all("[id]:not(svg *, .lx *)")) target.id = name(`${location.href}#${target.id}`);
  for (const link of all("a[href]")) if (link.href.startsWith?.(siteRoot)) link.href = `book:${name(link.href)}`;
  for (const image of all("img")) Object.assign(image, { src: image.src, loading: "eager" });

  // With no sections around them, figures can float past a heading.
  for (const heading of all("section > :is(h1, h2, h3, h4)")) {
    const section = heading.parentElement;
    heading.id = heading.matches("h1") ? name(location.href) : section.id;
    for (const child of section.lang ? section.children : []) child.lang ||= section.lang;
    section.replaceWith(...section.childNodes);
  }
  const mathJax = [...document.querySelectorAll("style[id^=MJX]")].flatMap((style) => [...style.sheet.cssRules]);
  return `<style>${mathJax.map((rule) => rule.cssText).join("")}</style>${article.innerHTML}`;
}
