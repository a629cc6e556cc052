// The diary is read from the journal on request, and again after the table has been busy.

import { onFrame } from "../live.js";

const SETTLE_MS = 1500;

export default function diary(page) {
  let waiting;
  let isPagedBack = false;
  const read = () => isPagedBack || htmx.ajax("GET", "diary/days", { target: page, swap: "innerMorph" });
  // Someone who has turned to earlier days is not pulled back to the last.
  page.addEventListener("click", ({ target }) => (isPagedBack ||= target.matches("button")));
  onFrame(({ events, reset }) => {
    if (!events.length && !reset) return;
    clearTimeout(waiting);
    waiting = setTimeout(read, page.firstElementChild ? SETTLE_MS : 0);
  });
}
