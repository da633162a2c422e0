// The buttons "Present" and "Full screen". What they need is fetched at the first press.
{
  const here = document.currentScript;
  let loaded;

  const load = (tag, attributes) =>
    new Promise((onload, onerror) => {
      document.head.append(Object.assign(document.createElement(tag), attributes, { onload, onerror }));
    });

  const button = (textContent, className, explorer) => {
    const onclick = async () => {
      loaded ??= Promise.all([
        load("link", { rel: "stylesheet", href: new URL("slides.css", here.src) }),
        load("script", { src: new URL("slides.js", here.src) }),
      ]);
      await loaded;
      window.learnablePresent(explorer);
    };
    return Object.assign(document.createElement("button"), { type: "button", textContent, className, onclick });
  };

  if (here.dataset.page === "chapter") {
    document.querySelector(".article-header-buttons")?.prepend(button(tr("Present"), "present"));
  }
  for (const explorer of document.querySelectorAll(".bd-article [data-explorer]")) {
    explorer.after(button(tr("Full screen"), "full-screen", explorer));
  }
}
