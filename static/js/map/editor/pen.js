// Drawing and erasing roads and rivers, a step from cell to cell at a time.

import { sendInTurn } from "../../command.js";
import { board } from "../../live.js";
import { apart, sameCell } from "../grid.js";
import { partAt } from "../world/atlas.js";
import { straightTo } from "./shapes.js";

// A drag takes in a cell by passing this near its centre, so that a diagonal does not become a staircase.
const NEAR_CENTRE = 0.4;

/** The steps of roads and rivers that start on a cell, each as a line of two cells. */
function stepsFrom(cell) {
  return partAt("lines", cell).flatMap(({ kind, cells }) =>
    cells.slice(1, -1).flatMap((here, index) => {
      const beside = sameCell(here, cell) ? [cells[index], cells[index + 2]] : [];
      return beside.filter(Boolean).map((next) => ({ kind, cells: [cell, next] }));
    }),
  );
}

const isDrawn = ({ kind, cells: [from, to] }) =>
  stepsFrom(from).some((step) => step.kind === kind && sameCell(step.cells[1], to));

export class Pen {
  #stage;
  #sketch;
  #root;
  // The cell chosen last, from which the next choice draws.
  #end = null;
  #mark = null;

  constructor(stage, sketch, root) {
    this.#stage = stage;
    this.#sketch = sketch;
    this.#root = root;
    root.addEventListener(
      "click",
      ({ target }) => target.closest("[data-new-line], [name=line]") && this.cancel(),
    );
  }

  get #kind() {
    return this.#root.querySelector("[name=line]:checked").value;
  }

  cancel() {
    this.#end = null;
    this.#mark?.remove();
  }

  tap(cell) {
    const { land, plane } = this.#stage;
    const from = this.#end;
    this.cancel();
    if (this.#kind === "erase") return this.#apply([cell]);
    if (sameCell(from, cell)) return;
    if (from) this.#apply([from, ...straightTo(land.grid, from, cell)]);
    this.#end = cell;
    this.#mark = this.#sketch.appendChild(plane.drawing(plane.area([cell], "stroke")));
  }

  grab(start) {
    const { land, plane } = this.#stage;
    const cells = [land.grid.cellAt(start)];
    const drawing = plane.drawing();
    const move = (point, reach = NEAR_CENTRE) => {
      const cell = land.grid.cellAt(point);
      if (apart(point, land.grid.centre(cell)) < reach)
        cells.push(...straightTo(land.grid, cells.at(-1), cell));
      drawing.replaceChildren(plane.line(cells, "way"));
      this.#sketch.append(drawing);
    };
    const drop = async (point) => {
      move(point, Infinity);
      this.cancel();
      await this.#apply(cells);
      drawing.remove();
    };
    return { move, drop, cancel: () => drawing.remove() };
  }

  #apply(cells) {
    const { land } = this.#stage;
    const [map, kind] = [board.map.key, this.#kind];
    return sendInTurn(() => {
      const walked = cells.slice(1).map((cell, index) => ({ kind, cells: [cells[index], cell] }));
      const lines =
        kind === "erase"
          ? cells.flatMap(stepsFrom)
          : walked.filter((step) => step.cells.every((cell) => land.holds(cell)) && !isDrawn(step));
      return lines.length && { type: kind === "erase" ? "erase_lines" : "draw_lines", map, lines };
    });
  }
}
