// Offering places, people and notes while a link is typed, from `[[` on.

import { element, folded, icon } from "../page.js";

const MOST_OFFERED = 8;
const ICONS = { place: "position-marker", person: "hood", note: "tied-scroll" };

export function offerLinks(form, text) {
  const box = form.querySelector(".link-choices");
  const choices = JSON.parse(box.dataset.choices);

  /** What has been typed of a link that the caret is in. */
  const begun = () => /\[\[([^[\]|\n]*)$/.exec(text.value.slice(0, text.selectionEnd))?.[1];

  function type(written, start, end) {
    text.setRangeText(written, start, end, "end");
    text.focus();
    text.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function choose({ written }) {
    const caret = text.selectionEnd;
    const [rest = "", words = ""] = /^[^[\]|\n]*(\|[^[\]\n]*)?\]\]/.exec(text.value.slice(caret)) ?? [];
    type(`${written}${words}]]`, caret - (begun() ?? "").length, caret + rest.length);
  }

  function chip(choice) {
    const button = element("button", "", icon(ICONS[choice.kind]), choice.name);
    button.type = "button";
    button.addEventListener("click", () => choose(choice));
    return button;
  }

  function offer() {
    const typed = begun();
    box.hidden = typed === undefined;
    if (box.hidden) return;
    const place = ({ name }) => folded(name).indexOf(folded(typed.trim()));
    const fitting = choices.filter((it) => place(it) >= 0).sort((one, other) => place(one) - place(other));
    const chips = fitting.slice(0, MOST_OFFERED).map(chip);
    box.replaceChildren(...(chips.length ? chips : [element("span", "soft", box.dataset.none)]));
    box.scrollIntoView({ block: "nearest" });
  }

  for (const change of ["input", "click"]) text.addEventListener(change, offer);
  text.addEventListener("keydown", (event) => {
    const first = !box.hidden && begun() !== undefined && box.querySelector("button");
    if (event.key !== "Enter" || event.isComposing || !first) return;
    event.preventDefault();
    first.click();
  });
  // Selected words become the start of the search.
  form.querySelector(".add-link").addEventListener("click", () => {
    const { selectionStart: start, selectionEnd: end } = text;
    type(begun() === undefined ? `[[${text.value.slice(start, end)}` : "", start, end);
  });
}
