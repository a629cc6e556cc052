// Completing a name after `@`, in the page's language.

import { base, element, fetchJson, folded, on } from "../page.js";

const MOST_OFFERED = 8;
const BEGUN = /@([\p{L}\p{N}_.]*)$/u;
const list = Object.assign(element("ul", "formula-names"), { id: "formula-names", role: "listbox" });
let words = [];
let shown = [];
let active = 0;
let field = null;
let isFetched = false;

function close() {
  list.remove();
  shown = [];
  field?.removeAttribute("aria-activedescendant");
}

function matching(begun) {
  const allowed = field.dataset.formula.split(" ");
  const usable = words.filter(({ needs }) => !needs || allowed.includes(needs));
  // A name that starts so comes before one with a later word that does.
  const rank = ({ typed, key }) =>
    [typed, key].some((name) => folded(name).startsWith(begun))
      ? 0
      : folded(typed)
            .split(/[._]/)
            .some((part) => part.startsWith(begun))
        ? 1
        : 2;
  return usable.filter((word) => rank(word) < 2).sort((one, other) => rank(one) - rank(other));
}

function draw() {
  const begun = field.value.slice(0, field.selectionStart).match(BEGUN)?.[1];
  const isElsewhere = "formulaAfter" in field.dataset && !field.value.startsWith(field.dataset.formulaAfter);
  shown = begun === undefined || isElsewhere ? [] : matching(folded(begun)).slice(0, MOST_OFFERED);
  // A name that is typed in full needs no help, and Enter must be free to send it.
  if (!shown.length || shown.some(({ typed, key }) => [folded(typed), key].includes(folded(begun))))
    return close();
  active = Math.min(active, shown.length - 1);
  list.replaceChildren(
    ...shown.map(({ typed, hint }, at) =>
      Object.assign(element("li", "", typed, element("small", "", hint)), {
        id: `formula-name-${at}`,
        role: "option",
        ariaSelected: String(at === active),
      }),
    ),
  );
  field.setAttribute("aria-activedescendant", `formula-name-${active}`);
  if (!list.isConnected) (field.closest("dialog") ?? document.body).append(list);
  place();
}

/** Under the field, or over it where a phone's keyboard leaves no room. */
function place() {
  const box = field.getBoundingClientRect();
  const hasRoom = box.bottom + list.offsetHeight < visualViewport.offsetTop + visualViewport.height;
  list.style.top = `${hasRoom ? box.bottom : Math.max(0, box.top - list.offsetHeight)}px`;
  list.style.left = `${Math.max(0, Math.min(box.left, innerWidth - list.offsetWidth))}px`;
}

function take({ typed }) {
  const at = field.selectionStart;
  const start = field.value.slice(0, at).search(BEGUN) + 1;
  const rest = field.value.slice(at).match(/^[\p{L}\p{N}_.]*/u)[0];
  field.setRangeText(typed, start, at + rest.length, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

async function fetchNames() {
  isFetched = true;
  words = (await fetchJson(`${base}/formulas/words`)).words ?? words;
  if (document.activeElement === field) draw();
}

on("input", "[data-formula]", (typedIn) => {
  [field, active] = [typedIn, 0];
  if (!isFetched && field.value.includes("@")) fetchNames();
  draw();
});
// They are fetched anew for each field, since the GM may have added one.
on("focusin", "[data-formula]", () => (isFetched = false));
on("focusout", "[data-formula]", close);
addEventListener("scroll", () => list.isConnected && place(), { capture: true });

// The field keeps the focus, and with it the keyboard.
list.addEventListener("pointerdown", (event) => event.preventDefault());
list.addEventListener("mousedown", (event) => event.preventDefault());
list.addEventListener("click", ({ target }) => take(shown[[...list.children].indexOf(target.closest("li"))]));

addEventListener(
  "keydown",
  (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!shown.length || event.isComposing || !(step || ["Enter", "Tab", "Escape"].includes(event.key)))
      return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "Escape") return close();
    if (!step) return take(shown[active]);
    active = (active + step + shown.length) % shown.length;
    draw();
  },
  { capture: true },
);
