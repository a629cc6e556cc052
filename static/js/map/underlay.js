// Flat colours and grid lines under the painted tiles, so that a slow device has a map to look at meanwhile.

import { cellsIn } from "./grid.js";
import { isSeen } from "./land.js";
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
  const isFogThick = scene.fog === "thick";
  const colours = scene.kind === "world" ? TERRAIN_COLOURS : FIELD_COLOURS;
  const areas = new Map();
  for (const at of cellsIn(land.grid, box)) {
    if (isFogThick ? !isSeen(land, at[0], at[1]) : !land.holds(at)) continue;
    const colour = colours[land.letter("terrain", at[0], at[1])] ?? TERRAIN_COLOURS["."];
    if (!areas.has(colour)) areas.set(colour, new Path2D());
    const [area, corners] = [areas.get(colour), land.grid.corners(at)];
    area.moveTo(...corners.at(-1));
    for (const corner of corners) area.lineTo(...corner);
  }
  pen.fillStyle = FOG;
  if (isFogThick) pen.fillRect(0, 0, TILE, TILE);
  pen.setTransform(cell, 0, 0, cell, -box.left * cell, -box.top * cell);
  pen.lineWidth = 1 / cell;
  pen.strokeStyle = "#3b2f2222";
  for (const [colour, area] of areas) {
    pen.fillStyle = colour;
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
