// The boxes of an exercise page. The judge, the keys and the solutions are fetched when first used.
((progress) => {
  const HERE = document.currentScript.src;
  const JUDGE = ["tokens", "parser", "reading", "judging"].map((name) => new URL(`${name}.js`, HERE));
  const { verdicts } = JSON.parse(document.getElementById("answer-spelling").textContent);
  verdicts.manual = tr("? Not confirmed."); // the site has no marker, so the key is shown in their place
  const STALE = { status: "unchecked", words: tr("The key may have changed since this was checked. Check it again.") };
  const LANGUAGE = document.documentElement.lang.split("-")[0];
  const create = (tag, fields) => Object.assign(document.createElement(tag), fields);
  const scripts = new Map();

  // A script, unlike a request, can be loaded from file://.
  function load(src) {
    const added = () => new Promise((onload, reject) => {
      const onerror = () => {
        scripts.delete(src);
        reject(new Error(tr("This could not be loaded. Check the connection, and try again.")));
      };
      document.head.append(create("script", { src, onload, onerror }));
    });
    return scripts.get(src) ?? scripts.set(src, added()).get(src);
  }

  class Exercise {
    constructor(box) {
      Object.assign(this, { box, label: box.dataset.exercise, numbers: box.dataset.numbers });
      [this.next, this.set, this.reveal] = ["next", "set", "reveal"].map((name) => box.querySelector(`[name=${name}]`));
      // Python needs a web server. Without one, or without Python, these notes say what to do instead.
      this.hasPython = "python" in box.dataset && location.protocol !== "file:";
      for (const note of box.querySelectorAll(".needs-python")) note.hidden = this.hasPython;
      this.parts = [...box.querySelectorAll("form[data-kind]")].map((form, index) => new Part(this, form, index));
      const { next, set, reveal } = this;
      next?.addEventListener("click", this.guarded(() => this.choose((set.selectedIndex + 1) % set.length)));
      set?.addEventListener("change", this.guarded(() => this.choose(set.selectedIndex)));
      reveal?.addEventListener("click", this.guarded(() => this.showKeys(reveal.ariaExpanded !== "true")));
      this.guarded(() => this.restore())();
    }

    guarded(action) {
      const tell = (text) => (this.box.querySelector(".exercise-trouble").textContent = text);
      return () => action().then(() => tell(""), (error) => tell(error.message));
    }

    async data() {
      await load(this.box.dataset.keys);
      return window.learnableKeys[this.label];
    }

    async current() {
      return (await this.data()).sets.find(({ numbers }) => numbers === this.numbers);
    }

    async restore() {
      const wanted = progress.numbers(this.label) ?? this.numbers;
      if (this.set) progress.pin(this.label, wanted);
      await Promise.all(this.parts.map((part) => part.open()));
      if (!this.set || wanted === this.numbers) return;
      await this.show(Math.max(0, (await this.data()).sets.findIndex(({ numbers }) => numbers === wanted)));
    }

    async choose(index) {
      await this.show(index);
      progress.pin(this.label, this.numbers);
      progress.choose(this.label, this.numbers);
    }

    async show(index) {
      const { numbers, given, seed } = (await this.data()).sets[index];
      this.box.querySelector(".exercise-given").innerHTML = given;
      this.set.nextElementSibling.textContent = index ? `seed=${seed}` : "";
      this.set.selectedIndex = index;
      this.numbers = numbers;
      await Promise.all([this.showKeys(false), ...this.parts.map((part) => part.open())]);
    }

    async showKeys(isShown) {
      const { answers = {} } = isShown ? await this.current() : {};
      for (const part of this.parts) part.showKey(answers[part.name]);
      this.reveal?.setAttribute("aria-expanded", isShown);
    }
  }

  class Part {
    constructor(exercise, form, index) {
      Object.assign(this, { exercise, form, index, name: form.dataset.part, kind: form.dataset.kind });
      this.field = form.querySelector("input[type=text], textarea");
      this.options = [...form.querySelectorAll("[type=radio], [type=checkbox]")];
      this.output = form.querySelector("output");
      this.worked = form.querySelector(".self-check-worked");
      form.addEventListener("submit", (event) => event.preventDefault());
      if (this.kind !== "manual") form.addEventListener("submit", exercise.guarded(() => this.check()));
      form.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
        event.preventDefault();
        form.requestSubmit();
      });
      form.addEventListener("input", ({ target }) => this.changed(target));
      form.addEventListener("focusout", () => (this.draft = null));
      this.worked?.addEventListener("toggle", exercise.guarded(() => this.showWorked()));
      // What was typed here stays on screen, whatever another tab stores.
      addEventListener("learnable-progress", () => this.isTouched || this.fill());
    }

    get place() {
      return { exercise: this.exercise.label, numbers: this.exercise.numbers, part: this.name };
    }

    get text() {
      if (this.field) return this.field.value === this.field.defaultValue ? "" : this.field.value;
      return this.options.filter(({ checked }) => checked).map(({ value }) => value).join(" ");
    }

    // A verdict from another key, or in another language, is given afresh, unless that would run the reader's code unasked.
    async open() {
      Object.assign(this, { isTouched: false, draft: null });
      const isStale = this.fill();
      await this.showWorked();
      if (isStale && !this.form.querySelector(".needs-python")) await this.check();
    }

    fill() {
      const kept = progress.find(this.place);
      if (this.field) this.field.value = kept?.text || this.field.defaultValue;
      for (const option of this.options) option.checked = Boolean(kept?.text.split(" ").includes(option.value));
      const isVerdict = Object.hasOwn(verdicts, kept?.status);
      const isStale = isVerdict && kept.digest !== this.exercise.box.dataset.digest;
      const isForeign = isVerdict && (kept.language ?? "en") !== LANGUAGE;
      this.report(isStale ? STALE : isForeign ? { ...kept, words: "" } : kept);
      return isStale || isForeign;
    }

    // A verdict must not outlive the answer that it judged.
    changed(field) {
      for (const option of this.options) {
        if ((option.value === "none") !== (field.value === "none")) option.checked = false;
      }
      const { text } = this;
      progress.put(this.place, { text, status: this.kind === "manual" && text ? "written" : "" }, this.draft);
      Object.assign(this, { isTouched: true, draft: text });
      this.report();
    }

    async check() {
      if (this.output.dataset.status === "waiting") return;
      for (const script of JUDGE) await load(script);
      const set = await this.exercise.current();
      const { place, text } = this;
      const { status, reading, message, checked, printed } = await this.judge(set, text);
      if (place.numbers !== this.place.numbers || text !== this.text) return;
      const sentences = [reading && tr("Read as {reading}.", { reading }), message, checked].filter(Boolean);
      const words = sentences.join(" ").replaceAll("。 ", "。") + (printed ? `\n${tr("It printed:")}\n${printed}` : "");
      const { digest } = this.exercise.box.dataset;
      if (status !== "missing") progress.put(place, { text, status, words, digest, language: LANGUAGE }, text);
      this.draft = null;
      this.report({ status, words });
      if (status === "manual") this.showKey(set.answers[this.name]);
    }

    async judge({ keys, seed, numbers }, text) {
      const { name, kind, exercise } = this;
      if (!text.trim()) return { status: "missing" };
      if (keys[name] !== null) {
        return window.learnableAnswers.judge(kind, keys[name] ?? null, this.field ? text : text.replaceAll(" ", ""));
      }
      if (!exercise.hasPython) return { status: "unchecked", message: tr("Use the notebook, or compare with the key.") };
      try {
        const [{ ask }, { code }] = await Promise.all([import("./python.js"), exercise.data()]);
        return await ask({ task: "judge", code, label: exercise.label, seed, numbers, part: name, text }, this.output);
      } catch (error) {
        return { status: "unchecked", message: error.message };
      }
    }

    report({ status, words } = {}) {
      const isVerdict = Object.hasOwn(verdicts, status);
      this.output.dataset.status = isVerdict ? status : "";
      this.output.replaceChildren(...(isVerdict ? [create("strong", { textContent: verdicts[status] }), ` ${words}`] : []));
      const earlier = (progress.find(this.place)?.earlier ?? []).filter((text) => this.field && text !== this.text);
      const list = this.form.querySelector(".self-check-earlier");
      list.hidden = !earlier.length;
      list.lastChild.replaceChildren(...earlier.map((textContent) => create("li", { textContent })));
    }

    showKey(text) {
      const key = text ? [create("strong", { textContent: tr("Key:") }), text.includes("\n") ? "\n" : " ", text.trim()] : [];
      this.form.querySelector(".self-check-key").replaceChildren(...key);
    }

    async showWorked() {
      if (!this.worked?.open) return;
      const { label, box } = this.exercise;
      await load(box.dataset.keys.replace(/\.js$/, "-worked.js"));
      const { html, places } = window.learnableWorked.find((page) => page.places[label]) ?? {};
      const holder = this.worked.lastChild;
      const page = new URL(box.dataset.solution, location);
      holder.innerHTML = html?.[places[label][this.exercise.numbers]?.[this.index]] ?? "";
      for (const link of holder.querySelectorAll("a[href]")) link.href = new URL(link.getAttribute("href"), page);
      if (!holder.textContent.trim() || this === this.exercise.parts.at(-1)) {
        const textContent = this.exercise.set ? tr("The whole solution for set 1, with its code") : tr("The whole solution, with its code");
        holder.append(create("a", { href: page, className: "solution-link", textContent }));
      }
    }
  }

  for (const box of document.querySelectorAll("[data-keys]")) new Exercise(box);
})(window.learnableProgress);
