// Painting one layer of cells. A stroke is sketched while it lasts, and sent as one command at its end.

import { sendInTurn } from "../../command.js";
import { board } from "../../live.js";
import { dab, flood, straightTo } from "./shapes.js";

const IMPASSABLE = "~^";

/** `[cell, letter]` pairs as one run to a row, with `_` for the cells between them. */
function runsOf(painted) {
  const rows = new Map();
  for (const [[x, y], letter] of painted) {
    if (!rows.has(y)) rows.set(y, []);
    rows.get(y)[x] = letter;
  }
  return Array.from(rows, ([y, row]) => {
    const x = row.findIndex(Boolean);
    return { cell: [x, y], letters: Array.from(row.slice(x), (letter) => letter ?? "_").join("") };
  });
}

export class Brush {
  #stage;
  #sketch;
  #root;
  #layer;

  constructor(stage, sketch, root, layer) {
    this.#stage = stage;
    this.#sketch = sketch;
    this.#root = root;
    this.#layer = layer;
  }

  #chosen(name) {
    return this.#root.querySelector(`[name=${name}]:checked`)?.value;
  }

  #letter(layer, cell) {
    return this.#stage.land.letter(layer === "fog" ? "seen" : layer, ...cell);
  }

  tap(cell) {
    const { land } = this.#stage;
    const size = this.#chosen("size");
    // A fill of barriers keeps to one terrain, so that it can close off a lake.
    const bounds = { barriers: ["barriers", "terrain"], fog: ["seen"] }[this.#layer] ?? [this.#layer];
    this.#paint(() => (size === "fill" ? flood(land, cell, bounds) : dab(land, cell, Number(size))));
  }

  grab(start) {
    if (this.#chosen("size") === "fill") return null;
    const { land, plane } = this.#stage;
    const radius = Number(this.#chosen("size"));
    const cells = new Map();
    const drawing = plane.drawing();
    const cover = (centres) => {
      const had = cells.size;
      for (const cell of centres.flatMap((centre) => dab(land, centre, radius))) cells.set(`${cell}`, cell);
      const fresh = [...cells.values()].slice(had);
      if (fresh.length) drawing.append(plane.area(fresh, "stroke"));
    };
    let last = land.grid.cellAt(start);
    const move = (point) => {
      const cell = land.grid.cellAt(point);
      cover([last, ...straightTo(land.grid, last, cell)]);
      last = cell;
      if (!drawing.isConnected) this.#sketch.append(drawing);
    };
    const drop = async (point) => {
      move(point);
      await this.#paint(() => [...cells.values()]);
      drawing.remove();
    };
    return { move, drop, cancel: () => drawing.remove() };
  }

  #paint(findCells) {
    const map = board.map.key;
    const letters = { [this.#layer]: this.#chosen(this.#layer) ?? board.regions[0].mark };
    if (this.#layer === "terrain" && this.#chosen("blocks")) {
      letters.barriers = IMPASSABLE.includes(letters.terrain) ? "#" : ".";
    }
    return sendInTurn(() => {
      const cells = findCells();
      const runs = Object.entries(letters).map(([layer, letter]) => [
        layer,
        runsOf(cells.filter((cell) => this.#letter(layer, cell) !== letter).map((cell) => [cell, letter])),
      ]);
      return runs.some(([, rows]) => rows.length) && { type: "paint_map", map, ...Object.fromEntries(runs) };
    });
  }
}
