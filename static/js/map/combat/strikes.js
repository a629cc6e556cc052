// Who is hitting whom: an arrowhead from each fighter toward whom it last attacked, in the gap between tokens.

import { board } from "../../live.js";
import { svg } from "../elements.js";
import { cells, decisions, middleOfFigure, sizeOf } from "./view.js";

const isUp = (key) => cells()[key] && board.characters[key]?.alive && !board.characters[key].down;

function arrow(attacker, target, isLatest) {
  const [from, to] = [attacker, target].map((key) => middleOfFigure(key));
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const [dx, dy] = [0, 1].map((axis) => (to[axis] - from[axis]) / length);
  // Each keeps to its right, so that two who strike each other have an arrow each.
  const at = (along, across) => [from[0] + dx * along - dy * (across + 0.17), from[1] + dy * along + dx * (across + 0.17)];
  const [edge, far] = [attacker, target].map((key) => sizeOf(key) / 2 / Math.max(Math.abs(dx), Math.abs(dy)));
  const look = `${board.characters[attacker].side}${isLatest ? " latest" : ""}`;
  const tip = edge + 0.09;
  const isShot = length - edge - far > 0.5;
  return {
    head: svg("polygon", { class: look, points: [at(tip, 0), at(tip - 0.3, 0.15), at(tip - 0.3, -0.15)].join(" ") }),
    flight: isShot && svg("path", { class: look, d: `M${at(tip, 0)} ${at(length - sizeOf(target) / 2, 0)}` }),
  };
}

export class Strikes {
  #plane;
  #layers;
  // By attacker, the latest last.
  #targets = new Map();

  constructor(plane, under, over) {
    this.#plane = plane;
    this.#layers = [under, over];
  }

  follow(events) {
    for (const { type, character, target } of events) {
      if (["undone", "fight_started", "fight_ended", "sought"].includes(type)) this.#targets.clear();
      if (type === "moved" || type === "fighter_placed") this.#forget(character.key);
      if (type === "attack") this.#note(character.key, target.key);
    }
  }

  update() {
    for (const { attacker, character } of decisions()) if (attacker) this.#note(attacker, character);
    const pairs = board.fight ? [...this.#targets].filter((pair) => pair.every(isUp)) : [];
    const arrows = pairs.map((pair, place) => arrow(...pair, place === pairs.length - 1));
    const [under, over] = this.#layers;
    under.replaceChildren(this.#plane.drawing(...arrows.map(({ flight }) => flight)));
    over.replaceChildren(this.#plane.drawing(...arrows.map(({ head }) => head)));
  }

  #note(attacker, target) {
    this.#targets.delete(attacker);
    this.#targets.set(attacker, target);
  }

  #forget(key) {
    for (const pair of this.#targets) if (pair.includes(key)) this.#targets.delete(pair[0]);
  }
}
