// Who is hitting whom: an arrowhead from each fighter toward whom it last attacked, in the gap between tokens.

import { board } from "../../live.js";
import { svg } from "../elements.js";
import { middleOfFigure, sizeOf } from "./view.js";

// Along and across, in cells from the edge of the attacker's own.
const ARROWHEAD = [
  [0.13, 0],
  [-0.22, 0.15],
  [-0.12, 0],
  [-0.22, -0.15],
];
// Each keeps to its right, so that two who strike each other have an arrow each.
const ASIDE = 0.15;

function arrow(attacker, target) {
  const [from, to] = [attacker, target].map((key) => middleOfFigure(key));
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const [dx, dy] = [0, 1].map((axis) => (to[axis] - from[axis]) / length);
  const at = (along, across) => [
    from[0] + dx * along - dy * (across + ASIDE),
    from[1] + dy * along + dx * (across + ASIDE),
  ];
  const [edge, far] = [attacker, target].map((key) => sizeOf(key) / 2 / Math.max(Math.abs(dx), Math.abs(dy)));
  const look = `${board.characters[attacker].side}${attacker === board.fight.turn ? " latest" : ""}`;
  const points = ARROWHEAD.map(([along, across]) => at(edge + along, across)).join(" ");
  return {
    head: svg("polygon", { class: look, points, "data-strike": `${attacker} ${target}` }),
    flight:
      length - edge - far > 0.5 &&
      svg("path", { class: look, d: `M${at(edge, 0)} ${at(length - sizeOf(target) / 2, 0)}` }),
  };
}

/** A shot's flight lies `under` the tokens, and the arrowheads `over` them. */
export function showStrikes(plane, under, over) {
  const { targets = {}, order = [] } = board.fight ?? {};
  const pairs = Object.entries(targets).filter((pair) => pair.every((key) => order.includes(key)));
  const arrows = pairs.map((pair) => arrow(...pair));
  under.replaceChildren(plane.drawing(...arrows.map(({ flight }) => flight)));
  over.replaceChildren(plane.drawing(...arrows.map(({ head }) => head)));
}
