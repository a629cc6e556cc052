// Undo and Redo. The server says what each would take back on this screen, and the page keeps no stack.

import { sendInTurn } from "./command.js";
import { isSecondClick } from "./controls.js";
import { on, toast } from "./page.js";

// These have an undo of their own, for what is being typed.
const TYPING = "dialog, textarea, input:not([type=radio], [type=checkbox], [type=range], [type=file])";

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
