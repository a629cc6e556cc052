// On a phone the log is shut. What has just happened shows over the map, and the last roll stays there.

import { onNewLines, seqOf } from "./news.js";

const FRESH_MS = 7000;
const MOST_LINES = 3;
// A roll with this many lines after it is no longer news.
const STALE_AFTER = 5;
const CAMERA_MS = 400;
const TOKENS = "#map :is([data-fighter], [data-testid=party-token])";

export default function glance(list) {
  const log = document.getElementById("log");
  const mark = document.getElementById("unread-chat");
  let unread = 0;
  let fading;

  function show(lines, isFresh) {
    list.replaceChildren(...lines.map((line) => line.cloneNode(true)));
    // A tap is for the bubble as a whole, and the keyboard has the log itself.
    for (const line of list.children) line.inert = true;
    list.classList.toggle("fresh", isFresh);
    fit();
  }

  function fit() {
    while (keepClear() && list.childElementCount > 1) list.firstElementChild.remove();
  }

  /** At the top, unless the bottom would hide fewer tokens. Returns how many; the acting one counts as all. */
  function keepClear() {
    list.classList.remove("low");
    if (!list.offsetParent) return 0;
    const tokens = [...document.querySelectorAll(TOKENS)].map((it) => it.getBoundingClientRect());
    const acting = document.querySelector("#map .acting")?.getBoundingClientRect();
    const [above, below] = [false, true].map((isLow) => {
      list.classList.toggle("low", isLow);
      const { top, bottom, left } = list.getBoundingClientRect();
      const isHidden = (it) => it.bottom > top && it.top < bottom && it.right > left;
      return acting && isHidden(acting) ? tokens.length : tokens.filter(isHidden).length;
    });
    list.classList.toggle("low", below < above);
    return Math.min(above, below);
  }

  function settle() {
    const recent = [...log.querySelectorAll(".line:not(.undone)")].slice(-STALE_AFTER);
    show(recent.filter((line) => line.querySelector(".die")).slice(-1), false);
  }

  function markUnread(count) {
    unread = count;
    mark.hidden = !unread;
    mark.textContent = unread;
  }

  onNewLines((lines) => {
    if (!log.closest(".log-box").offsetParent) {
      markUnread(unread + lines.filter((line) => line.querySelector(".speech")).length);
    }
    const latest = lines.filter((line) => seqOf(line) === seqOf(lines.at(-1)));
    const told = latest.filter((line) => !line.querySelector(".divider, .story, [data-news], form"));
    if (!told.length) return;
    show(told.slice(-MOST_LINES), true);
    setTimeout(fit, CAMERA_MS);
    clearTimeout(fading);
    fading = setTimeout(settle, FRESH_MS);
  });
  list.addEventListener("click", () => {
    clearTimeout(fading);
    show([], false);
  });
  document.querySelector(".log-toggle").addEventListener("click", () => markUnread(0));
  // A prompt or a dock that comes or goes moves the tokens, once the camera has followed.
  new ResizeObserver(() => setTimeout(fit, CAMERA_MS)).observe(list.parentElement);
  settle();
}
