// The log's new lines. An undo or a reconnection sends the old ones again, and paging adds older ones.

export const seqOf = (line) => Number(line?.dataset.seq ?? 0);

/** An attack's card comes again when the defender has answered. */
export function dropOutdatedCards(log) {
  const latest = new Map();
  for (const card of log.querySelectorAll("[data-card]")) {
    const earlier = latest.get(card.dataset.card);
    if (earlier?.querySelector("[open]")) card.querySelector("details").open = true;
    earlier?.remove();
    latest.set(card.dataset.card, card);
  }
}

/** Call `listener(lines)` with those that this page has not had before, if it has a log. */
export function onNewLines(listener) {
  const log = document.getElementById("log");
  if (!log) return;
  let last = seqOf(log.lastElementChild);
  new MutationObserver(() => {
    dropOutdatedCards(log);
    const lines = [...log.children].filter((line) => seqOf(line) > last);
    if (!lines.length) return;
    last = seqOf(lines.at(-1));
    listener(lines);
  }).observe(log, { childList: true });
}
