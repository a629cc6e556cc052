// Flat colours and grid lines under the painted tiles, so that a slow device has a map to look at meanwhile.

import { cellsIn } from "./grid.js";
import { cellSize, L } from "./leaflet.js";
import { TERRAIN_COLOURS } from "./paint/colours.js";

// A quick device has painted its tiles by then, and is spared the work.
const WAIT_MS = 80;
const TILE = 256;
const FOG = "#232b30";
const GRASS = "#d3d3a4";
const STONE = TERRAIN_COLOURS["^"];
const FIELD_COLOURS = {
  "~": TERRAIN_COLOURS["~"],
  ".": GRASS,
  T: TERRAIN_COLOURS.f,
  "#": STONE,
  R: STONE,
  c: STONE,
  P: STONE,
};

function sketch(canvas, box, cell, { land, scene }) {
  const pen = canvas.getContext("2d");
  const areas = new Map();
  for (const at of cellsIn(land.grid, box).filter((near) => land.holds(near))) {
    const isHidden = scene.fog === "thick" && land.letter("seen", ...at) !== "1";
    const terrain = land.letter("terrain", ...at);
    const colour = isHidden ? FOG : (scene.kind === "world" ? TERRAIN_COLOURS : FIELD_COLOURS)[terrain];
    areas.set(colour, `${areas.get(colour) ?? ""}M${land.grid.corners(at).join(" ")}Z`);
  }
  pen.setTransform(cell, 0, 0, cell, -box.left * cell, -box.top * cell);
  pen.lineWidth = 1 / cell;
  pen.strokeStyle = "#3b2f2222";
  for (const [colour, outline] of areas) {
    const area = new Path2D(outline);
    pen.fillStyle = colour ?? TERRAIN_COLOURS["."];
    pen.fill(area);
    pen.stroke(area);
  }
}

export class Underlay {
  #layer = new L.GridLayer({
    tileSize: TILE,
    minZoom: -Infinity,
    zIndex: 0,
    updateWhenZooming: false,
    className: "map-underlay",
  });
  #map;
  #timer = null;

  constructor(map, ground) {
    this.#map = map;
    this.#layer.createTile = ({ x, y, z }) => {
      const canvas = Object.assign(document.createElement("canvas"), { width: TILE, height: TILE });
      const side = TILE / cellSize(z);
      const box = { left: x * side, top: y * side, right: (x + 1) * side, bottom: (y + 1) * side };
      sketch(canvas, box, cellSize(z), ground);
      return canvas;
    };
  }

  /** It leaves the map when it is not wanted, since each tile is a layer to blend, even when covered. */
  setWanted(isWanted) {
    if (isWanted) {
      this.#timer ??= setTimeout(() => this.#layer.addTo(this.#map), WAIT_MS);
    } else {
      clearTimeout(this.#timer);
      this.#timer = null;
      this.#layer.remove();
    }
  }
}
