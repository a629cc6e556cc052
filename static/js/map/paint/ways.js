// Rivers and roads. They are cut into bends and filed by place, so that a tile reads only its own.

import { apart, boxAround, midway } from "../grid.js";
import { hash } from "./noise.js";
import { line, outline } from "./pen.js";

const FILE_SIZE = 8;
const WOBBLE = 0.45;
const DASH = 0.21;

function filesOf({ left, top, right, bottom }) {
  const files = [];
  for (let y = Math.floor(top / FILE_SIZE); y <= bottom / FILE_SIZE; y++) {
    for (let x = Math.floor(left / FILE_SIZE); x <= right / FILE_SIZE; x++) files.push(`${x},${y}`);
  }
  return files;
}

export class Ways {
  #filed = new Map();

  constructor(grid, lines) {
    const wobbled = (cell) =>
      grid.centre(cell).map((at, axis) => at + (hash(...cell, 5 + axis) - 0.5) * WOBBLE);
    for (const { kind, cells } of lines) {
      cells.map(wobbled).forEach((point, index, points) => {
        const [from, to] = [index - 1, index + 1].map((near) => midway(point, points[near] ?? point));
        const bend = { kind, from, point, to };
        for (const file of filesOf(boxAround([from, point, to], 0.2))) {
          if (!this.#filed.has(file)) this.#filed.set(file, []);
          this.#filed.get(file).push(bend);
        }
      });
    }
  }

  #bends(tile, kind) {
    const near = new Set(filesOf(tile.box).flatMap((file) => this.#filed.get(file) ?? []));
    return [...near].filter((bend) => bend.kind === kind);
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
