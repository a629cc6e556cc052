// Keeps the log at its newest line unless the reader has scrolled back, and keeps it from growing for ever.

import { lookBack } from "./chat/past.js";

const MOST_LINES = 60;
const NEAR_THE_END = 40;

function showOnPhone(isOpen) {
  if (document.body.classList.contains("log-open") !== isOpen) document.querySelector(".log-toggle")?.click();
}

export default function log(box) {
  const scroller = box.querySelector(".log-scroll");
  const lines = box.querySelector("#log");
  let following = true;

  function follow() {
    if (!following) return;
    while (lines.children.length > MOST_LINES) lines.firstElementChild.remove();
    scroller.scrollTop = scroller.scrollHeight;
  }

  // Only the reader's own scrolling counts: the log also scrolls when it is resized or grows.
  let lastTop = 0;
  scroller.addEventListener("scroll", () => {
    if (scroller.scrollTop === lastTop) return;
    const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_THE_END;
    if (atEnd || scroller.scrollTop < lastTop) following = atEnd;
    lastTop = scroller.scrollTop;
  });
  new MutationObserver(follow).observe(lines, { childList: true });
  const sizes = new ResizeObserver(follow);
  sizes.observe(scroller);
  sizes.observe(lines);

  function toEnd() {
    following = true;
    follow();
  }

  function hold(change) {
    following = false;
    const fromEnd = scroller.scrollHeight - scroller.scrollTop;
    const hadFocus = scroller.contains(document.activeElement);
    change();
    scroller.scrollTop = scroller.scrollHeight - fromEnd;
    lastTop = scroller.scrollTop;
    if (hadFocus && !document.activeElement.offsetParent) scroller.focus();
  }

  lookBack(box, { hold, toEnd }, MOST_LINES);
  box.addEventListener("sent", toEnd);
  // The keys that jump about the table are letters, so there must be a quick way out of a field.
  box.addEventListener(
    "keydown",
    ({ code, isComposing }) => code === "Escape" && !isComposing && scroller.focus(),
  );
  box.querySelector(".log-call").addEventListener("click", () => showOnPhone(false));
  document.addEventListener("open-log", () => showOnPhone(true));
  document.addEventListener("close-log", () => showOnPhone(false));
}
