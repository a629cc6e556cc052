// "Where we stopped" opens by itself for someone who comes back to the table after a break.

import { openDialog } from "../dialog.js";
import { recall, remember } from "../memory.js";

const BREAK_MS = 4 * 3600 * 1000;
const LOOK_MS = 60 * 1000;

export default function recap(button) {
  function look() {
    if (document.hidden) return;
    const away = Date.now() - (recall("here") ?? Date.now());
    remember("here", Date.now());
    if (away > BREAK_MS && !document.querySelector("dialog[open]")) openDialog(button.getAttribute("hx-get"));
  }

  look();
  setInterval(look, LOOK_MS);
  document.addEventListener("visibilitychange", look);
}
