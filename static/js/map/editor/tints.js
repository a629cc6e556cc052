// What the tool in hand paints, as colours over the map. The painter loads this only in the editor.

import { paintGrid } from "../paint/paper.js";

export const TERRAIN_COLOURS = {
  "~": "#6fa8c4",
  ".": "#efe3c3",
  f: "#7fa650",
  p: "#3f7358",
  "^": "#7d7468",
  n: "#c2a674",
  s: "#86ab98",
  w: "#d9c85e",
  V: "#c8553d",
  K: "#8c2f5a",
};

/** Steps of the golden angle keep the hues of any few marks apart. */
export const regionColour = (mark, opacity = 1) => `hsl(${mark.charCodeAt(0) * 137.5} 70% 50% / ${opacity})`;

const TINTS = {
  terrain: (letter, tile) => tile.pictured && !".?".includes(letter) && `${TERRAIN_COLOURS[letter]}a0`,
  barriers: (letter) => letter === "#" && "#c0281870",
  regions: (letter) => regionColour(letter, 0.3),
};

export function paintTints(pen, tile, layer) {
  if (layer === "grid") paintGrid(pen, tile, "#ff00c8");
  const areas = new Map();
  for (const cell of TINTS[layer] ? tile.cells(1) : []) {
    const colour = tile.land.holds(cell) && TINTS[layer](tile.land.letter(layer, ...cell), tile);
    if (!colour) continue;
    if (!areas.has(colour)) areas.set(colour, new Path2D());
    for (const [index, corner] of tile.grid.corners(cell).entries()) {
      areas.get(colour)[index ? "lineTo" : "moveTo"](...corner);
    }
  }
  for (const [colour, area] of areas) {
    pen.fillStyle = colour;
    pen.fill(area);
  }
}
