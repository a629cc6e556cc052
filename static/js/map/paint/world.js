// The world map: ~ water, . plain, f forest, p pines, ^ mountain, n hills, s marsh, w farmland,
// V village, K keep. Any other letter is bare ground.

import { sidesOf } from "../grid.js";
import { UNKNOWN } from "../land.js";
import { paintContours } from "./contours.js";
import { hash } from "./noise.js";
import { paintGrain, paintGrid, paintPaper, traceSides } from "./paper.js";
import { outline } from "./pen.js";
import { stamp } from "./sprites.js";
import * as glyphs from "./world-glyphs.js";

const TREES_ACROSS = [-0.3, 0.18, -0.05, 0.42, -0.32, 0.18];
const TREES_DOWN = [-0.28, -0.32, 0.02, 0.06, 0.32, 0.36];

const wood = (tree) => (chance) =>
  TREES_ACROSS.map((x, at) => [tree, x, TREES_DOWN[at], 0.2]).filter((_, at) => chance(30 + at) < 0.84);
const pair = (glyph, x, y, jitter) => () => [-1, 1].map((side) => [glyph, x * side, y * side, jitter]);

// What stands on a cell, as `[glyph, x, y, jitter]` from its centre.
const SCENERY = {
  f: wood(glyphs.oak),
  p: wood(glyphs.pine),
  n: pair(glyphs.hill, 0.15, 0.2, 0.2),
  s: pair(glyphs.reed, 0.2, 0.22, 0.25),
  "^": (_, [, row]) => [[glyphs.mountain, row % 2 ? -0.15 : 0.15, 0.1, 0.3]],
  w: () => [[glyphs.farmland, 0, 0, 0.1]],
  V: () => [[glyphs.village, 0, 0, 0]],
  K: () => [[glyphs.keep, 0, 0, 0]],
  ".": (chance) => (chance(1) < 0.6 ? [[glyphs.tuft, 0, 0.05, 0.5]] : []),
  "~": (chance, cell, land) => {
    const open = chance(1) < 0.3 && around(land, cell).every((letter) => letter === "~");
    return open ? [[glyphs.wave, 0, 0, 0.4]] : [];
  },
};

const around = (land, cell) =>
  sidesOf(land.grid, cell).map(({ beyond }) => land.letter("terrain", ...beyond));

/** An unexplored cell is taken to be like its neighbour, or the edge of the fog would be drawn as a coast. */
function likelyTerrain(land, x, y) {
  const letter = land.letter("terrain", x, y);
  return letter === UNKNOWN ? (around(land, [x, y]).find((near) => near !== UNKNOWN) ?? letter) : letter;
}

function scenery({ land, grid }, cell) {
  const letter = land.letter("terrain", ...cell);
  if (!land.holds(cell) && "VKw".includes(letter)) return [];
  const chance = (salt) => hash(...cell, salt);
  const standing = SCENERY[letter]?.(chance, cell, land) ?? [];
  if (land.holds(cell) && land.letter("barriers", ...cell) === "#" && !"~^".includes(letter)) {
    standing.push([glyphs.barrier, 0, 0, 0]);
  }
  const [x, y] = grid.centre(cell);
  return standing.map(([glyph, right, down, jitter], index) => [
    glyph,
    x + right + (chance(10 + index) - 0.5) * jitter,
    y + down + (chance(20 + index) - 0.5) * jitter,
  ]);
}

function paintBorders(pen, tile) {
  traceSides(pen, tile, (...cells) => {
    const [here, there] = cells.map((cell) => tile.land.letter("regions", ...cell));
    const atSea = cells.every((cell) => tile.land.letter("terrain", ...cell) === "~");
    return here !== there && here !== UNKNOWN && there !== UNKNOWN && !atSea;
  });
  pen.setLineDash([0.26, 0.115, 0.01, 0.115]);
  outline(pen, 0.04, "#8c3b2bb0");
  pen.setLineDash([]);
}

/** A picture has scenery of its own, so it gets only what the rules go by and what was drawn over it. */
function paintOverPicture(pen, tile, ways) {
  ways.paintRivers(pen, tile);
  ways.paintRoads(pen, tile);
  paintGrid(pen, tile, "#ffffff30");
  paintGrid(pen, tile, "#00000038");
  paintBorders(pen, tile);
}

export function paintWorld(pen, tile, ways) {
  if (tile.pictured) return paintOverPicture(pen, tile, ways);
  const wash = (letters, roughness, ...bands) =>
    paintContours(pen, tile, (x, y) => letters.includes(likelyTerrain(tile.land, x, y)), roughness, ...bands);

  paintPaper(pen, tile, "#efe3c3", ["#d6bd82", "#c9cb8e", "#fff8e2"]);
  wash("fp", 0.5, [0.36, "#93a86a58"]);
  wash("^n", 0.5, [0.36, "#c2a6743c"]);
  wash("s", 0.6, [0.4, "#86ab9870"]);
  ways.paintRivers(pen, tile);
  const shallows = [0.68, "#b4d0c8", 0.016, "#62898a"];
  wash("~", 0.62, [0.28, "#d9bf8650"], [0.46, "#c6dcd0", 0.038], shallows, [
    0.92,
    "#a3c4c0",
    0.014,
    "#7aa2a2",
  ]);
  ways.paintRoads(pen, tile);
  paintGrain(pen, tile);
  paintGrid(pen, tile, "#3b2f2222");
  stamp(
    pen,
    tile,
    tile.cells(2).flatMap((cell) => scenery(tile, cell)),
  );
  paintBorders(pen, tile);
}
