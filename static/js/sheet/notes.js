// Notes save themselves. Each save names the text that it began from, so the server can merge another's edit.

import { send } from "../command.js";
import { seen } from "../live.js";
import { t } from "../page.js";

const PAUSE_MS = 1200;

/** While someone types, the field stays where it is on the screen, whatever grows or shrinks above it. */
function holdStill(field) {
  const scroller = field.closest("main");
  let top;
  const remember = () => {
    top = field.getBoundingClientRect().top;
  };
  scroller.addEventListener("scroll", remember, { passive: true });
  field.addEventListener("focus", remember);
  addEventListener("resize", remember);
  document.addEventListener("swapped", () => {
    if (document.activeElement === field) scroller.scrollTop += field.getBoundingClientRect().top - top;
  });
}

export default function notes(section) {
  const field = section.querySelector("textarea");
  const status = section.querySelector("[role=status]");
  let character;
  let base = "";
  let savedAt = 0;
  let saving = false;
  let timer;

  const isUnsaved = () => field.value !== base;

  /** Show the server's text, but never over typing that it has not seen. */
  function follow() {
    const held = section.querySelector("[data-notes]")?.dataset;
    if (!held) return;
    const same = held.character === character;
    if (same && (isUnsaved() || saving || seen() < savedAt || held.notes === base.trim())) return;
    const { selectionStart, selectionEnd, scrollTop, value } = field;
    // The caret keeps its place in the text when the other's lines came in above it.
    const moved = held.notes.startsWith(value.slice(0, selectionStart).trim())
      ? 0
      : held.notes.length - value.length;
    character = held.character;
    field.value = base = held.notes;
    field.setSelectionRange(Math.max(0, selectionStart + moved), Math.max(0, selectionEnd + moved));
    field.scrollTop = scrollTop;
  }

  async function save() {
    clearTimeout(timer);
    if (saving || !isUnsaved()) return;
    const text = field.value;
    saving = true;
    const reply = await send({
      type: "edit_profile",
      character,
      notes: text,
      was: { notes: base },
      dice: [],
    });
    saving = false;
    if (!reply.ok) return;
    [base, savedAt] = [text, reply.seq];
    if (isUnsaved()) timer = setTimeout(save, PAUSE_MS);
    else status.textContent = t("notes_saved");
    follow();
  }

  field.addEventListener("input", () => {
    status.textContent = "";
    clearTimeout(timer);
    timer = setTimeout(save, PAUSE_MS);
  });
  field.addEventListener("blur", save);
  addEventListener("beforeunload", (event) => isUnsaved() && event.preventDefault());
  document.addEventListener("swapped", follow);
  follow();
  holdStill(field);
}
