// On a slow line people tap again, just as the answer puts the next question, or the map, under the finger.

import { onFrame } from "./live.js";

// Nobody reads what has come and decides on it in less.
const REACTION_MS = 400;
const FINGER_PX = 24;
let isTouch = false;
// The last tap that sent a command, and when the table then changed.
let last = null;

function isRepeated({ clientX, clientY }) {
  if (!last?.answeredAt || Date.now() - last.answeredAt >= REACTION_MS) return false;
  return Math.hypot(clientX - last.x, clientY - last.y) < FINGER_PX;
}

// Safari calls every click a mouse's.
addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"), { capture: true });

addEventListener(
  "click",
  (event) => {
    if (!isTouch || !event.detail) return;
    if (isRepeated(event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    const sends = event.target.closest("button")?.closest("[data-command], [data-command-list], [data-way]");
    last = sends && { x: event.clientX, y: event.clientY };
  },
  { capture: true },
);

onFrame(() => {
  if (last) last.answeredAt ??= Date.now();
});
