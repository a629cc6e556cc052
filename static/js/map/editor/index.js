// The map editor's stage: shows the map of the page's subject, and hands gestures to the tool in hand.

import { sendInTurn } from "../../command.js";
import { openDialog } from "../../dialog.js";
import { board, onFrame } from "../../live.js";
import { on, t } from "../../page.js";
import { TERRAIN_COLOURS } from "../paint/colours.js";
import { Stage } from "../stage.js";
import { placesAt, showParts } from "../world/atlas.js";
import { offerCoordinates } from "../world/coordinates.js";
import { PartyToken } from "../world/party.js";
import { Places } from "../world/places.js";
import { Aligner } from "./aligner.js";
import { Brush } from "./brush.js";
import { Overview } from "./overview.js";
import { Pen } from "./pen.js";
import { regionColour } from "./tints.js";

const TINTS = { terrain: "terrain", barriers: "barriers", regions: "regions", picture: "grid" };

class Editor {
  #root;
  #stage;
  #places;
  #party;
  #partyLayer;
  #overview;
  #tools;
  #scene = "";
  #isFramed = false;

  constructor(root) {
    const stage = new Stage(root.querySelector("#map"), "editor");
    const [labels, party, sketch] = ["labels", "tokens", "sketch"].map((name) =>
      stage.plane.layer(`map-${name}`),
    );
    const brush = (layer) => new Brush(stage, sketch, root, layer);
    this.#root = root;
    this.#stage = stage;
    this.#places = new Places(stage, labels);
    this.#places.isEditing = true;
    this.#party = new PartyToken(stage, party, party.appendChild(document.createElement("div")));
    this.#partyLayer = party;
    this.#overview = new Overview(stage, root.querySelector(".map-overview"));
    this.#tools = {
      pan: { tap: (cell, event) => event.target.closest("[data-place]") && editPlace(cell, event) },
      ...Object.fromEntries(["terrain", "barriers", "regions", "fog"].map((layer) => [layer, brush(layer)])),
      lines: new Pen(stage, sketch, root),
      places: { tap: editPlace },
      picture: new Aligner(stage, root, () => this.#show(new Set())),
      party: { tap: (cell) => sendInTurn(() => ({ type: "place_party", map: board.map.key, cell })) },
    };
    stage.listen(this);
    offerCoordinates(stage);
    stage.map.on("moveend", () => this.resized());
    on("change", "[name=tool]", ({ value }) => this.#take(value));
    on("click", "[data-take]", ({ dataset }) => this.#take(dataset.take));
    on("change", "#edited-map", ({ value }) => location.assign(`maps?subject=${encodeURIComponent(value)}`));
    onFrame(({ changed, reset }) => this.#show(changed, reset));
    const asked = location.hash.slice(1);
    this.#take(Object.hasOwn(this.#tools, asked) ? asked : "pan");
    // The party may be moved to another map, and this page must stay with the one that it shows.
    if (!new URLSearchParams(location.search).get("subject")) {
      location.replace(`maps?subject=${encodeURIComponent(board.map.key)}${location.hash}`);
    }
  }

  get #tool() {
    return this.#tools[this.#root.dataset.tool] ?? {};
  }

  #take(wanted) {
    const held = this.#root.dataset.tool;
    const name = wanted !== held && this.#tool.putDown?.() === false ? held : wanted;
    this.cancel();
    this.#root.dataset.tool = name;
    this.#root.querySelector(`[name=tool][value=${name}]`).checked = true;
    for (const part of this.#root.querySelectorAll("[data-for]")) {
      part.hidden = !part.dataset.for.split(" ").includes(name);
    }
    this.#stage.ground.setExtras({ tint: TINTS[name], withoutFog: name !== "fog" });
    this.#show(new Set());
    this.#overview.draw();
  }

  #show(changed, reset) {
    const { ground } = this.#stage;
    if (changed.has("map")) this.#tools.picture.follow();
    const shape = this.#root.dataset.tool === "picture" ? this.#tools.picture.draft : board.map;
    const { grid, width, height } = shape;
    const backdrop = shape.backdrop && { ...shape.backdrop, address: "map-pictures" };
    const scene = { kind: "world", key: board.map.key, grid, width, height, backdrop, fog: "thin" };
    const isNew = JSON.stringify(scene) !== this.#scene;
    this.#scene = JSON.stringify(scene);
    if (isNew) {
      ground.setScene(scene);
      this.#places.clear();
      this.#party.forget();
    } else if (reset) ground.retry();
    if (showParts(ground, isNew ? Object.keys(board) : changed)) {
      this.resized();
      this.#overview.draw();
    }
    this.#partyLayer.hidden = board.party.map !== board.map.key;
    if (!this.#partyLayer.hidden) this.#party.update([], false);
  }

  resized() {
    if (!this.#stage.isShown) return;
    if (!this.#isFramed) this.recentre();
    this.#places.update();
    this.#overview.mark();
  }

  recentre() {
    const { camera, land, map } = this.#stage;
    const zoom = camera.zoomToFit(land.box);
    const showsParty = zoom < map.getMinZoom() && board.party.map === board.map.key;
    this.#isFramed = true;
    camera.frame(
      showsParty ? this.#stage.boxOf([board.party.cell], 1) : land.box,
      zoom < map.getMinZoom() ? -3 : Math.min(zoom, 2),
    );
  }

  tap(cell, event, point) {
    this.#tool.tap?.(cell, event, point);
  }

  grab(_, point) {
    return this.#tool.grab?.(point);
  }

  cancel() {
    this.#tool.cancel?.();
  }

  cursorStart() {
    const { land, map } = this.#stage;
    const { lng, lat } = map.getCenter();
    const [x, y] = land.grid.cellAt([lng, lat]);
    return [Math.max(0, Math.min(land.width - 1, x)), Math.max(0, Math.min(land.height - 1, y))];
  }

  describe([x, y]) {
    const letter = (layer) => this.#stage.land.letter(layer, x, y);
    const terrain = this.#root.querySelector(`[name=terrain][value="${letter("terrain")}"]`);
    return [
      t("map_cell", { x, y }),
      ...placesAt([x, y]).map((place) => place.name),
      terrain?.parentElement.textContent.trim(),
      board.regions.find((region) => region.mark === letter("regions"))?.name,
      letter("barriers") === "#" && t("map_impassable"),
    ]
      .filter(Boolean)
      .join(". ");
  }
}

function editPlace(cell, event) {
  const place = event.target.closest("[data-place]")?.dataset.place ?? placesAt(cell)[0]?.key ?? cell;
  openDialog(`dialog/place?subject=${encodeURIComponent(`${board.map.key}/${place}`)}`);
}

function showSwatches() {
  for (const { name, value, parentElement: key } of document.querySelectorAll(
    "[name=terrain], [name=regions]",
  )) {
    key.toggleAttribute("data-swatch", true);
    key.style.setProperty("--swatch", name === "terrain" ? TERRAIN_COLOURS[value] : regionColour(value));
  }
}

export default function mountEditor(root) {
  new Editor(root);
  showSwatches();
  document.addEventListener("swapped", showSwatches);
  root.toggleAttribute("data-ready", true);
}
