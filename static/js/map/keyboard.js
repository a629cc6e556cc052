// The map by keyboard. Keys go by their place, not their letter, so that every layout works.

import { html, isMotionWelcome } from "./elements.js";
import { boxAround } from "./grid.js";

const [LEFT, RIGHT, UP, DOWN] = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
];
const STEPS = {
  ArrowLeft: LEFT,
  KeyA: LEFT,
  ArrowRight: RIGHT,
  KeyD: RIGHT,
  ArrowUp: UP,
  KeyW: UP,
  ArrowDown: DOWN,
  KeyS: DOWN,
};
const ZOOMS = { Equal: 1, NumpadAdd: 1, Minus: -1, NumpadSubtract: -1 };
const CHOOSE = ["Enter", "NumpadEnter", "Space"];
const PAN = 120;

/** Arrows move a cursor for someone who can choose a cell, and pan for everyone else or with Shift. */
export function listenToKeys(stage, play) {
  const { element, map, plane } = stage;
  const layer = plane.layer("map-cursor");
  const voice = element.appendChild(html("p", { class: "map-voice", "aria-live": "polite" }));
  let cursor = null;

  const dropCursor = () => {
    cursor = null;
    layer.replaceChildren();
  };

  const step = ([right, down], { shiftKey }) => {
    const from = !shiftKey && play.cursorStart() && (cursor ?? play.cursorStart());
    if (!from) return map.panBy([right * PAN, down * PAN], { animate: isMotionWelcome() });
    const next = [from[0] + right, from[1] + down];
    cursor = stage.land.holds(next) ? next : from;
    layer.replaceChildren(plane.drawing(plane.area([cursor], "casing"), plane.area([cursor], "ring")));
    voice.textContent = play.describe(cursor);
    element.focus({ preventScroll: true });
    stage.camera.reveal(boxAround([stage.land.grid.centre(cursor)], 1.2));
  };

  element.addEventListener("keydown", (event) => {
    const { code } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !stage.land || event.target.closest("form")) return;
    if (STEPS[code]) step(STEPS[code], event);
    else if (ZOOMS[code]) stage.zoomBy(ZOOMS[code]);
    else if (code === "Home") play.recentre();
    else if (CHOOSE.includes(code) && cursor && event.target === element) {
      if (!event.repeat) play.tap(cursor, event);
    } else return;
    event.preventDefault();
  });
  element.addEventListener("pointerdown", dropCursor);
  document.addEventListener("stage", dropCursor);
  document.addEventListener("keydown", (event) => event.code === "Escape" && dropCursor());
}
