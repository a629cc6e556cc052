// Shows the log lines of what was just done inside `[data-echo]`, where the log itself cannot be seen.

import { onFrame } from "../live.js";
import { base, element, fetchHtml, on, toast } from "../page.js";

let expecting = false;

function expectNews() {
  expecting = true;
}

// The frame, and not the reply, is waited for: by the reply, the button may have left the page.
async function echo(frame) {
  if (!expecting || !frame.events.length) return;
  expecting = false;
  const lines = element("ol", "echo paper");
  lines.innerHTML = (await fetchHtml(`${base}/lines/${frame.events[0].seq}`)) ?? "";
  const logIsInView = !document.querySelector("dialog[open]") && document.getElementById("log")?.offsetParent;
  if (lines.childElementCount && !logIsInView) toast(lines);
}

let listening = false;

export default function listen() {
  if (listening) return;
  listening = true;
  on("click", "[data-echo] button[data-command]", expectNews);
  on("submit", "[data-echo]", expectNews);
  onFrame(echo);
}
