// On a slow line people tap again, just as the answer puts a question, a dialog or the map under the finger.

import { onFrame } from "./live.js";

// Nobody reads what has come and decides on it in less.
const REACTION_MS = 400;
const FINGER_PX = 24;
// A form's other buttons, such as the tray's dice, ask nothing and are meant to be tapped quickly.
const ASKING = `button:is([data-command], [data-command-list], [data-way], [hx-get]),
  form:is([data-command], [hx-get]) button:not([type=button], [type=reset])`;
let isTouch = false;
// The last tap that asked the server for something, and when the page then changed.
let last = null;

function isRepeated({ clientX, clientY }) {
  if (!last?.answeredAt || Date.now() - last.answeredAt >= REACTION_MS) return false;
  return Math.hypot(clientX - last.x, clientY - last.y) < FINGER_PX;
}

function sift(event) {
  if (!isTouch || !event.detail) return;
  if (isRepeated(event)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.type === "click") {
    last = event.target.closest(ASKING) && { x: event.clientX, y: event.clientY };
  }
}

function noteAnswer() {
  if (last) last.answeredAt ??= Date.now();
}

// Safari calls every click a mouse's.
addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"), { capture: true });
// A dialog's backdrop shuts it on `mousedown`.
for (const type of ["mousedown", "click"]) addEventListener(type, sift, { capture: true });
document.addEventListener("htmx:after:request", noteAnswer);
onFrame(noteAnswer);
