// A phone keeps the log closed, so what must not be missed is shown under the map: a story, loot, a quest.

import { onNewLines } from "../chat/news.js";
import { onFrame } from "../live.js";
import { element, glyph } from "../page.js";

const NEWS = ".story, [data-news]";
const SHOWN_MS = 30_000;

export default function newsCard(host) {
  const log = document.getElementById("log");
  const lines = element("ol", "echo");
  const close = Object.assign(element("button", "icon-button", glyph("close")), {
    ariaLabel: host.dataset.dismiss,
  });
  const card = element("aside", "news paper", lines, close);
  let timer;

  function show(told) {
    lines.replaceChildren(...told.map((line) => line.cloneNode(true)));
    document.querySelector(".stage").after(card);
    htmx.process(lines);
    clearTimeout(timer);
    timer = setTimeout(() => card.remove(), SHOWN_MS);
  }

  // Any button on it has done the card's job. The click must reach htmx first.
  card.addEventListener("click", ({ target }) => {
    if (target.closest("button")) setTimeout(() => card.remove());
  });
  onNewLines((added) => {
    const told = added.filter((line) => line.querySelector(NEWS));
    if (told.length && !log.offsetParent) show(told);
  });
  onFrame(({ events }) => events.some(({ type }) => type === "undone") && card.remove());
}
