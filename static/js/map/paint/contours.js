// Cells to organic outlines: blend between their centres, warp that with noise, and march squares.

import { noise } from "./noise.js";
import { INK } from "./pen.js";

const warp = (x, y, salt) => noise(x * 1.2, y * 1.2, salt) + 0.45 * noise(x * 3.3, y * 3.3, salt + 2);

/** How far inside each point of a fine lattice is, from 0 to 1. The lattice is the same in every tile. */
function sample(tile, isInside, roughness) {
  const step = 1 / tile.detail;
  const [left, top] = [tile.box.left, tile.box.top].map((edge) => (Math.floor(edge / step) - 1) * step);
  const size = Math.ceil((tile.box.right - tile.box.left) / step) + 4;
  const cells = tile.cells(2);
  const [[firstX, firstY], [lastX]] = [cells[0], cells.at(-1)];
  const inside = Uint8Array.from(cells, ([x, y]) => isInside(x, y));
  if (!inside.includes(1)) return null;
  const valueAt = (x, y) => inside[(y - firstY) * (lastX - firstX + 1) + x - firstX];
  const depths = new Float32Array(size * size).fill(1);
  const hasEdge = inside.includes(0);
  for (let index = 0; hasEdge && index < depths.length; index++) {
    const x = left + (index % size) * step;
    const y = top + Math.floor(index / size) * step;
    depths[index] = tile.grid.blend(x + roughness * warp(x, y, 1), y + roughness * warp(x, y, 2), valueAt);
  }
  return { left, top, step, size, depths };
}

/** Add the part of one lattice square that is deeper than `level`, and the edge that cuts it. */
function cutSquare(corners, depths, level, area, edge) {
  const kept = [];
  const cuts = [];
  corners.forEach(([x, y], corner) => {
    const next = (corner + 1) % 4;
    if (depths[corner] > level) kept.push([x, y]);
    if (depths[corner] > level === depths[next] > level) return;
    const share = (level - depths[corner]) / (depths[next] - depths[corner]);
    cuts.push([x + (corners[next][0] - x) * share, y + (corners[next][1] - y) * share]);
    kept.push(cuts.at(-1));
  });
  for (const [index, point] of kept.entries()) area[index ? "lineTo" : "moveTo"](...point);
  for (const [index, point] of cuts.entries()) edge[index % 2 ? "lineTo" : "moveTo"](...point);
}

function trace({ left, top, step, size, depths }, level) {
  const area = new Path2D();
  const edge = new Path2D();
  for (let row = 0; row < size - 1; row++) {
    const y = top + row * step;
    // Squares that are wholly inside are joined into one rectangle.
    let run = 0;
    for (let column = 0; column < size; column++) {
      const x = left + column * step;
      const at = row * size + column;
      const around =
        column < size - 1 ? [depths[at], depths[at + 1], depths[at + size + 1], depths[at + size]] : [];
      const deep = around.filter((depth) => depth > level).length;
      if (deep === 4) {
        run += step;
        continue;
      }
      if (run) area.rect(x - run, y, run, step);
      run = 0;
      if (!deep) continue;
      cutSquare(
        [
          [x, y],
          [x + step, y],
          [x + step, y + step],
          [x, y + step],
        ],
        around,
        level,
        area,
        edge,
      );
    }
  }
  return { area, edge };
}

/** Paint the cells that `isInside` as bands of `[level, fill, line width, line colour]`, outermost first. */
export function paintContours(pen, tile, isInside, roughness, ...bands) {
  const lattice = sample(tile, isInside, roughness);
  if (!lattice) return;
  for (const [level, fill, width, stroke = INK] of bands) {
    const { area, edge } = trace(lattice, level);
    pen.fillStyle = fill;
    pen.fill(area);
    if (!width) continue;
    pen.lineWidth = width;
    pen.strokeStyle = stroke;
    pen.stroke(edge);
  }
}
