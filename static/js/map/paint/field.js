// A battlefield, always of squares: . grass, d dirt, ~ water, = bridge, o floor, # wall, T tree, R rock,
// c crate, F fire, P conifer, m marsh, w crops, r rubble, s shallows.

import { sidesOf } from "../grid.js";
import { UNKNOWN } from "../land.js";
import { paintContours } from "./contours.js";
import { canopy, conifer, crate, fire, flowers, pebble, rock } from "./field-glyphs.js";
import { hash, pick } from "./noise.js";
import { paintGrain, paintGrid, paintPaper } from "./paper.js";
import { box, ink, line, outline, shape } from "./pen.js";
import { stamp } from "./sprites.js";
import { reed, tuft } from "./world-glyphs.js";

const OBSTACLES = { T: canopy, P: conifer, R: rock, c: crate, F: fire };
const FLAGSTONES = { rows: 2, tones: ["#e2dac2", "#d9d1b8", "#e8e0ca"], joint: [0.012, "#9a917a"] };
const MASONRY = { rows: 3, tones: ["#a39c8b", "#b2ab98", "#96907f", "#a3a585"], joint: [0.022] };

const BEDROCK = "#272e32";
const AROUND = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x, y]));

/** Beyond the field, roads and streams run on through a wood, and a building ends in rock. */
function terrain(land, x, y) {
  const letter = land.letter("terrain", x, y);
  if (letter === UNKNOWN) {
    // The fog's edge is soft, so what shows through it must match what is beside it.
    const near = AROUND.map(([right, down]) => [x + right, y + down]);
    const isBuilt = (cell) => "o#".includes(land.letter("terrain", ...cell)) || isFloodedRoom(land, cell);
    return near.some(isBuilt) ? UNKNOWN : ".";
  }
  if (land.holds([x, y]) || "d~m".includes(letter)) return letter;
  if (isWalledIn(land)) return "#";
  return hash(x, y, 50) < 0.55 ? ("PR".includes(letter) ? letter : "T") : ".";
}

/** Shallows with only floor, masonry or the unseen at each of their four shores. */
const isFloodedRoom = (land, cell) =>
  land.letter("terrain", ...cell) === "s" &&
  AROUND.filter(([right, down]) => !right !== !down).every(([right, down]) => {
    let [x, y] = cell;
    while (land.holds([x, y]) && land.letter("terrain", x, y) === "s") [x, y] = [x + right, y + down];
    return `o#${UNKNOWN}`.includes(land.letter("terrain", x, y));
  });

const isWalledIn = (land) =>
  [0, land.width - 1].every((x) =>
    [0, land.height - 1].every((y) => "#o?".includes(land.letter("terrain", x, y))),
  );

function paintCrops(pen, [x, y]) {
  for (let furrow = 0; furrow < 3; furrow++) {
    const down = y + (furrow + 0.5) / 3;
    line(pen, [x + 0.04, down], [x + 0.96, down]);
    outline(pen, 0.1, "#b39a5666");
    for (let ear = 0; ear < 5; ear++) {
      const across = x + (ear + 0.2 + hash(x * 5 + ear, y * 3 + furrow) * 0.6) / 5;
      line(pen, [across - 0.04, down - 0.1], [across, down + 0.03], [across + 0.05, down - 0.12]);
      outline(pen, 0.014, "#6f6a30");
    }
  }
}

function paintStones(pen, [x, y], { rows, tones, joint }) {
  for (let row = 0; row < rows; row++) {
    const edges = [0, 0.5 + (hash(x, y * 7 + row, 9) - 0.5) * 0.32, 1];
    for (const column of [0, 1]) {
      const chance = (salt) => hash(x * 7 + column, y * 7 + row, salt);
      const [left, right] = [x + edges[column] + 0.015, x + edges[column + 1] - 0.015];
      const [top, bottom] = [y + row / rows + 0.015, y + (row + 1) / rows - 0.015];
      const chipped = (across, down, salt) =>
        [across, down].map((at, axis) => at + (chance(salt + axis) - 0.5) * 0.04);
      shape(
        pen,
        chipped(left, top, 1),
        chipped(right, top, 3),
        chipped(right, bottom, 5),
        chipped(left, bottom, 7),
      );
      ink(pen, pick(tones, chance(0)), ...joint);
    }
  }
}

function paintBridge(pen, land, [x, y]) {
  for (let plank = 0; plank < 4; plank++) {
    box(pen, x + plank / 4, y, 0.25, 1);
    ink(pen, pick(["#c39a62", "#b98f59", "#cca670"], hash(x, plank)), 0.014);
  }
  for (const side of [-1, 1].filter((down) => terrain(land, x, y + down) !== "=")) {
    box(pen, x, y + 0.44 + side * 0.48, 1, 0.12);
    ink(pen, "#96703f", 0.024);
  }
}

function scenery(land, [x, y]) {
  const letter = terrain(land, x, y);
  const chance = (salt) => hash(x, y, salt);
  if (OBSTACLES[letter]) return [[OBSTACLES[letter], x + 0.4 + chance(1) * 0.2, y + 0.4 + chance(2) * 0.2]];
  if (letter === "r") {
    return AROUND.map(([right, down], at) => [
      pebble,
      x + 0.5 + right * 0.28 + (chance(30 + at) - 0.5) * 0.2,
      y + 0.5 + down * 0.28 + (chance(40 + at) - 0.5) * 0.2,
    ]);
  }
  const litter = { ".": chance(3) < 0.1 ? flowers : tuft, d: pebble, m: reed }[letter];
  return [0, 1]
    .filter((index) => litter && chance(4 + index) < 0.5)
    .map((index) => [litter, x + 0.15 + chance(10 + index) * 0.7, y + 0.15 + chance(20 + index) * 0.7]);
}

export function paintField(pen, tile) {
  const { land } = tile;
  if (tile.pictured) return paintGrid(pen, tile, "#0000001c");
  const cellsOf = (letters) => tile.cells(1).filter((cell) => letters.includes(terrain(land, ...cell)));
  const wash = (letters, roughness, ...bands) =>
    paintContours(pen, tile, (x, y) => letters.includes(terrain(land, x, y)), roughness, ...bands);
  const isIndoors = (cell) =>
    isFloodedRoom(land, cell) ||
    [cell, ...sidesOf(land.grid, cell).map(({ beyond }) => beyond)].some(
      (near) => terrain(land, ...near) === "o",
    );

  paintPaper(pen, tile, "#d3d3a4", ["#a9b877", "#efe3b0", "#b9c084"]);
  wash("TP", 0.6, [0.14, "#8fa26548"]);
  wash("m", 0.55, [0.3, "#a9b98a90"], [0.52, "#adbf9c", 0.012, "#6f8560"]);
  wash("w", 0.12, [0.45, "#e3cf8c", 0.014, "#97855a"]);
  for (const cell of cellsOf("w")) paintCrops(pen, cell);
  wash("d=", 0.45, [0.25, "#e6d7aa80"], [0.48, "#ead9af", 0.014, "#97855a"], [0.97, "#efe1bc"]);
  wash(
    "~=",
    0.4,
    [0.26, "#c9b98a"],
    [0.44, "#c0d9cd", 0.028],
    [0.7, "#a9cac4", 0.012, "#6f9797"],
    [0.95, "#99bfbd"],
  );
  for (const cell of cellsOf("ocFRrs").filter(isIndoors)) paintStones(pen, cell, FLAGSTONES);
  wash("r", 0.5, [0.4, "#8d846c66"]);
  wash("s", 0.4, [0.4, "#8fbcc0a0", 0.014, "#6f9797"]);
  paintGrain(pen, tile);
  paintGrid(pen, tile, "#3b2f2233");
  for (const [x, y] of cellsOf("#=")) {
    box(pen, x + 0.09, y + 0.11, 1, 1);
    ink(pen, "#2c301c40");
  }
  for (const [x, y] of cellsOf(`#${UNKNOWN}`)) {
    const isFaced = AROUND.some(
      ([right, down]) => !`#${UNKNOWN}`.includes(terrain(land, x + right, y + down)),
    );
    const isMasonry = isFaced && terrain(land, x, y) === "#";
    const seam = isMasonry ? 0 : 1 / tile.cell;
    box(pen, x - seam, y - seam, 1 + 2 * seam, 1 + 2 * seam);
    ink(pen, isMasonry ? "#5d5546" : BEDROCK);
    if (isMasonry) paintStones(pen, [x, y], MASONRY);
  }
  for (const cell of cellsOf("=")) paintBridge(pen, land, cell);
  const isTree = (glyph) => glyph === canopy || glyph === conifer;
  const standing = tile.cells(2).flatMap((cell) => scenery(land, cell));
  stamp(
    pen,
    tile,
    standing.filter(([glyph]) => !isTree(glyph)),
  );
  stamp(
    pen,
    tile,
    standing.filter(([glyph]) => isTree(glyph)),
  );
}
