// A phone keeps the log closed, so what must not be missed is shown over the map: a story, loot, a quest.

import { element, glyph } from "./page.js";

const NEWS = ".story, [data-news]";
const SHOWN_MS = 30_000;

export default function news(host) {
  const log = document.getElementById("log");
  const lines = element("ol", "echo");
  const close = Object.assign(element("button", "icon-button", glyph("close")), {
    ariaLabel: host.dataset.dismiss,
  });
  const card = element("aside", "news paper", lines, close);
  let newest = Number(log.lastElementChild?.dataset.seq ?? 0);
  let timer;

  function show(told) {
    lines.replaceChildren(...told.map((line) => line.cloneNode(true)));
    document.querySelector(".stage").append(card);
    htmx.process(lines);
    clearTimeout(timer);
    timer = setTimeout(() => card.remove(), SHOWN_MS);
  }

  // Any button on it has done the card's job. The click must reach htmx first.
  card.addEventListener("click", ({ target }) => {
    if (target.closest("button")) setTimeout(() => card.remove());
  });
  new MutationObserver(() => {
    const added = [...log.children].filter((line) => Number(line.dataset.seq) > newest);
    newest = Number(added.at(-1)?.dataset.seq ?? newest);
    const told = added.filter((line) => line.querySelector(NEWS));
    if (told.length && !log.offsetParent) show(told);
    else if (log.querySelector(`.undone[data-seq="${lines.firstElementChild?.dataset.seq}"]`)) card.remove();
  }).observe(log, { childList: true });
}
