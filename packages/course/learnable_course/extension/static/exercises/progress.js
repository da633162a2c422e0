// A reader's answers and verdicts, kept in this browser alone, and the lists that show what is done.
window.learnableProgress ??= (() => {
  const FORMAT = 1;
  const LARGEST_FILE = 5e6;
  const TEXTS = ["exercise", "numbers", "part", "text", "status", "words"];
  // Two courses on one host keep apart, but not the languages of one course.
  const HOME = document.documentElement.dataset.content_root + (document.querySelector("meta[name=learnable-home]")?.content ?? "");
  const NAME = `learnable-progress:${new URL(HOME, location).pathname}`;
  const STANDINGS = { done: tr("done"), "check again": tr("check again"), started: tr("started") };
  const BLOCKED = tr("This browser does not keep your answers. They last until you leave the page.");
  let entries = new Map();
  let trouble = "";

  // The lines that an edit started from stand for its numbers. Their comments change with the language.
  const identity = ({ exercise, numbers, part }) => JSON.stringify([exercise, numbers.replace(/ *#.*/g, ""), part]);
  const written = () => JSON.stringify({ format: FORMAT, answers: [...entries.values()] });
  const isText = (value) => typeof value === "string";
  const isEntry = (entry) =>
    TEXTS.every((name) => isText(entry?.[name])) && Number.isFinite(entry.at) && (entry.earlier ?? []).every?.(isText);
  const isBlank = (entry) => !entry.text.trim();

  function parse(text) {
    let stored = null;
    try {
      stored = JSON.parse(text);
    } catch {
      // refused below, in the same words as any other file
    }
    if (stored?.format > FORMAT) throw new Error(tr("it has format {found}, and this site reads {known}", { found: stored.format, known: FORMAT }));
    if (stored?.format !== FORMAT || !Array.isArray(stored.answers) || !stored.answers.every(isEntry)) {
      throw new Error(tr("it is not a record of answers from this book"));
    }
    return stored.answers;
  }

  // What cannot be read is never overwritten: from then on, the page works from memory.
  function read() {
    if (trouble) return;
    try {
      const text = localStorage.getItem(NAME);
      entries = new Map((text ? parse(text) : []).map((entry) => [identity(entry), entry]));
      if (!(localStorage instanceof Storage)) trouble = BLOCKED;
    } catch (error) {
      trouble = tr("New answers are not kept, since what is stored cannot be read: {cause}.", { cause: error.message });
    }
  }

  // The entry that stays takes over the other's earlier answers, and its text too unless that is only a `draft`.
  function over(entry, other, draft) {
    const texts = [other?.earlier, other?.text === draft ? [] : other?.text, entry.earlier].flat();
    return { ...entry, earlier: [...new Set(texts.filter((text) => entry.part && text?.trim()))] };
  }

  function better(loaded, here) {
    const isHereBetter = here && (isBlank(here) === isBlank(loaded) ? here.at > loaded.at : isBlank(loaded));
    return isHereBetter ? over(here, loaded) : over(loaded, here);
  }

  function merge(newer, combine) {
    read(); // another tab may have written
    for (const entry of newer) entries.set(identity(entry), combine(entry, entries.get(identity(entry))));
    try {
      if (!trouble) localStorage.setItem(NAME, written());
    } catch {
      trouble = BLOCKED;
    }
    paint();
  }

  // An exercise is done when all its parts are, for one set of numbers, by the keys that the site has now.
  function standing({ exercise, parts, digest }) {
    const own = [...entries.values()].filter((entry) => entry.exercise === exercise && entry.part && entry.text);
    const passed = own.filter(({ status }) => status === "right" || status === "written");
    const has = (some, numbers) => (part) => some.some((entry) => entry.numbers === numbers && entry.part === part);
    const isDone = (some) => some.some(({ numbers }) => parts.split(" ").every(has(some, numbers)));
    if (isDone(passed.filter((entry) => entry.status === "written" || entry.digest === digest))) return "done";
    if (isDone(passed)) return "check again";
    return own.length ? "started" : "";
  }

  function paint() {
    for (const item of document.querySelectorAll(".practice [data-parts]")) {
      item.dataset.standing = standing(item.dataset);
      item.querySelector(".practice-standing").textContent = STANDINGS[item.dataset.standing] ?? "";
    }
    for (const count of document.querySelectorAll(".practice-count")) {
      const items = [...count.closest(".practice").querySelectorAll("[data-parts]")];
      const done = items.filter((item) => item.dataset.standing === "done").length;
      count.textContent = tr("{done} of {total} done", { done, total: items.length });
    }
    for (const note of document.querySelectorAll(".practice-trouble")) note.textContent = trouble;
  }

  function offerControls(form) {
    const say = (text) => (form.querySelector("output").textContent = text);
    const { save, load, file, clear } = form.elements;
    save.onclick = () => {
      const href = URL.createObjectURL(new Blob([written()], { type: "application/json" }));
      Object.assign(document.createElement("a"), { href, download: "learnable-progress.json" }).click();
    };
    load.onclick = () => file.click();
    file.onchange = async () => {
      try {
        if (file.files[0].size > LARGEST_FILE) throw new Error(tr("it is larger than {size} MB", { size: LARGEST_FILE / 1e6 }));
        merge(parse(await file.files[0].text()), better);
        inThisTab((storage) => storage.removeItem(NAME));
        say(tr("Loaded. Of two answers to one part, the later is in its box, and the other under Earlier answers."));
      } catch (error) {
        say(tr("Nothing was loaded: {cause}.", { cause: error.message }));
      }
      file.value = "";
    };
    clear.onclick = () => {
      if (!confirm(tr("Erase all your answers and edited derivations from this browser?"))) return;
      localStorage.removeItem(NAME);
      inThisTab((storage) => storage.removeItem(NAME));
      trouble = "";
      merge([]);
      say(tr("Cleared."));
    };
  }

  // Each tab keeps its own numbers on screen. A new tab starts with those last chosen in any.
  function inThisTab(action) {
    try {
      return action(sessionStorage);
    } catch {
      return undefined; // storage is blocked, which the page says already
    }
  }

  const shown = () => inThisTab((storage) => JSON.parse(storage.getItem(NAME))) ?? {};
  const onScreen = (exercise) => ({ exercise, numbers: "", part: "" });
  const find = (place) => entries.get(identity(place));
  const pin = (exercise, numbers) =>
    inThisTab((storage) => storage.setItem(NAME, JSON.stringify({ ...shown(), [exercise]: numbers })));

  function put(place, fields, draft = find(place)?.text) {
    const entry = { ...place, text: "", status: "", words: "", ...fields, at: Date.now() };
    merge([entry], (entry, here) => over(entry, here, draft));
  }

  function refresh() {
    read();
    paint();
    dispatchEvent(new Event("learnable-progress"));
  }

  refresh();
  addEventListener("storage", ({ key }) => (key ?? NAME) === NAME && refresh());
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  document.querySelectorAll("form.practice-controls").forEach(offerControls);
  return {
    find,
    put,
    pin,
    numbers: (exercise) => shown()[exercise] ?? find(onScreen(exercise))?.text,
    choose: (exercise, text) => put(onScreen(exercise), { text }),
  };
})();
