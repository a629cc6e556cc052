// Rivers and roads. They are cut into bends and filed by chunk, so that a tile reads only its own.

import { apart, midway } from "../grid.js";
import { chunksIn } from "../land.js";
import { hash } from "./noise.js";
import { line, outline } from "./pen.js";

const WOBBLE = 0.45;
const DASH = 0.21;

export class Ways {
  #filed = new Map();
  #grid;

  constructor(grid) {
    this.#grid = grid;
  }

  /** A piece's first and last cells only show where it comes from and goes on to, and are null at its ends. */
  setChunk(corner, pieces = []) {
    const wobbled = (cell) =>
      cell && this.#grid.centre(cell).map((at, axis) => at + (hash(...cell, 5 + axis) - 0.5) * WOBBLE);
    const bends = pieces.flatMap(({ kind, cells }) => {
      const points = cells.map(wobbled);
      return points.slice(1, -1).map((point, index) => {
        const [from, to] = [index, index + 2].map((near) => midway(point, points[near] ?? point));
        return { kind, from, point, to };
      });
    });
    this.#filed.set(String(corner), bends);
  }

  #bends({ box }, kind) {
    const isNear = ([x, y]) => x > box.left - 2 && x < box.right + 2 && y > box.top - 2 && y < box.bottom + 2;
    return chunksIn(this.#grid, box, 3)
      .flatMap((corner) => this.#filed.get(String(corner)) ?? [])
      .filter((bend) => bend.kind === kind && isNear(bend.point));
  }

  paintRivers(pen, tile) {
    pen.beginPath();
    for (const { from, point, to } of this.#bends(tile, "river")) {
      pen.moveTo(...from);
      pen.quadraticCurveTo(...point, ...to);
    }
    outline(pen, 0.18);
    outline(pen, 0.13, "#b4d0c8");
  }

  paintRoads(pen, tile) {
    for (const { from, point, to } of this.#bends(tile, "road")) {
      // A whole number of dashes to a bend, so that they run on evenly into the next.
      const length = (apart(from, point) + apart(point, to) + 2 * apart(from, to)) / 3;
      const dash = length / Math.max(1, Math.round(length / DASH));
      pen.setLineDash([dash * 0.48, dash * 0.52]);
      pen.lineDashOffset = dash * 0.24;
      line(pen, from);
      pen.quadraticCurveTo(...point, ...to);
      outline(pen, 0.036, "#7d5c36");
    }
    pen.setLineDash([]);
    pen.lineDashOffset = 0;
  }
}
