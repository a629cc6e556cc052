// Flat colours and grid lines under the painted tiles, so that a slow device has a map to look at meanwhile.

import { svg } from "./elements.js";
import { cellsIn } from "./grid.js";
import { isSeen } from "./land.js";
import { cellSize, L } from "./leaflet.js";
import { TERRAIN_COLOURS } from "./paint/colours.js";

// A quick device has painted its tiles by then, and is spared the work.
const WAIT_MS = 80;
const TILE = 512;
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

/** An SVG, since the browser draws that off the main thread, and a canvas is a layer of its own to copy. */
function sketch(box, cell, { land, scene }) {
  const isFogThick = scene.fog === "thick";
  const colours = scene.kind === "world" ? TERRAIN_COLOURS : FIELD_COLOURS;
  const corners = land.grid.corners([0, 0]);
  const steps = corners.map((to, at) => {
    const from = corners[at - 1] ?? land.grid.centre([0, 0]);
    return `${(to[0] - from[0]).toFixed(3)} ${(to[1] - from[1]).toFixed(3)}`;
  });
  const outline = `m${steps.join(" ")}z`;
  const side = box.right - box.left;
  const areas = new Map(isFogThick ? [[FOG, `M${box.left} ${box.top}h${side}v${side}h${-side}z`]] : []);
  for (const at of cellsIn(land.grid, box)) {
    if (isFogThick ? !isSeen(land, at[0], at[1]) : !land.holds(at)) continue;
    const colour = colours[land.letter("terrain", at[0], at[1])] ?? TERRAIN_COLOURS["."];
    areas.set(colour, `${areas.get(colour) ?? ""}M${land.grid.centre(at)}${outline}`);
  }
  return svg(
    "svg",
    {
      viewBox: [box.left, box.top, side, side],
      stroke: "#3b2f2222",
      "stroke-width": 1 / cell,
      "aria-hidden": "true",
    },
    ...Array.from(areas, ([fill, d]) => svg("path", { fill, d })),
  );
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
      const side = TILE / cellSize(z);
      const box = { left: x * side, top: y * side, right: (x + 1) * side, bottom: (y + 1) * side };
      return sketch(box, cellSize(z), ground);
    };
  }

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
