// The latest line of the log in large type, with its die. As a stream's panel, it keeps the last roll.

import { onFrame } from "../live.js";
import { isRoll } from "./beats.js";

export default function caption(box) {
  const onlyRolls = box.dataset.shows === "rolls";
  let lastLine = null;

  function showLastRoll() {
    const line = [...document.querySelectorAll("#log .line:not(.undone):has(.die)")].at(-1);
    if (box.innerHTML !== (line?.outerHTML ?? ""))
      box.replaceChildren(...(line ? [line.cloneNode(true)] : []));
  }

  onFrame(({ events: [event], reset }) => {
    const before = lastLine;
    lastLine = document.querySelector("#log > :last-child");
    if (onlyRolls ? isRoll(event) : event?.line && !event.line.includes('class="divider'))
      box.innerHTML = event.line;
    // Without an event, this may be an undo or a new connection.
    else if (onlyRolls && !event) showLastRoll();
    else if (reset || event?.type === "sought") box.replaceChildren();
    // An undo brings the log anew, and its last line says so.
    else if (!event && lastLine && lastLine !== before) box.replaceChildren(lastLine.cloneNode(true));
  });
}
