// Keeping a keyboard's place while panels change under it, and the keys that jump about the table.

import { onKey } from "../controls.js";

const CONTROLS = "button, a[href], input, select, textarea, summary";
const isUsable = (part) =>
  part?.isConnected && part.getClientRects().length > 0 && !part.matches(":disabled");
const firstUsable = (selector, within = document) => [...within.querySelectorAll(selector)].find(isUsable);

let byKeyboard = false;
// Where focus is, or was until its element went; and the last such place that was not in a prompt.
let place = null;
let beforePrompt = null;

function focus(part) {
  if (!part) return;
  if (!part.matches(`${CONTROLS}, [tabindex]`)) part.tabIndex = -1;
  part.focus();
}

/** The whole prompt takes it, and not a button, so that a key meant for something else answers nothing. */
export function offerFocus(prompt) {
  const isBusy = document.activeElement.closest("input, textarea, select, dialog, .menu");
  if (byKeyboard && !isBusy) focus(prompt);
}

function placeOf(part) {
  const holders = [];
  for (let holder = part.parentElement; holder; holder = holder.parentElement) holders.push(holder);
  return { part, holders, command: part.dataset?.command };
}

/** The same control, drawn anew if need be. */
function twinOf({ part, command }) {
  if (isUsable(part) && part.dataset?.command === command) return part;
  return command && firstUsable(`button[data-command="${CSS.escape(command)}"]`);
}

function nearest({ holders }) {
  if (holders.some((holder) => holder.matches("dialog[open]"))) return holders.find(isUsable);
  const wasInPlay = holders.some((holder) => holder.matches(".prompts, .docks, .stage"));
  if (!wasInPlay) return holders.find(isUsable);
  const back = beforePrompt && twinOf(beforePrompt);
  return firstUsable(".prompt:not(.waiting)") || back || firstUsable(".map-stage");
}

function restore() {
  const active = document.activeElement;
  if (!byKeyboard || !place || (active !== document.body && isUsable(active))) return;
  focus(twinOf(place) || nearest(place));
}

function goToWhatIsAsked() {
  document.dispatchEvent(new Event("close-log"));
  const asked = firstUsable(".prompt:not(.waiting), .actions, .docks .dock:has(button), .banner.call");
  focus(asked && (firstUsable(".primary", asked) ?? firstUsable(CONTROLS, asked) ?? asked));
}

document.addEventListener("focusin", ({ target }) => {
  place = placeOf(target);
  if (!target.closest(".prompts")) beforePrompt = place;
});
for (const type of ["keydown", "pointerdown"]) {
  document.addEventListener(type, () => (byKeyboard = type === "keydown"), { capture: true });
}
// By the next paint the frame's other listeners have shown the stage that it calls for.
document.addEventListener("swapped", () => requestAnimationFrame(restore));
document.addEventListener("htmx:after:swap", () => requestAnimationFrame(restore));
document.getElementById("dialog")?.addEventListener("close", restore);
onKey("KeyN", goToWhatIsAsked);
onKey("KeyM", () => focus(firstUsable(".map-stage")));
