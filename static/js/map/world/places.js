// The names on the map, and the card that tells of one. Only those near the view are in the page.

import { t } from "../../page.js";
import { callout, keepInView } from "../callout.js";
import { classes, html } from "../elements.js";
import { overlap } from "../grid.js";
import { placesAt, placesNear } from "./atlas.js";

// Cells beyond the view, so that a short pan finds its labels already there.
const MARGIN = 12;

// When two names collide, the one whose look comes first here stays.
const BY_IMPORTANCE = [".site:not(.unfound, .fogged)", ".site", ".rumour", ".sea", "*"];
// In pixels: the letters leave this much of a label's box empty, above and below.
const SLACK = 3;

// A rumour comes without its place's key.
const idOf = (place) => place.key ?? `rumour ${place.cell} ${place.text}`;

export class Places {
  #stage;
  #layer;
  #card;
  #pins = new Map();
  #near = [];
  #open = null;
  // In the editor every name is a button.
  isEditing = false;
  /** The button, if any, that a site's card ends with. */
  offer = () => null;

  constructor(stage, layer) {
    this.#stage = stage;
    this.#layer = layer;
    this.#card = stage.plane.layer("map-cards");
    this.#card.setAttribute("aria-live", "polite");
    document.fonts.addEventListener("loadingdone", () => this.#thinOut());
  }

  siteAt(cell) {
    return placesAt(cell).find((place) => place.style === "site");
  }

  update() {
    const stage = this.#stage;
    const view = stage.camera.inView();
    const pins = new Map();
    const isNear = ({ cell }) => overlap(stage.boxOf([cell], MARGIN), view);
    this.#near = placesNear(stage.land.grid, view, MARGIN).filter(isNear);
    for (const place of this.#near) {
      const fogged = stage.land.letter("seen", ...place.cell) !== "1";
      const built = "VK".includes(stage.land.letter("terrain", ...place.cell));
      const look = JSON.stringify([place, fogged, built]);
      if (pins.has(look)) continue;
      pins.set(look, this.#pins.get(look) ?? this.#layer.appendChild(this.#pin(place, fogged, built)));
    }
    for (const [look, pin] of this.#pins) if (!pins.has(look)) pin.remove();
    this.#pins = pins;
    this.#thinOut();
    if (!this.#near.some((place) => idOf(place) === this.#open)) this.toggle(null);
  }

  /** Hide each name that would cover a more important one. All are measured first, in one layout. */
  #thinOut() {
    const { map } = this.#stage;
    // Two names on one spot cannot be parted by zooming in further.
    const showsAll = map.getZoom() >= map.getMaxZoom();
    const names = [...this.#pins.values()]
      .flatMap((pin) => pin.querySelector(".map-label") ?? [])
      .map((label) => {
        const { left, right, top, bottom } = label.getBoundingClientRect();
        const box = { left, right, top: top + SLACK, bottom: bottom - SLACK };
        return { label, box, rank: BY_IMPORTANCE.findIndex((look) => label.matches(look)) };
      });
    const taken = [];
    for (const { label, box } of names.sort((one, other) => one.rank - other.rank)) {
      const isCrowded = !showsAll && taken.some((other) => overlap(box, other));
      label.classList.toggle("crowded-out", isCrowded);
      if (!isCrowded) taken.push(box);
    }
  }

  /** The grid has changed, and every pin with it. */
  clear() {
    this.#pins.clear();
    this.#layer.replaceChildren();
    this.toggle(null);
  }

  /** Open a place's card, or close it if it is the open one. Any other card closes. */
  toggle(id) {
    const place = id !== this.#open && this.#near.find((found) => idOf(found) === id);
    this.#open = place ? id : null;
    this.#card.replaceChildren();
    if (!place) return;
    const secret =
      place.secret && html("p", { class: "secret" }, html("b", {}, t("map_secret")), " ", place.secret);
    const card = callout(
      "above",
      "card",
      html("h3", {}, place.name ?? t("map_rumour")),
      place.text && html("p", {}, place.text),
      place.rumour && html("p", {}, html("b", {}, `${t("map_rumour")}:`), " ", place.rumour),
      secret,
      place.unfound &&
        html("p", { class: "secret" }, t(place.search_only ? "map_unsearched" : "map_unfound")),
      place.style === "site" && this.offer(place),
    );
    this.#card.append(this.#stage.plane.pin(place.cell, card));
    keepInView(this.#card);
  }

  #pin(place, fogged, built) {
    const look = classes({ "map-label": true, [place.style]: true, fogged, unfound: place.unfound });
    const button = { type: "button", "data-place": idOf(place) };
    const label =
      place.text || place.secret || place.rumour || place.unfound || this.isEditing
        ? html("button", { ...button, class: look }, place.name)
        : html("span", { class: look }, place.name);
    const mark =
      place.style === "site" &&
      !built &&
      html("i", { class: classes({ "map-site": true, unfound: place.unfound }) });
    const rumour =
      fogged &&
      (place.rumour || place.style === "rumour") &&
      html("button", { ...button, class: "map-rumour", "aria-label": t("map_rumour") }, "?");
    return this.#stage.plane.pin(place.cell, mark, place.name && label, rumour);
  }
}
