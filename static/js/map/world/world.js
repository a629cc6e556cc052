// The world stage: keeps its parts in step with the board, and tells them what the person did.

import { board } from "../../live.js";
import { t } from "../../page.js";
import { html } from "../elements.js";
import { sameCell } from "../grid.js";
import { Stage } from "../stage.js";
import { outlineIcon, tool } from "../tools.js";
import { placesAt, showParts } from "./atlas.js";
import { compass } from "./compass.js";
import { offerCoordinates } from "./coordinates.js";
import { PartyToken } from "./party.js";
import { Places } from "./places.js";
import { Planner } from "./planner.js";
import { RegionLabels } from "./regions.js";

export class World {
  #stage;
  #regions;
  #places;
  #party;
  #planner;
  #fogNote = html("p", { class: "map-note", hidden: true }, outlineIcon("eye"), t("map_fog_note"));
  #scene = "";
  #isFramed = false;
  #areLabelsStale = false;

  constructor(parent) {
    const stage = new Stage(parent, "world");
    const layer = (name) => stage.plane.layer(`map-${name}`);
    const [regions, trail, drawings, labels, route, token, notes] = [
      "regions",
      "trail",
      "drawings",
      "labels",
      "route",
      "tokens",
      "notes",
    ].map(layer);
    this.#stage = stage;
    stage.drawings = drawings;
    this.#regions = new RegionLabels(stage, regions);
    this.#places = new Places(stage, labels);
    this.#party = new PartyToken(stage, token, trail);
    this.#planner = new Planner(stage, this.#party, route, notes);
    this.#places.offer = (place) => this.#wayTo(place);
    stage.element.append(compass());
    stage.overlay(this.#fogNote);
    stage.listen(this);
    offerCoordinates(stage);
    if (board.seat.is_gm && !board.replay) {
      stage.tools.append(tool("edit", () => location.assign(`maps?subject=${board.map.key}`)));
    }
    stage.map.on("moveend", () => this.#labelSoon());
  }

  get #mayLead() {
    return board.seat.is_gm && !board.fight && !board.replay;
  }

  update({ changed, events, reset }) {
    if (!board.map || !board.party) return;
    const { ground } = this.#stage;
    const { key, grid, width, height } = board.map;
    const backdrop = board.map.backdrop && { ...board.map.backdrop, address: "world-tiles" };
    const fog = board.seat.is_gm ? "thin" : "thick";
    const scene = { kind: "world", key, grid, width, height, backdrop, fog };
    const isNew = JSON.stringify(scene) !== this.#scene;
    this.#scene = JSON.stringify(scene);
    if (isNew) ground.setScene(scene);
    else if (reset) ground.retry();
    const bearsOnLabels = showParts(ground, isNew ? Object.keys(board) : changed);
    this.#fogNote.hidden = !board.seat.is_gm;
    this.#stage.element.classList.toggle("fogbound", !board.seat.is_gm);

    if (isNew) {
      this.#planner.cancel();
      this.#party.forget();
      this.#places.clear();
      this.#isFramed = false;
      this.resized();
    }
    if (isNew || bearsOnLabels || changed.has("regions")) this.#labelSoon();
    this.#planner.refresh(events);
    if (isNew || changed.has("party") || changed.has("fight")) this.#party.update(events, this.#mayLead);
  }

  #wayTo({ cell }) {
    if (!this.#mayLead || sameCell(cell, board.party.cell)) return null;
    const button = html("button", { type: "button", class: "button primary" }, t("map_go_here"));
    button.addEventListener("click", (event) => {
      // The card is about to go, and the map would take this for a click on the ground under it.
      event.stopPropagation();
      this.#places.toggle(null);
      document.dispatchEvent(new CustomEvent("plan-route", { detail: [cell] }));
    });
    return button;
  }

  /** One change may move the view and alter the map, and the labels are placed once for all of it. */
  #labelSoon() {
    if (!this.#areLabelsStale) queueMicrotask(() => this.#areLabelsStale && this.#label());
    this.#areLabelsStale = true;
  }

  #label() {
    this.#areLabelsStale = false;
    if (!this.#stage.isShown) return;
    this.#places.update();
    this.#regions.update();
  }

  resized() {
    if (!this.#isFramed) this.recentre();
    else if (!this.#planner.isPlanning) this.#stage.reveal([board.party.cell]);
    this.#labelSoon();
    if (this.#isFramed) this.#followLink();
  }

  /** A note's link to a place opens the table at `?at=x,y`, once. */
  #followLink() {
    const cell = /[?&]at=(\d+),(\d+)/.exec(location.search)?.slice(1).map(Number);
    if (!cell) return;
    history.replaceState(null, "", location.pathname + location.hash);
    const { camera, land, map } = this.#stage;
    camera.frame(this.#stage.boxOf([cell], 1), map.getZoom(), { limits: land.box });
    this.#label();
    this.#places.toggle(placesAt(cell)[0]?.key);
  }

  /** The whole map if it can be read at that size, and otherwise the party's surroundings. */
  recentre() {
    const { camera, land, isShown } = this.#stage;
    if (!isShown) return;
    const whole = camera.zoomToFit(land.box);
    // Others than the GM would see mostly fog, so they start closer.
    const zoom = whole >= -2 ? Math.min(whole + (board.seat.is_gm ? 0 : 1), 2) : -1;
    const around = this.#stage.boxOf([board.party.cell], 1);
    // Beside the map's left edge the party would stand under the tools.
    camera.sidebar = around.left < land.box.left + 2 ? this.#stage.tools : null;
    camera.frame(around, zoom, { limits: land.box, animate: this.#isFramed });
    this.#isFramed = true;
  }

  tap(cell, event) {
    const label = event.target.closest("[data-place]");
    this.#places.toggle(label?.dataset.place);
    if (label) return;
    if (this.#mayLead && !sameCell(cell, board.party.cell)) this.#planner.aimAt(cell, event);
    else this.#places.toggle(this.#places.siteAt(cell)?.key);
  }

  grab(element) {
    return this.#mayLead && this.#party.pin.contains(element) ? this.#planner.drag() : null;
  }

  cancel() {
    this.#places.toggle(null);
    this.#planner.cancel();
  }

  cursorStart() {
    return this.#mayLead ? board.party.cell : null;
  }

  describe([x, y]) {
    const barrier = this.#stage.land.letter("barriers", x, y);
    const ground = barrier === "#" && t("map_impassable");
    return [t("map_cell", { x, y }), this.#places.siteAt([x, y])?.name, ground].filter(Boolean).join(". ");
  }
}
