// What the world and a battlefield share: the paper, the grid and the edge of the map.

import { sidesOf } from "../grid.js";
import { hash, pick } from "./noise.js";
import { box, INK, ink, outline } from "./pen.js";

function wholeTile(pen, { box: { left, top, right, bottom } }) {
  box(pen, left - 1, top - 1, right - left + 2, bottom - top + 2);
}

export function paintPaper(pen, tile, colour, stains) {
  wholeTile(pen, tile);
  ink(pen, colour);
  for (const cell of tile.cells(2)) {
    if (hash(...cell, 40) > 0.3) continue;
    const [x, y] = tile.grid.centre(cell);
    const tint = pick(stains, hash(...cell, 41));
    const stain = pen.createRadialGradient(x, y, 0, x, y, 1.9);
    stain.addColorStop(0, `${tint}40`);
    stain.addColorStop(1, `${tint}00`);
    box(pen, x - 2, y - 2, 4, 4);
    ink(pen, stain);
  }
}

export function paintGrain(pen, tile) {
  pen.beginPath();
  for (const cell of tile.cells(0)) {
    const [x, y] = tile.grid.centre(cell);
    for (let speck = 0; speck < tile.detail * 2; speck++) {
      pen.rect(
        x - 0.5 + hash(...cell, 100 + speck) * 0.97,
        y - 0.5 + hash(...cell, 200 + speck) * 0.97,
        0.02,
        0.02,
      );
    }
  }
  ink(pen, "#5a452526");
}

export function paintGrid(pen, tile, colour) {
  const crisp = (at) => (Math.round(at * tile.scale) + 0.5) / tile.scale;
  pen.beginPath();
  for (const cell of tile.cells(1).filter((near) => tile.land.holds(near))) {
    // Half of each cell's sides: its neighbours draw the rest.
    const corners = tile.grid.corners(cell).map((corner) => corner.map(crisp));
    pen.moveTo(...corners[0]);
    for (const corner of corners.slice(1, corners.length / 2 + 1)) pen.lineTo(...corner);
  }
  outline(pen, 1 / tile.cell, colour);
}

/** The scenery goes on beyond the map, so that the window is never empty. It is shaded, lightly or dark. */
export function paintEdge(pen, tile, isDark) {
  const { right, bottom } = tile.land.box;
  const near = 2 / tile.cell;
  if (Math.min(tile.box.left, tile.box.top, right - tile.box.right, bottom - tile.box.bottom) > near) return;
  wholeTile(pen, tile);
  pen.rect(0, 0, right, bottom);
  pen.fillStyle = isDark ? "#232b30c8" : "#1d232738";
  pen.fill("evenodd");
  box(pen, 0, 0, right, bottom);
  outline(pen, 1.5 / tile.cell, `${INK}48`);
}

/** Add to the path each side between two cells that `differ`, once. */
export function traceSides(pen, tile, differ) {
  pen.beginPath();
  for (const cell of tile.cells(1)) {
    const sides = sidesOf(tile.grid, cell);
    for (const { from, to, beyond } of sides.slice(0, sides.length / 2)) {
      if (!tile.land.holds(cell) || !tile.land.holds(beyond) || !differ(cell, beyond)) continue;
      pen.moveTo(...from);
      pen.lineTo(...to);
    }
  }
}
