// The chat box and the dice tray, and the choice of who hears both.

import { onKey } from "../controls.js";
import { base, on } from "../page.js";

/** One more die of a kind: "2d6+1" and a d6 make "3d6+1". */
function withDie(formula, sides) {
  const pool = new RegExp(`(^|\\+)(\\d*)d${sides}(?=$|[+-])`);
  if (pool.test(formula))
    return formula.replace(pool, (_, sign, count) => `${sign}${Number(count || 1) + 1}d${sides}`);
  const [dice, bonus] = split(formula);
  return joined(dice ? `${dice}+d${sides}` : `d${sides}`, bonus);
}

function split(formula) {
  const [, dice, bonus] = formula.match(/^(.*?)([+-]\d+)?$/);
  return [dice, Number(bonus ?? 0)];
}

const joined = (dice, bonus) => (bonus ? `${dice}${bonus > 0 ? "+" : ""}${bonus}` : dice);

function keepListener(box) {
  let chosen = { value: "", text: "" };
  const select = () => box.querySelector("#listener");
  box.addEventListener("change", ({ target }) => {
    if (target !== select()) return;
    chosen = { value: target.value, text: target.selectedOptions[0].text };
    for (const field of box.querySelectorAll("[name=to]")) field.value = chosen.value;
    box.classList.toggle("secret", Boolean(chosen.value));
  });
  // A push redraws the list. A listener who has left stays in it, or the next whisper would go to everyone.
  document.addEventListener("swapped", () => {
    const list = select();
    if (![...list.options].some(({ value }) => value === chosen.value))
      list.add(new Option(chosen.text, chosen.value));
    if (list.value !== chosen.value) list.value = chosen.value;
  });
  // A browser may bring back the choice after a reload.
  select().dispatchEvent(new Event("change", { bubbles: true }));
}

/** Whom the GM speaks as. One who is no longer offered gives the GM's own voice back. */
function keepVoice(box, say) {
  const { character, text } = say.elements;
  function show() {
    const list = box.querySelector("#voice");
    if (list) list.value = character.value;
    if (!list?.value) character.value = "";
    if (list) list.value = character.value;
    box.classList.toggle("in-character", Boolean(character.value));
  }
  function choose(key) {
    character.value = key;
    show();
  }
  box.addEventListener("change", ({ target }) => target.id === "voice" && choose(target.value));
  document.addEventListener("swapped", show);
  on("click", "[data-speak-as]", (button) => {
    choose(button.dataset.speakAs);
    document.dispatchEvent(new Event("open-log"));
    text.focus();
  });
}

function runTray(tray, toggle) {
  const formula = tray.elements.expression;
  // After a roll its formula stays, to be rolled again, until another die starts a new one.
  let isRolled = false;
  const open = (isOpen) => {
    tray.hidden = !isOpen;
    toggle.setAttribute("aria-expanded", isOpen);
  };
  toggle.addEventListener("click", () => open(tray.hidden));
  tray.addEventListener("sent", () => (isRolled = true));
  tray.addEventListener("input", () => (isRolled = false));
  tray.addEventListener("click", ({ target: { dataset } }) => {
    const [dice, bonus] = split(formula.value);
    if (dataset.sides) formula.value = withDie(isRolled ? "" : formula.value, dataset.sides);
    else if (dataset.bonus) formula.value = joined(dice, bonus + Number(dataset.bonus));
    else return;
    isRolled = false;
  });
  onKey("KeyR", () => {
    document.dispatchEvent(new Event("open-log"));
    open(true);
    formula.select();
    formula.focus();
  });
}

/** A half-written message, whom it is for and unused faces are still there after a look at another screen. */
function keepTyped(box) {
  const fields = () => box.querySelectorAll(".say [name=text], #listener, #entered-dice");
  const name = `composer ${base}`;
  const kept = JSON.parse(sessionStorage.getItem(name)) ?? {};
  for (const field of fields()) {
    const value = kept[field.id];
    // Its listener may have left, and it must not go to everyone instead.
    if (value && field.options && !field.querySelector(`[value="${CSS.escape(value)}"]`)) {
      field.add(new Option("—", value));
    }
    if (value && !field.value) field.value = value;
    if (value) field.closest("details")?.setAttribute("open", "");
  }
  addEventListener("pagehide", () => {
    const typed = Array.from(fields(), (field) => [field.id, field.value]);
    sessionStorage.setItem(name, JSON.stringify(Object.fromEntries(typed)));
  });
}

export default function composer(box) {
  keepTyped(box);
  const say = box.querySelector(".say");
  keepListener(box);
  keepVoice(box, say);
  runTray(box.querySelector(".tray"), box.querySelector(".tray-toggle"));
  // Focus stays in the field, or a phone would put its keyboard away after every message.
  say.querySelector("button").addEventListener("mousedown", (event) => event.preventDefault());
  onKey("KeyC", () => {
    document.dispatchEvent(new Event("open-log"));
    say.elements.text.focus();
  });
}
