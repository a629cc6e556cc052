// A foretold route as it is drawn: numbered cells, a die where one is rolled, red where someone starves.

import { icon } from "../../page.js";
import { callout } from "../callout.js";
import { classes, html } from "../elements.js";

const SIDES = { above: [0, -1], below: [0, 1], right: [1, 0], left: [-1, 0] };

export function routeMarks(plane, from, steps, goal) {
  if (!steps.length) return [plane.drawing(plane.area([goal], "ground refused"))];
  const cells = [from, ...steps.map((step) => step.cell)];
  const cellsWhere = (hungry) => steps.filter((step) => step.hungry === hungry).map((step) => step.cell);
  const firstHungry = steps.findIndex((step) => step.hungry);
  const fed = firstHungry < 0 ? cells : cells.slice(0, firstHungry + 1);
  const drawing = plane.drawing(
    plane.area(cellsWhere(false), "ground"),
    plane.area(cellsWhere(true), "ground hungry"),
    plane.line(cells, "way casing"),
    plane.line(fed, "way"),
    plane.line(cells.slice(fed.length - 1), "way hungry"),
  );
  const marks = steps.map(({ cell, die, hungry, stop }, index) => {
    const isLast = index === steps.length - 1;
    const mark = die
      ? html("b", { class: isLast ? "map-roll last" : "map-roll" }, die)
      : html("b", { class: classes({ "map-step": true, hungry, stop }) }, String(index + 1));
    return plane.pin(cell, mark);
  });
  return [drawing, ...marks];
}

/** How many of these cells a bubble on this side of `cell` would lie over. */
function covered(cell, side, cells) {
  const [right, down] = SIDES[side];
  const [x, y] = [cell[0] + right * 2.5, cell[1] + down];
  return cells.filter((other) => Math.abs(other[0] - x) <= (right ? 2 : 2.5) && other[1] === y).length;
}

/** Each note is `{cell, kind, icon, lines}`. It takes the side where it hides least of the route. */
export function routeNotes(plane, route, notes) {
  const taken = [...route];
  return notes.map(({ cell, kind, icon: name, lines }) => {
    const sides =
      kind === "summary" ? ["right", "left", "above", "below"] : ["above", "below", "right", "left"];
    const [side] = sides.sort((a, b) => covered(cell, a, taken) - covered(cell, b, taken));
    const [right, down] = SIDES[side];
    for (const row of lines.length > 2 ? [-1, 0, 1] : [0]) {
      for (const along of [-2, -1, 0, 1, 2]) taken.push([cell[0] + right * 3 + along, cell[1] + down + row]);
    }
    const bubble = callout(side, kind, name && icon(name), ...lines.map((line) => html("span", {}, line)));
    bubble.dataset.otherwise = sides.find((other) => other === "above" || other === "below");
    return plane.pin(cell, bubble);
  });
}
