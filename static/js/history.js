// Undo and Redo. The server says what each would take back on this screen, and the page keeps no stack.

import { send } from "./command.js";
import { isSecondClick } from "./controls.js";
import { caughtUp } from "./live.js";
import { on, toast } from "./page.js";

// These have an undo of their own, for what is being typed.
const TYPING = "dialog, textarea, input:not([type=radio], [type=checkbox], [type=range], [type=file])";
let queue = Promise.resolve();

/**
 * Send what `plan()` gives, if anything, once earlier commands sent this way are on the page.
 * So a stroke sees the last one, and a quick Ctrl+Z takes back the stroke before it and no other.
 */
export function sendInTurn(plan) {
  const sent = queue.then(async () => {
    const command = plan();
    const reply = command ? await send(command) : { ok: false };
    if (reply.ok) await caughtUp(reply.seq);
    return reply;
  });
  queue = sent.catch(reportError);
  return sent;
}

async function step(way) {
  let notice;
  const { ok } = await sendInTurn(() => {
    const offered = document.querySelector(`[data-way=${way}]:enabled`)?.dataset;
    notice = offered?.notice;
    return offered && JSON.parse(offered.sends);
  });
  if (ok) toast(notice);
}

on("click", "[data-way]", (button, event) => isSecondClick(event) || step(button.dataset.way));

document.addEventListener("keydown", (event) => {
  const isOurs = (event.ctrlKey || event.metaKey) && !event.altKey && ["KeyZ", "KeyY"].includes(event.code);
  if (!isOurs || event.repeat || event.target.closest?.(TYPING)) return;
  event.preventDefault();
  step(event.shiftKey || event.code === "KeyY" ? "redo" : "undo");
});
