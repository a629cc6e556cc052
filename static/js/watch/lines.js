// The log of a page that is told one event at a time.

export const MOST_LINES = 60;

/** Lines are the server's own markup, in which whatever people typed is already escaped. */
export function addLine(event) {
  if (!event?.line) return;
  const log = document.getElementById("log");
  log.insertAdjacentHTML("beforeend", event.line);
  // A log that can be read and paged back trims itself.
  if (log.closest("[data-module]")) return;
  while (log.children.length > MOST_LINES) log.firstElementChild.remove();
}
