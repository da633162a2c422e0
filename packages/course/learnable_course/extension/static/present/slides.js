// Shows a page's own blocks as slides. Each is lent to the stage and put back, so an explorer keeps its state.
{
  const SHOWN = "div.proof, .key-idea, figure, .lp-derivation, [data-explorer], .slide, .tag_slide, #summary";
  const SKIPPED = ".no-slide, .tag_no-slide";
  // Where a block may be cut. The others are pictures, and stay whole.
  const LINES = ".lp-row, :scope > .lp-math, .lp-case:not(:has(+ .lp-grid))";
  const PASSAGES = "p:not(.admonition-title), div.math, li, tbody > tr, dt, dd";
  const WHOLE = "figure, [data-explorer]";
  // A block is cut sooner than scaled below 1.5 on a screen of this size, where its text is then 24 pixels high.
  const READABLE = { scale: 1.5, width: 1280, height: 720 };
  const WIDTHS = [560, 640, 720, 800, 880, 960, 1080, 1200]; // at which a block is tried, before it is scaled
  const MOVES = { PageDown: 1, ArrowRight: 1, ArrowDown: 1, " ": 1, PageUp: -1, ArrowLeft: -1, ArrowUp: -1 };
  // The keys that each kind of control uses. No control has Page Up and Page Down, which most clickers send.
  const CONTROLS = {
    "select, textarea, input:not([type=range], [type=radio], [type=checkbox])": /^(?!Page|Escape|F5)/,
    "[type=range], [type=radio]": /Arrow|Home|End/,
    "[data-point]": /Arrow/,
    "button, summary, [type=radio], [type=checkbox]": / /,
  };
  const FRAME = `<div class="deck-screen" tabindex="-1" autofocus>
    <header></header><div class="deck-stage"><div class="deck-slide"></div></div>
    <footer><button data-move="-1" aria-label="${tr("Back")}">‹</button><output></output>
    <button data-move="1" aria-label="${tr("Forward")}">›</button><button data-leave>${tr("Close")}</button></footer></div>`;

  const wordsOf = (heading) =>
    [...heading.childNodes].filter((node) => !node.matches?.(".headerlink")).map((node) => node.cloneNode(true));

  function slideOf(block) {
    const section = block.closest("section:has(> h1, > h2)");
    const result = document.getElementById(block.dataset.theorem)?.querySelector(".admonition-title");
    const place = block.matches("h1") ? [] : wordsOf(section.querySelector("h1, h2"));
    const [before, after] = tr("Proving {result}").split("{result}");
    const heading = result ? [before, ...wordsOf(result), after] : place;
    const conditions = block.querySelectorAll(":scope > .lp-more > summary + .lp-head"); // folded on the page
    const byLine = block.matches(".lp-derivation");
    const stands = (part) => part.offsetHeight && !part.parentElement.closest(`${PASSAGES}, ${WHOLE}, details, thead`);
    const parts = () => [...block.querySelectorAll(byLine ? LINES : PASSAGES)].filter(stands);
    return { block, heading, conditions, byLine, parts };
  }

  function blocksOf(article) {
    const wanted = (block) => !block.closest(SKIPPED) && !block.parentElement.closest(SHOWN);
    return [article.querySelector("h1"), ...[...article.querySelectorAll(SHOWN)].filter(wanted)];
  }

  class Deck {
    constructor(article, blocks) {
      this.slides = blocks.map(slideOf);
      this.dialog = Object.assign(document.createElement("dialog"), { className: "deck", innerHTML: FRAME });
      this.dialog.ariaLabel = tr("Slides");
      this.dialog.classList.toggle("deck-single", blocks.length === 1);
      const part = (selector) => this.dialog.querySelector(selector);
      [this.screen, this.head, this.stage, this.box, this.counter] =
        [".deck-screen", "header", ".deck-stage", ".deck-slide", "output"].map(part);
      this.gap = document.createElement("div");
      // A block that grows, as an explorer may, is only made smaller: its controls should stay under the pointer.
      this.watcher = new ResizeObserver((changes) =>
        changes.some(({ target }) => target === this.stage) ? this.fit() : this.scale(Math.min(this.factor, this.room())),
      );
      this.listening = new AbortController();
      article.append(this.dialog);
    }

    open(index) {
      const options = { capture: true, signal: this.listening.signal }; // an explorer keeps keys to itself
      addEventListener("keydown", (event) => this.press(event), options);
      this.dialog.addEventListener("click", (event) => this.click(event), options);
      this.dialog.addEventListener("load", () => this.fit(), options);
      this.dialog.addEventListener("close", () => this.leave(), options);
      // On the full screen the browser takes Escape, and this is all that a page hears of it.
      addEventListener("fullscreenchange", () => document.fullscreenElement || this.leave(), options);
      this.dialog.showModal();
      this.show(index);
      for (const each of [this.stage, this.box]) this.watcher.observe(each);
      this.entered = this.screen.requestFullscreen?.().catch(() => {}); // if refused, the slides fill the window
    }

    show(index, backwards = false) {
      this.putBack();
      this.index = index;
      const { block, heading, conditions, parts } = (this.slide = this.slides[index]);
      this.box.lang = this.head.lang = block.closest("[lang]").lang;
      this.gap.style.height = `${block.offsetHeight}px`;
      block.replaceWith(this.gap);
      this.box.replaceChildren(block, ...[...conditions].map((line) => line.cloneNode(true)));
      this.head.replaceChildren(...heading);
      this.counter.value = `${index + 1} / ${this.slides.length}`;
      this.parts = parts();
      this.views = this.cut();
      this.turnTo(backwards ? this.views.length - 1 : 0);
      this.screen.focus();
    }

    putBack() {
      if (!this.slide) return;
      this.display(0, Infinity);
      this.gap.replaceWith(this.slide.block);
    }

    // Lay out the parts between `from` and `to`, and show those before `shown`.
    display(from, to, shown = to) {
      this.parts.forEach((part, place) => {
        part.classList.toggle("deck-away", place < from || place >= to);
        part.classList.toggle("deck-waiting", place >= shown && place < to);
      });
    }

    // What each press displays: as many parts as can be read at once, and of a derivation one more line.
    cut() {
      const { parts, slide } = this;
      const least = READABLE.scale * Math.min(innerWidth / READABLE.width, innerHeight / READABLE.height);
      this.widest = Math.floor(this.stage.clientWidth / least);
      this.box.style.width = `${this.widest}px`;
      const fits = (from, to) => {
        this.display(from, to);
        return this.room() >= least;
      };
      const views = [];
      for (let done = 0, to; done < parts.length; done = to) {
        // A chain goes on from the last line that was seen.
        const goesOn = slide.byLine && parts[done - 1]?.matches(".lp-row:has(+ .lp-row)") && fits(done - 1, done + 1);
        const from = goesOn ? done - 1 : done;
        for (to = done + 1; to < parts.length && fits(from, to + 1); ) to++;
        for (let shown = slide.byLine ? done + 1 : to; shown <= to; shown++) views.push([from, to, shown]);
      }
      return views.length ? views : [[0, 0]];
    }

    turnTo(view) {
      this.view = view;
      this.display(...this.views[view]);
      this.fit();
    }

    move(by) {
      if (this.views[this.view + by]) this.turnTo(this.view + by);
      else if (this.slides[this.index + by]) this.show(this.index + by, by < 0);
    }

    room() {
      return Math.min(this.stage.clientWidth / this.box.offsetWidth, this.stage.clientHeight / this.box.offsetHeight);
    }

    scale(factor) {
      this.factor = factor;
      this.box.style.scale = factor;
      this.box.style.top = `${(this.stage.clientHeight - factor * this.box.offsetHeight) * 0.4}px`;
    }

    // Lay the block out in the way that lets it be largest, with nothing left to scroll sideways.
    fit() {
      const scrolls = (box) => box.scrollWidth > box.clientWidth + 1 && /auto|scroll/.test(getComputedStyle(box).overflowX);
      const inner = [...this.box.querySelectorAll("div, span, pre, figure")];
      const widths = [Math.min(this.stage.clientWidth, WIDTHS[0]), this.widest, ...WIDTHS];
      const layOut = ([width, beside]) => {
        this.box.style.width = `${width}px`;
        this.box.classList.toggle("deck-beside", beside);
        return inner.some(scrolls) ? 0 : this.room();
      };
      const layouts = widths.flatMap((width) => [[width, true], [width, false]]);
      const factors = layouts.map(layOut);
      layOut(layouts[factors.lastIndexOf(Math.max(...factors))]);
      this.scale(this.room());
    }

    press(event) {
      const { key, target } = event;
      const taken = Object.entries(CONTROLS).some(([control, keys]) => target.matches(control) && keys.test(key));
      if (event.ctrlKey || event.metaKey || event.altKey || taken) return;
      if (key in MOVES) this.move(MOVES[key]);
      else if (key === "Escape") this.leave();
      else if (key === "Home" || key === "End") this.show(key === "Home" ? 0 : this.slides.length - 1);
      else if (key === "b" || key === ".") this.screen.classList.toggle("deck-blank");
      else if (key !== "F5") return; // a clicker's "start" would reload the page
      if (key in MOVES) this.screen.classList.remove("deck-blank");
      event.preventDefault();
      event.stopPropagation();
    }

    click({ target }) {
      if (target.closest("a[href], [data-leave]")) this.leave();
      else if (target.dataset.move) this.move(Number(target.dataset.move));
    }

    async leave() {
      this.listening.abort();
      this.watcher.disconnect();
      this.putBack();
      this.dialog.close();
      const toText = () => this.slide.block.scrollIntoView({ block: "center" });
      toText();
      const { href } = location;
      await this.entered; // a quick Escape comes before the full screen does
      if (document.fullscreenElement) await document.exitFullscreen();
      if (href === location.href) toText(); // the window's old size moves the text again
      this.dialog.remove();
    }
  }

  // One explorer alone, or else the whole chapter, from the place that the reader has reached.
  window.learnablePresent = (explorer) => {
    if (document.querySelector("dialog.deck")) return;
    const article = document.querySelector(".bd-article");
    const blocks = explorer ? [explorer] : blocksOf(article);
    const reached = blocks.findIndex((block) => block.getBoundingClientRect().bottom > 60);
    new Deck(article, blocks).open(reached < 0 ? blocks.length - 1 : reached);
  };
}
