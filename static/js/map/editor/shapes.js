// Which cells a tool covers.

import { apart, boxAround, cellsIn, GRIDS, sameCell, sidesOf } from "../grid.js";

/** The cells within a round brush. */
export function dab(land, cell, radius) {
  const middle = land.grid.centre(cell);
  return cellsIn(land.grid, boxAround([middle], radius)).filter(
    (near) => land.holds(near) && apart(land.grid.centre(near), middle) <= radius + 0.5,
  );
}

/** The cells after `from` on the straight way to `to`, each next to the one before. */
export function straightTo(grid, from, to) {
  const [start, end] = [from, to].map(grid.centre);
  const onSquares = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  const steps = grid === GRIDS.square ? onSquares : Math.ceil(apart(start, end) * 1.5);
  const cells = [from];
  for (let step = 1; step <= steps; step++) {
    // The nudge takes a way that runs along a side to one hand of it.
    const cell = grid.cellAt(
      start.map((at, axis) => at + ((end[axis] - at) * step) / steps + 1e-6 * (axis + 1)),
    );
    if (!sameCell(cell, cells.at(-1))) cells.push(cell);
  }
  return cells.slice(1);
}

/** All the cells that can be reached from one, side to side, through those with its letters in these layers. */
export function flood(land, start, layers) {
  const letters = layers.map((layer) => land.letter(layer, ...start));
  const steps = [0, 1].map((x) =>
    [0, 1].map((y) => sidesOf(land.grid, [x, y]).map(({ beyond }) => [beyond[0] - x, beyond[1] - y])),
  );
  const tried = new Set([start[1] * land.width + start[0]]);
  const cells = [start];
  for (const [x, y] of cells) {
    for (const [right, down] of steps[x & 1][y & 1]) {
      const near = [x + right, y + down];
      const index = near[1] * land.width + near[0];
      if (!land.holds(near) || tried.has(index)) continue;
      tried.add(index);
      if (layers.every((layer, at) => land.letter(layer, ...near) === letters[at])) cells.push(near);
    }
  }
  return cells;
}
