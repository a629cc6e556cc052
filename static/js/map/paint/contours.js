// Cells to organic outlines: blend between their centres, warp that with noise, and march squares.

import { noise } from "./noise.js";
import { INK } from "./pen.js";

const warp = (x, y, salt) => noise(x * 1.2, y * 1.2, salt) + 0.45 * noise(x * 3.3, y * 3.3, salt + 2);

const lattices = new WeakMap();

/** A fine lattice, which is the same in every tile. Its points' `warps` are worked out when first needed. */
function latticeOf(tile) {
  if (!lattices.has(tile)) {
    const step = 1 / tile.detail;
    const [left, top] = [tile.box.left, tile.box.top].map((edge) => (Math.floor(edge / step) - 1) * step);
    const size = Math.ceil((tile.box.right - tile.box.left) / step) + 4;
    lattices.set(tile, { left, top, step, size, warps: null });
  }
  return lattices.get(tile);
}

function warpsOf({ left, top, step, size }) {
  const warps = new Float64Array(size * size * 2);
  for (let index = 0; index < size * size; index++) {
    const x = left + (index % size) * step;
    const y = top + Math.floor(index / size) * step;
    warps[index * 2] = warp(x, y, 1);
    warps[index * 2 + 1] = warp(x, y, 2);
  }
  return warps;
}

/** How far inside each point of the lattice is, from 0 to 1. */
function sample(tile, isInside, roughness) {
  const cells = tile.cells(2);
  const [[firstX, firstY], [lastX]] = [cells[0], cells.at(-1)];
  const inside = new Uint8Array(cells.map((cell) => isInside(cell[0], cell[1])));
  if (!inside.includes(1)) return null;
  const lattice = latticeOf(tile);
  const { left, top, step, size } = lattice;
  const depths = new Float32Array(size * size).fill(1);
  if (!inside.includes(0)) return depths;
  lattice.warps ??= warpsOf(lattice);
  const valueAt = (x, y) => inside[(y - firstY) * (lastX - firstX + 1) + x - firstX];
  for (let index = 0; index < depths.length; index++) {
    const x = left + (index % size) * step + roughness * lattice.warps[index * 2];
    const y = top + Math.floor(index / size) * step + roughness * lattice.warps[index * 2 + 1];
    depths[index] = tile.grid.blend(x, y, valueAt);
  }
  return depths;
}

// A square's corners, clockwise from its top left.
const ACROSS = [0, 1, 1, 0];
const DOWN = [0, 0, 1, 1];

/** Add the part of one lattice square that is deeper than `level`, and the edge that cuts it. */
function cutSquare(x, y, step, depths, level, area, edge) {
  let points = 0;
  let cuts = 0;
  for (let corner = 0; corner < 4; corner++) {
    const next = (corner + 1) % 4;
    const isDeep = depths[corner] > level;
    if (isDeep) extend(area, points++, x + ACROSS[corner] * step, y + DOWN[corner] * step);
    if (isDeep === depths[next] > level) continue;
    const share = (level - depths[corner]) / (depths[next] - depths[corner]);
    const cutX = x + (ACROSS[corner] + (ACROSS[next] - ACROSS[corner]) * share) * step;
    const cutY = y + (DOWN[corner] + (DOWN[next] - DOWN[corner]) * share) * step;
    extend(area, points++, cutX, cutY);
    if (edge) extend(edge, cuts++ % 2, cutX, cutY);
  }
}

const extend = (path, isBegun, x, y) => (isBegun ? path.lineTo(x, y) : path.moveTo(x, y));

function trace({ left, top, step, size }, depths, level, isOutlined) {
  const area = new Path2D();
  const edge = isOutlined && new Path2D();
  for (let row = 0; row < size - 1; row++) {
    const y = top + row * step;
    // Squares that are wholly inside are joined into one rectangle.
    let run = 0;
    for (let column = 0; column < size; column++) {
      const x = left + column * step;
      const at = row * size + column;
      const isSquare = column < size - 1;
      const deep = isSquare
        ? (depths[at] > level) +
          (depths[at + 1] > level) +
          (depths[at + size] > level) +
          (depths[at + size + 1] > level)
        : 0;
      if (deep === 4) {
        run += step;
        continue;
      }
      if (run) area.rect(x - run, y, run, step);
      run = 0;
      if (!deep) continue;
      const around = [depths[at], depths[at + 1], depths[at + size + 1], depths[at + size]];
      cutSquare(x, y, step, around, level, area, edge);
    }
  }
  return { area, edge };
}

/** Paint the cells that `isInside` as bands of `[level, fill, line width, line colour]`, outermost first. */
export function paintContours(pen, tile, isInside, roughness, ...bands) {
  const depths = sample(tile, isInside, roughness);
  if (!depths) return;
  for (const [level, fill, width, stroke = INK] of bands) {
    const { area, edge } = trace(latticeOf(tile), depths, level, Boolean(width));
    pen.fillStyle = fill;
    pen.fill(area);
    if (!width) continue;
    pen.lineWidth = width;
    pen.strokeStyle = stroke;
    pen.stroke(edge);
  }
}
