// The grammar of learnable.answers.parser. A tree is { head, args } or { head, text }.
((shared) => {
  const { table, Unreadable, tokenize, BRACKETS, TWO_ARGUMENTS } = shared;
  const PRECEDENCE = { "+": 1, "-": 1, negative: 2, "*": 2, "/": 2, "^": 3 };
  const TIGHTEST = 4;
  const STARTS_OPERAND = ["number", "symbol", "constant", "function", ...BRACKETS.keys()];
  const ROUNDING = { "⌈": "ceiling", "⌊": "floor" };

  const apply = (head, ...args) => ({ head, args });
  const numeral = (text) => ({ head: "number", text });
  const raise = (base, exponent) => (base.text === "e" ? apply("exp", exponent) : apply("^", base, exponent));
  const named = (name, ...args) =>
    ["log", "lg"].includes(name) ? apply(args.length === 2 ? "log" : "ln", ...args) : apply(name, ...args);
  const bracketed = (tree, level) => ((PRECEDENCE[tree.head] ?? TIGHTEST) < level ? `(${show(tree)})` : show(tree));

  function show({ head, args, text }) {
    const level = PRECEDENCE[head];
    if (!args) return text;
    if (!level) return `${head}(${args.map(show).join(", ")})`;
    if (head === "negative") return `-${bracketed(args[0], 2)}`;
    if (head === "^") return args.map((side) => bracketed(side, TIGHTEST)).join("^");
    return bracketed(args[0], level) + (level === 1 ? ` ${head} ` : head) + bracketed(args[1], level + 1);
  }

  class Parser {
    position = 0;
    depth = 0;
    choices = [];

    constructor(tokens, settled) {
      Object.assign(this, { tokens, settled });
    }

    // Whether a divisor, an exponent or an argument with no brackets takes in the next factor too.
    reachesOn() {
      this.choices.push(this.settled[this.choices.length] ?? false);
      return this.choices.at(-1);
    }

    get ahead() {
      return this.tokens[this.position].kind;
    }

    get touching() {
      return !this.tokens[this.position].afterSpace;
    }

    sees(...kinds) {
      return kinds.includes(this.ahead);
    }

    take() {
      return this.tokens[this.position++].text;
    }

    expect(kind) {
      if (!this.sees(kind)) throw this.surprise();
      this.take();
    }

    surprise() {
      if (this.sees("end")) return new Unreadable(tr("The answer stops too soon. Is a bracket or a number missing?"));
      return new Unreadable(tr("I did not expect '{text}' there.", { text: this.take() }));
    }

    nested(read) {
      if (++this.depth > table.limits.depth) throw new Unreadable(tr("The answer is nested too deeply."));
      const tree = read();
      this.depth--;
      return tree;
    }

    expression() {
      const tree = this.sum();
      if (!this.sees("choose")) return tree;
      this.take();
      return apply("binomial", tree, this.sum());
    }

    whole() {
      const tree = this.sum();
      if (!this.sees("choose")) return tree;
      this.position = 0;
      const top = this.power();
      if (this.sees("choose")) {
        this.take();
        const bottom = this.power();
        if (this.sees("end")) return apply("binomial", top, bottom);
      }
      throw new Unreadable(tr("It is not clear how far 'choose' reaches. Write C(n, k), or (n choose k) in brackets."));
    }

    sum() {
      let tree = this.product();
      while (this.sees("+", "-")) tree = apply(this.take(), tree, this.product());
      return tree;
    }

    product() {
      let tree = this.signed();
      while (this.sees("*", "/", ...STARTS_OPERAND)) {
        const sign = this.sees("*", "/") ? this.take() : "";
        let factor = sign ? this.signed() : this.unsignedFactor();
        while (sign === "/" && this.sees(...STARTS_OPERAND) && this.reachesOn()) {
          factor = apply("*", factor, this.unsignedFactor());
        }
        tree = apply(sign || "*", tree, factor);
      }
      return tree;
    }

    unsignedFactor() {
      if (this.sees("number") && this.tokens[this.position - 1].kind === "number") {
        throw new Unreadable(tr("Two numbers stand side by side, with no sign between them."));
      }
      return this.power();
    }

    signed() {
      if (!this.sees("+", "-")) return this.power();
      return this.nested(() => (this.take() === "-" ? apply("negative", this.signed()) : this.signed()));
    }

    power() {
      return this.nested(() => {
        let tree = this.atom();
        if (this.sees("!", "%")) {
          tree = this.take() === "!" ? apply("factorial", tree) : apply("/", tree, numeral("100"));
        }
        if (!this.sees("^")) return tree;
        this.take();
        return this.raised(tree);
      });
    }

    raised(base) {
      const bare = !BRACKETS.has(this.ahead);
      const negative = this.sees("-");
      let exponent = this.signed();
      while (bare && this.sees("symbol", "constant") && (this.touching || negative) && this.reachesOn()) {
        exponent = apply("*", exponent, this.power());
      }
      return raise(base, exponent);
    }

    atom() {
      if (this.sees("number", "symbol", "constant")) return { head: this.ahead, text: this.take() };
      if (this.sees("function")) return this.call(this.take());
      const rounding = ROUNDING[this.ahead];
      const [inside] = this.group(1);
      return rounding ? apply(rounding, inside) : inside;
    }

    group(most) {
      if (!BRACKETS.has(this.ahead)) throw this.surprise();
      const closing = BRACKETS.get(this.take());
      const items = [this.expression()];
      while (this.sees(",") && items.length < most) {
        this.take();
        items.push(this.expression());
      }
      this.expect(closing);
      return items;
    }

    call(name) {
      if ([...TWO_ARGUMENTS, "frac", "root"].includes(name)) {
        const [first, second = this.group(1)[0]] = this.group(2);
        if (name === "root") return raise(second, apply("/", numeral("1"), first));
        return apply(name === "frac" ? "/" : name, first, second);
      }
      let base = name === "lg" ? [numeral("2")] : [];
      if (name === "log" && this.sees("_")) {
        this.take();
        base = this.group(1);
      }
      if (!this.sees("(", "[", "{")) return named(name, this.bareArgument(name), ...base);
      return named(name, ...this.group(name === "log" && !base.length ? 2 : 1), ...base);
    }

    bareArgument(name) {
      let argument = this.power();
      while (name !== "sqrt" && this.sees("symbol", "constant") && this.touching) {
        argument = apply("*", argument, this.power());
      }
      while (this.sees("/", "symbol", "constant") && this.reachesOn()) {
        argument = apply(this.sees("/") ? this.take() : "*", argument, this.signed());
      }
      return argument;
    }
  }

  // Every tree that the text may stand for.
  function parses(text, answerKind) {
    const [tokens, trees, pending] = [tokenize(text, answerKind), [], [[]]];
    for (const settled of pending) {
      if (trees.length === table.limits.readings) {
        throw new Unreadable(tr("This can be read in too many ways. Put in more brackets."));
      }
      const parser = new Parser(tokens, settled);
      trees.push(parser.whole());
      parser.expect("end");
      for (let place = settled.length; place < parser.choices.length; place++) {
        pending.push([...parser.choices.slice(0, place), true]);
      }
    }
    return trees;
  }

  Object.assign(shared, { parses, show });
})(window.learnableAnswers);
