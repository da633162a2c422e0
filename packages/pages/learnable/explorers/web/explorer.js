// Draws an explorer from its packed scene, and turns what the reader does into new values.
import { fill } from "./template.js";

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(text).json();
}

// Frames are listed with the last control changing fastest.
function frame(part, options, value) {
  let place = 0;
  for (const name of part.needs) place = place * options[name].length + options[name].indexOf(value[name]);
  return part.frames[place];
}

// Changes only what differs, so that focus, a drag and a half-typed number survive a redraw.
function morph(shown, wanted) {
  const children = [...wanted.childNodes];
  while (shown.childNodes.length > children.length) shown.lastChild.remove();
  children.forEach((child, place) => {
    const old = shown.childNodes[place];
    if (!old) shown.append(child);
    else if (old.nodeName !== child.nodeName) old.replaceWith(child);
    else if (old.nodeType === Node.TEXT_NODE) old.data = child.data;
    else if (!old.isEqualNode(child)) morphElement(old, child);
  });
}

function morphElement(old, wanted) {
  for (const name of old.getAttributeNames()) if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (old.nodeName === "INPUT" && old.value !== wanted.value) old.value = wanted.value;
  morph(old, wanted);
}

function listen(form, scene, update) {
  form.addEventListener("input", ({ target }) => {
    const { slider, field } = target.dataset;
    if (slider) update({ [slider]: scene.options[slider][target.value] });
    if (field) update({ [field]: target.value });
  });
  // JupyterLab would take the arrow keys, Enter and most letters for its own commands.
  form.addEventListener("keydown", (event) => {
    const leavesExplorer = event.ctrlKey || event.metaKey || event.altKey || event.key === "Escape";
    if (!leavesExplorer) event.stopPropagation();
  });
  form.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-set]");
    if (button) update(JSON.parse(button.dataset.set));
  });
}

// An explorer that computes in the browser brings a behaviour: `facts(value, data)`, and perhaps
// `attach(form, current, update)` for gestures and `instant(value)` for facts that need no kernel.
export function createWidget(behaviour = {}) {
  async function render({ model, el }) {
    const scene = await unpack(model.get("_packed"));
    const form = document.createElement("fieldset");
    const current = () => model.get("value");

    function facts(value) {
      if (scene.inKernel) return { ...model.get("_answer"), ...behaviour.instant?.(value) };
      return behaviour.facts?.(value, scene.data);
    }

    function draw() {
      const value = current();
      const parts = scene.parts.map((part) => frame(part, scene.options, value));
      const wanted = document.createElement("template");
      wanted.innerHTML = fill(scene.layout, { ...value, ...facts(value) }, parts);
      morph(form, wanted.content);
    }

    function update(changes) {
      model.set("value", { ...current(), ...changes });
      model.save_changes();
    }

    listen(form, scene, update);
    behaviour.attach?.(form, current, update);
    model.on("change:value", draw);
    model.on("change:_answer", draw);
    draw();
    form.setAttribute("aria-label", model.get("_title"));
    form.lang = scene.lang;
    el.classList.add("lx");
    el.dataset.explorer = model.get("_name");
    el.replaceChildren(form);
  }
  return { render };
}

// On a static page, this takes the place of the widget's model.
function standIn(state) {
  const listeners = {};
  return {
    get: (name) => state[name],
    set(name, value) {
      state[name] = value;
      listeners[`change:${name}`]();
    },
    on: (event, listener) => (listeners[event] = listener),
    save_changes() {},
  };
}

export function wakeStills(widget, name) {
  for (const state of document.querySelectorAll(`[data-explorer="${name}"] > [type="application/json"]`)) {
    const el = state.parentElement;
    state.remove();
    widget.render({ model: standIn(JSON.parse(state.textContent)), el });
  }
}
