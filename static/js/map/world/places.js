// The names on the map, and the card that tells of one. Only those near the view are in the page.

import { board } from "../../live.js";
import { t } from "../../page.js";
import { callout, keepInView } from "../callout.js";
import { classes, html } from "../elements.js";
import { overlap, sameCell } from "../grid.js";

// Cells beyond the view, so that a short pan finds its labels already there.
const MARGIN = 12;

export class Places {
  #stage;
  #layer;
  #card;
  #pins = new Map();
  #open = null;

  constructor(stage, layer) {
    this.#stage = stage;
    this.#layer = layer;
    this.#card = stage.plane.layer("map-cards");
    this.#card.setAttribute("aria-live", "polite");
  }

  siteAt(cell) {
    return board.places.find((place) => place.style === "site" && sameCell(place.cell, cell));
  }

  update() {
    const stage = this.#stage;
    const view = stage.camera.inView();
    const pins = new Map();
    for (const place of board.places.filter(({ cell }) => overlap(stage.boxOf([cell], MARGIN), view))) {
      const fogged = stage.land.letter("seen", ...place.cell) !== "1";
      const built = "VK".includes(stage.land.letter("terrain", ...place.cell));
      const look = JSON.stringify([place, fogged, built]);
      pins.set(look, this.#pins.get(look) ?? this.#layer.appendChild(this.#pin(place, fogged, built)));
    }
    for (const [look, pin] of this.#pins) if (!pins.has(look)) pin.remove();
    this.#pins = pins;
    if (!board.places.some((place) => place.key === this.#open)) this.toggle(null);
  }

  /** Open a place's card, or close it if it is the open one. Any other card closes. */
  toggle(key) {
    const place = key !== this.#open && board.places.find((found) => found.key === key);
    this.#open = place ? key : null;
    this.#card.replaceChildren();
    if (!place) return;
    const secret =
      place.secret && html("p", { class: "secret" }, html("b", {}, t("map_secret")), " ", place.secret);
    const card = callout(
      "above",
      "card",
      html("h3", {}, place.name),
      place.text && html("p", {}, place.text),
      secret,
    );
    this.#card.append(this.#stage.plane.pin(place.cell, card));
    keepInView(this.#card);
  }

  #pin(place, fogged, built) {
    const look = classes({ "map-label": true, [place.style]: true, fogged });
    const label =
      place.text || place.secret
        ? html("button", { type: "button", class: look, "data-place": place.key }, place.name)
        : html("span", { class: look }, place.name);
    const mark = place.style === "site" && !built && html("i", { class: "map-site" });
    return this.#stage.plane.pin(place.cell, mark, label);
  }
}
