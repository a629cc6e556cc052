// What is marked on the field: where the acting fighter can go, and what an ability would cover.

import { board } from "../../live.js";
import { fetchHtml } from "../../page.js";
import { callout, keepInView } from "../callout.js";
import { html, svg } from "../elements.js";
import { GRIDS, sidesOf } from "../grid.js";
import { isOpen, standingAt } from "./view.js";

// A fresh turn reaches most of the field. Only the nearest cells are filled in and numbered, so the ground stays in sight.
const NEAR_STEPS = 2;

export class Marks {
  #plane;
  #reach;
  #notes;
  #aim;

  constructor(plane, reach, notes) {
    this.#plane = plane;
    this.#reach = reach;
    this.#notes = notes;
    reach.setAttribute("aria-hidden", "true");
    for (const type of ["pointerover", "focusin"])
      document.addEventListener(type, ({ target }) =>
        this.#showArea(target.closest?.("[data-area]")?.dataset.area),
      );
  }

  /** What the ability under the pointer would cover. The server knows the shape, and where walls stop it. */
  async #showArea(aim) {
    if (aim === this.#aim) return;
    this.#aim = aim;
    for (const pin of this.#reach.querySelectorAll(".map-pin:has(.covered)")) pin.remove();
    const text = aim && (await fetchHtml(`dialog/area?subject=${encodeURIComponent(aim)}`));
    if (!text || aim !== this.#aim) return;
    const { cells } = new DOMParser()
      .parseFromString(text, "text/html")
      .querySelector("[data-cells]").dataset;
    this.#reach.append(
      ...JSON.parse(cells).map((cell) => this.#plane.pin(cell, html("b", { class: "covered" }))),
    );
  }

  update({ isArranging, distantTarget }) {
    const reach = isArranging ? [] : (board.orders?.reach ?? []);
    this.#reach.replaceChildren(...reach.map((cell) => this.#reachable(cell)), this.#farthest(reach));
    this.#notes.replaceChildren();
    if (distantTarget) this.#offerToClose(distantTarget);
    keepInView(this.#notes);
  }

  #reachable([x, y, steps]) {
    const mark = html("i", { class: steps <= NEAR_STEPS && "near" }, String(steps));
    return this.#plane.pin([x, y], mark);
  }

  /** The line between the cells in reach and the open ground beyond them. */
  #farthest(reach) {
    const reached = new Set(reach.map(([x, y]) => String([x, y])));
    const sides = reach
      .filter(([, , steps]) => steps > NEAR_STEPS && steps === board.orders.stride)
      .flatMap((cell) => sidesOf(GRIDS.square, cell))
      .filter(({ beyond }) => !reached.has(String(beyond)) && isOpen(beyond) && !standingAt(beyond));
    const path = svg("path", { d: sides.map(({ from, to }) => `M${from} ${to}`).join("") });
    return this.#plane.drawing(path);
  }

  /** The server tries the move, and words the offer. */
  async #offerToClose(target) {
    const offer = callout("above", "offer");
    const pin = this.#notes.appendChild(this.#plane.pin(board.fight.cells[target], offer));
    pin.hidden = true;
    const text = await fetchHtml(`dialog/approach?subject=${encodeURIComponent(target)}`);
    if (!text) return;
    offer.innerHTML = text;
    pin.hidden = false;
    if (pin.isConnected) keepInView(this.#notes);
  }
}
