// Who is hitting whom: an arrowhead from each fighter toward whom it last attacked, in the gap between tokens.

import { board } from "../../live.js";
import { svg } from "../elements.js";
import { middleOfFigure, sizeOf } from "./view.js";

// Along and across, in cells from the edge of the attacker's own.
const ARROWHEAD = [
  [0.13, 0],
  [-0.18, 0.12],
  [-0.1, 0],
  [-0.18, -0.12],
];
// Two who strike each other keep to their right. Any further, and an arrow would cover a token's number.
const ASIDE = 0.1;

function arrow(attacker, target) {
  const [from, to] = [attacker, target].map((key) => middleOfFigure(key));
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const [dx, dy] = [0, 1].map((axis) => (to[axis] - from[axis]) / length);
  const aside = board.fight.targets[target] === attacker ? ASIDE : 0;
  const at = (along, across) => [
    from[0] + dx * along - dy * (across + aside),
    from[1] + dy * along + dx * (across + aside),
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
