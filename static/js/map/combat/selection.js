// Choosing tokens for the quick menu: one by a right click or a long press, or several together.

import { board } from "../../live.js";
import { glyph, on, t } from "../../page.js";
import { openMenu } from "../../tokens/menu.js";
import { SLIP, swallowClick } from "../dragging.js";
import { html } from "../elements.js";
import { cells, isGm, mayOrder } from "./view.js";

const LONG_PRESS_MS = 500;

/** iOS has no `contextmenu`, so a finger is timed. */
function onLongPress(element, act) {
  element.addEventListener("pointerdown", (press) => {
    if (press.pointerType === "mouse") return;
    const holding = new AbortController();
    const timer = setTimeout(() => act(press.target) && swallowClick(element), LONG_PRESS_MS);
    holding.signal.addEventListener("abort", () => clearTimeout(timer));
    const hasSlipped = ({ clientX, clientY }) =>
      Math.hypot(clientX - press.clientX, clientY - press.clientY) > SLIP;
    const options = { capture: true, signal: holding.signal };
    addEventListener("pointermove", (event) => hasSlipped(event) && holding.abort(), options);
    for (const type of ["pointerup", "pointercancel", "pointerdown"])
      addEventListener(type, () => holding.abort(), options);
  });
}

export class Selection {
  #keys = new Set();
  #redraw;
  #act = html("button", { type: "button", class: "button primary" });
  #bar;

  constructor(stage, redraw) {
    this.#redraw = redraw;
    const drop = html(
      "button",
      { type: "button", class: "icon-button", "aria-label": t("map_unselect") },
      glyph("close"),
    );
    const hint = html("small", {}, t("map_select_hint"));
    this.#bar = stage.overlay(html("div", { class: "map-selection", hidden: true }, hint, this.#act, drop));
    if (!mayOrder() || board.seat.role === "spectator") return;
    drop.addEventListener("click", () => this.set([]));
    this.#act.addEventListener("click", () => openMenu([...this.#keys], this.#act));
    stage.element.addEventListener(
      "contextmenu",
      (event) => this.#openOn(event.target) && event.preventDefault(),
    );
    onLongPress(stage.element, (target) => this.#openOn(target));
    on("click", "[data-select]", (button) => this.set(button.dataset.select.split(",")));
    on("sent", "#token-menu, .affect", () => this.set([]));
    // From a template, which has tokens under it.
    stage.element.addEventListener("select-tokens", ({ detail: keys }) => {
      this.set(keys);
      if (keys.length) openMenu(keys, this.#act);
    });
  }

  has(key) {
    return this.#keys.has(key);
  }

  /** Returns whether the tap was for the selection. While there is one, no tap gives an order. */
  tap(key, { shiftKey, ctrlKey, metaKey }) {
    if (!isGm() || !(this.#keys.size || (key && (shiftKey || ctrlKey || metaKey)))) return false;
    const others = [...this.#keys].filter((other) => other !== key);
    this.set(!key ? [] : this.has(key) ? others : [...others, key]);
    return true;
  }

  set(keys) {
    this.#keys = new Set(keys);
    this.#redraw();
  }

  update() {
    const present = cells();
    for (const key of this.#keys) if (!present[key]) this.#keys.delete(key);
    this.#bar.hidden = !this.#keys.size;
    this.#act.textContent = t("map_selected", { n: this.#keys.size });
  }

  #openOn(target) {
    const token = target.closest("[data-fighter]");
    if (token) openMenu(this.has(token.dataset.fighter) ? [...this.#keys] : [token.dataset.fighter], token);
    return Boolean(token);
  }
}
