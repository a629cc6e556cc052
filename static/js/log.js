// Keeps the log at its newest line unless the reader has scrolled back, and keeps it from growing for ever.

const MOST_LINES = 60;
const NEAR_THE_END = 40;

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
    const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_THE_END;
    if (atEnd || scroller.scrollTop < lastTop) following = atEnd;
    lastTop = scroller.scrollTop;
  });
  new MutationObserver(follow).observe(lines, { childList: true });
  const sizes = new ResizeObserver(follow);
  sizes.observe(scroller);
  sizes.observe(lines);
}
