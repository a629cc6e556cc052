// The log of a page that is told one event at a time.

import { dropOutdatedCards } from "../chat/news.js";

export const MOST_LINES = 60;
// The watch page's log trims itself unless someone has scrolled back, and they may have walked away since.
const MOST_WHILE_READ = 1000;

/** Lines are the server's own markup, in which whatever people typed is already escaped. */
export function addLine(event) {
  const line = event?.in_log ?? event?.line;
  if (!line) return;
  const log = document.getElementById("log");
  log.insertAdjacentHTML("beforeend", line);
  dropOutdatedCards(log);
  const most = log.closest("[data-module]") ? MOST_WHILE_READ : MOST_LINES;
  while (log.children.length > most) log.firstElementChild.remove();
}
