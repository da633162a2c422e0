// The shattering game: the facts that shattering.py finds with the library, and the gestures.
import { region } from "./regions.js";

const SIDE = 12;
const MOST_POINTS = 6;
const ON_A_LINE = ["thresholds", "intervals", "yours on a line"];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const SPARE_PLACES = [
  [6, 2],
  [9, 7],
  [2, 11],
  [5, 6],
  [12, 9],
  [0, 0],
];

// On a line only x counts, and points that share it are piled up.
function placed({ family, points }) {
  return points.map(([x, y, label], place) => {
    const below = points.slice(0, place).filter((other) => other[0] === x).length;
    const shownY = ON_A_LINE.includes(family) ? SIDE / 2 + below : y;
    return { place, count: place + 1, x, y: shownY, label };
  });
}

function tile(value, code) {
  const size = value.points.length;
  const points = value.points.map(([x, y], place) => [x, y, (code >> (size - 1 - place)) & 1]);
  const shape = region(value.family, points);
  return {
    labels: points.map((point) => point[2]).join(""),
    sets: JSON.stringify(points),
    dots: placed({ ...value, points }),
    shape: shape ?? "",
    verdict: shape === null ? "impossible" : "possible",
    possible: shape !== null,
    chosen: String(points.every((point, place) => point[2] === value.points[place][2])),
  };
}

function facts(value) {
  const tiles = Array.from({ length: 2 ** value.points.length }, (_, code) => tile(value, code));
  const chosen = tiles.find((each) => each.chosen === "true");
  const reached = tiles.filter((each) => each.verdict === "possible").length;
  return {
    ...chosen,
    tiles,
    reached,
    total: tiles.length,
    size: value.points.length,
    shattered: reached === tiles.length,
    crowded: value.points.length === MOST_POINTS,
    lone: value.points.length === 1,
    line: ON_A_LINE.includes(value.family),
  };
}

function attach(form, current, update) {
  const onBoard = (coordinate) => Math.min(Math.max(Math.round(coordinate), 0), SIDE);
  const taken = ([x, y]) => current().points.some((point) => point[0] === x && point[1] === y);
  const placeOf = (target) => Number(target.closest("[data-point]")?.dataset.point ?? -1);
  const change = (place, point) => update({ points: current().points.with(place, point) });
  let drag = null;

  function spot({ clientX, clientY }) {
    const { left, bottom, width } = form.querySelector(".lx-board").getBoundingClientRect();
    return [clientX - left, bottom - clientY].map((pixels) => onBoard((pixels / width) * (SIDE + 2) - 1));
  }

  function move(place, [x, y]) {
    const [, oldY, label] = current().points[place];
    const to = [x, ON_A_LINE.includes(current().family) ? oldY : y];
    if (!taken(to)) change(place, [...to, label]);
  }

  function add(to) {
    const { points } = current();
    if (points.length < MOST_POINTS && !taken(to)) update({ points: [...points, [...to, 1]] });
  }

  function remove(place) {
    const { points } = current();
    if (points.length > 1) update({ points: points.toSpliced(place, 1) });
  }

  form.addEventListener("pointerdown", (event) => {
    const place = placeOf(event.target);
    drag = place < 0 ? null : { place, from: [event.clientX, event.clientY], held: true, moved: false };
    if (drag) event.target.setPointerCapture(event.pointerId);
  });
  form.addEventListener("pointermove", (event) => {
    if (!drag?.held) return;
    drag.moved ||= Math.hypot(event.clientX - drag.from[0], event.clientY - drag.from[1]) > 6;
    if (drag.moved) move(drag.place, spot(event));
  });
  form.addEventListener("lostpointercapture", () => drag && (drag.held = false));

  form.addEventListener("click", (event) => {
    const { target } = event;
    const place = placeOf(target);
    const endsDrag = drag?.moved && event.detail > 0; // a key press is a click with no detail
    if (endsDrag) return;
    if (place >= 0) {
      const [x, y, label] = current().points[place];
      change(place, [x, y, 1 - label]);
    } else if (target.closest(".lx-board")) add(spot(event));
    else if (target.dataset.action === "add") add(SPARE_PLACES.find((to) => !taken(to)));
    else if (target.dataset.action === "remove") remove(-1);
  });

  form.addEventListener("keydown", (event) => {
    const place = placeOf(event.target);
    if (place < 0) return;
    const point = current().points[place];
    if (event.key in ARROWS)
      move(
        place,
        ARROWS[event.key].map((step, i) => onBoard(point[i] + step)),
      );
    else if (["Delete", "Backspace"].includes(event.key)) remove(place);
    else return;
    event.preventDefault();
    form.querySelector(`[data-point="${Math.min(place, current().points.length - 1)}"]`).focus();
  });
}

export const behaviour = { facts, attach, instant: (value) => ({ dots: placed(value) }) };
