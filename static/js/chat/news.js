// The log's new lines. An undo or a reconnection sends the old ones again, and paging adds older ones.

export const seqOf = (line) => Number(line?.dataset.seq ?? 0);

/** Call `listener(lines)` with those that this page has not had before, if it has a log. */
export function onNewLines(listener) {
  const log = document.getElementById("log");
  if (!log) return;
  let last = seqOf(log.lastElementChild);
  new MutationObserver(() => {
    const lines = [...log.children].filter((line) => seqOf(line) > last);
    if (!lines.length) return;
    last = seqOf(lines.at(-1));
    listener(lines);
  }).observe(log, { childList: true });
}
