// Looking back through the log: earlier lines, and a search.

import { onKey } from "../controls.js";
import { base, fetchJson, t, toast } from "../page.js";
import { seqOf } from "./news.js";

const TYPING_MS = 300;
// The server reads a bounded stretch at a time. So many empty ones are passed over without asking.
const MOST_STRETCHES = 10;

async function read(query, from) {
  let page = { lines: [], before: from };
  for (let stretch = 0; stretch < MOST_STRETCHES; stretch++) {
    const address = new URLSearchParams({ q: query, ...(page.before && { before: page.before }) });
    page = await fetchJson(`${base}/log/lines?${address}`);
    if (page.error || page.lines.length || !page.before) break;
  }
  if (!page.error) return page;
  toast(page.error.message);
  return null;
}

/** `scroll.hold(change)` keeps the reader's place through a change, and `scroll.toEnd()` gives it up. */
export function lookBack(box, scroll, fullPage) {
  const [log, found, earlier, form, toggle] = [
    "#log",
    "#log-found",
    ".log-earlier",
    ".log-search",
    ".log-search-toggle",
  ].map((part) => box.querySelector(part));
  const [field, status] = form.children;
  let search = null;
  let firstEver = 0;
  let typing;

  function offerEarlier() {
    const mayHaveMore = log.childElementCount >= fullPage || seqOf(log.firstElementChild) > fullPage;
    earlier.hidden = search ? !search.before : !mayHaveMore || seqOf(log.firstElementChild) === firstEver;
    box.classList.toggle("partial", Boolean(search) || !earlier.hidden);
  }

  async function pageBack() {
    const first = log.firstElementChild;
    const seq = seqOf(first);
    // The oldest entry here may have lost its first lines, so it is read again. It may fill a page by itself.
    const page = await read("", seq + 1);
    const older = page?.before === seq ? await read("", seq) : { ...page, lines: [] };
    if (!page || !older || first !== log.firstElementChild) return;
    scroll.hold(() => {
      for (const line of log.querySelectorAll(`[data-seq="${seq}"]`)) line.remove();
      log.insertAdjacentHTML("afterbegin", [...older.lines, ...page.lines].join(""));
      if (!older.before) firstEver = seqOf(log.firstElementChild);
      offerEarlier();
    });
  }

  async function searchOn(asked) {
    const page = await read(asked.query, asked.before);
    if (!page || asked !== search || page.before === asked.before) return;
    const isFirst = asked.before === undefined;
    asked.before = page.before;
    scroll.hold(() => {
      if (isFirst) found.replaceChildren();
      found.insertAdjacentHTML("afterbegin", page.lines.join(""));
      showFound(true);
    });
    if (isFirst) scroll.toEnd();
    status.textContent = t(page.before ? "chat_found_so_far" : "chat_found", { n: found.childElementCount });
  }

  function showFound(isShown) {
    found.hidden = !isShown;
    log.hidden = isShown;
    offerEarlier();
  }

  function startSearch() {
    clearTimeout(typing);
    search = field.value.trim() ? { query: field.value } : null;
    if (search) return searchOn(search);
    status.textContent = "";
    showFound(false);
    scroll.toEnd();
  }

  function openSearch(isOpen) {
    form.hidden = !isOpen;
    toggle.setAttribute("aria-expanded", isOpen);
    if (isOpen) return field.focus();
    field.value = "";
    startSearch();
  }

  earlier.addEventListener("click", () => (search ? searchOn(search) : pageBack()));
  toggle.addEventListener("click", () => openSearch(form.hidden));
  field.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(startSearch, TYPING_MS);
  });
  field.addEventListener(
    "keydown",
    ({ code, isComposing }) => code === "Escape" && !isComposing && openSearch(false),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    startSearch();
  });
  box.addEventListener("sent", () => search && openSearch(false));
  onKey("KeyF", () => {
    document.dispatchEvent(new Event("open-log"));
    openSearch(true);
  });
  new MutationObserver(offerEarlier).observe(log, { childList: true });
  offerEarlier();
}
