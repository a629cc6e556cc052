// What the tool in hand paints, as colours over the map. The painter loads this only in the editor.

import { TERRAIN_COLOURS } from "../paint/colours.js";
import { paintGrid } from "../paint/paper.js";

/** Steps of the golden angle keep the hues of any few marks apart. */
export const regionColour = (mark, opacity = 1) => `hsl(${mark.charCodeAt(0) * 137.5} 70% 50% / ${opacity})`;

const TINTS = {
  terrain: (letter, tile) => tile.pictured && !".?".includes(letter) && `${TERRAIN_COLOURS[letter]}c0`,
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
