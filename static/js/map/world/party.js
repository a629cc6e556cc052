// The party's token, the trail behind it, and for the GM the interrupted route ahead.

import { board } from "../../live.js";
import { icon, t } from "../../page.js";
import { html } from "../elements.js";
import { sameCell } from "../grid.js";

const STEP_MS = 220;
const LONGEST_WALK_MS = 2500;

export class PartyToken {
  #stage;
  #trail;
  #token;
  #cell = null;
  pin = html("div", { class: "map-pin" });

  constructor(stage, layer, trail) {
    this.#stage = stage;
    this.#trail = trail;
    const attributes = { type: "button", class: "map-token map-party", "data-testid": "party-token" };
    this.#token = html("button", attributes, icon("flying-flag"));
    this.pin.append(this.#token);
    layer.append(this.pin);
  }

  async update(events, draggable) {
    const { cell } = board.party;
    const from = this.#cell;
    this.#cell = cell;
    this.#token.classList.toggle("draggable", draggable);
    this.#token.setAttribute("aria-label", t("map_party", { x: cell[0], y: cell[1] }));
    const walked = events.filter((event) => event.type === "marched").flatMap((event) => event.cells);
    if (from && !sameCell(from, cell)) requestAnimationFrame(() => this.#stage.reveal([cell], 1.5));
    if (from && sameCell(walked.at(-1), cell)) {
      const pace = Math.min(STEP_MS, LONGEST_WALK_MS / walked.length);
      const stops = [from, ...walked].map((stop, index) => ({ cell: stop, at: index * pace }));
      this.#drawTrail(board.party.trail.slice(0, -walked.length), []);
      await this.#stage.plane.walk(this.pin, stops);
    } else if (!sameCell(from, cell)) {
      this.putBack();
    }
    this.#drawTrail(board.party.trail, board.party.route);
  }

  /** The party is on another map, so it has not walked there. */
  forget() {
    this.#cell = null;
  }

  putBack() {
    if (this.#cell) this.#stage.plane.move(this.pin, this.#cell);
  }

  #drawTrail(trail, route) {
    const { plane } = this.#stage;
    const ahead = route.length ? [board.party.cell, ...route] : [];
    const lines = [plane.line(trail, "walked casing"), plane.line(trail, "walked")];
    this.#trail.replaceChildren(
      plane.drawing(...lines, plane.line(ahead, "ahead casing"), plane.line(ahead, "ahead")),
    );
    if (route.length) this.#trail.append(plane.pin(route.at(-1), ghost()));
  }
}

/** Where the party was, or is bound. */
export const ghost = () => html("div", { class: "map-token map-ghost" }, icon("flying-flag"));
