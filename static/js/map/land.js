// The cells that this seat knows of. The page and the painter each keep one, fed with the same chunks.

import { GRIDS } from "./grid.js";

export const CHUNK = 16;
export const UNKNOWN = "?";

const clamp = (value, size) => Math.max(0, Math.min(size - 1, value));
const chunkId = (x, y) => Math.floor(y / CHUNK) * 4096 + Math.floor(x / CHUNK);

export class Land {
  #chunks = new Map();

  constructor({ grid, width, height }) {
    this.grid = GRIDS[grid];
    this.width = width;
    this.height = height;
    const [right, bottom] = this.grid.extent(width, height);
    this.box = { left: 0, top: 0, right, bottom };
  }

  holds([x, y]) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** A cell's letter in one layer. Beyond the edge of the map, the edge goes on. */
  letter(layer, x, y) {
    const column = clamp(x, this.width);
    const row = clamp(y, this.height);
    return this.#chunks.get(chunkId(column, row))?.[layer]?.[row % CHUNK]?.[column % CHUNK] ?? UNKNOWN;
  }

  /** Replace or forget the chunk with this corner, and return cells whose box holds all that changed. */
  setChunk([left, top], chunk) {
    const before = this.#chunks.get(chunkId(left, top));
    this.#chunks.set(chunkId(left, top), chunk);
    if (!before || !chunk)
      return [
        [left, top],
        [left + CHUNK - 1, top + CHUNK - 1],
      ];
    const layers = Object.keys(chunk);
    const changed = [];
    for (let y = 0; y < CHUNK; y++) {
      const differing = layers.filter((layer) => before[layer][y] !== chunk[layer][y]);
      for (let x = 0; differing.length && x < CHUNK; x++) {
        if (differing.some((layer) => before[layer][y]?.[x] !== chunk[layer][y]?.[x])) {
          changed.push([left + x, top + y]);
        }
      }
    }
    return changed;
  }
}

export const isSeen = (land, x, y) => land.holds([x, y]) && land.letter("seen", x, y) === "1";

/** The corner of each chunk that a box of the plane touches, with so many cells of margin. */
export function chunksIn(grid, box, margin) {
  const first = grid.cellAt([box.left, box.top]).map((at) => Math.floor((at - margin) / CHUNK) * CHUNK);
  const last = grid.cellAt([box.right, box.bottom]).map((at) => at + margin);
  const corners = [];
  for (let y = first[1]; y <= last[1]; y += CHUNK) {
    for (let x = first[0]; x <= last[0]; x += CHUNK) corners.push([x, y]);
  }
  return corners;
}

/** Whole rows of terrain as `[corner, chunk]` pairs. */
export function chunked(terrain) {
  const chunks = [];
  for (let y = 0; y < terrain.length; y += CHUNK) {
    for (let x = 0; x < terrain[0].length; x += CHUNK) {
      chunks.push([[x, y], { terrain: terrain.slice(y, y + CHUNK).map((row) => row.slice(x, x + CHUNK)) }]);
    }
  }
  return chunks;
}
