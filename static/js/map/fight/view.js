// Questions about the fight as the board has it.

import { board } from "../../live.js";
import { sameCell } from "../grid.js";

/** What the table is waiting for, whoever is to answer. */
export const decisions = () => [...(board.decisions ?? []), ...(board.waiting ?? [])];

/** The acting fighter, if this seat may give it an order now. */
export const commanded = () => (board.actions && !board.actions.paused ? board.actions.actor : null);

export const standingAt = (cell) => board.fight.order.find((key) => sameCell(board.fight.cells[key], cell));

export const isOpen = ([x, y]) => ".do=".includes(board.field.terrain[y]?.[x]);

export const stepsTo = (cell) => board.actions?.reach.find((reached) => sameCell(reached, cell))?.[2];

/** The attack chosen in the action bar, or else the first that can be made on this target. */
export function aimAt(target) {
  const attacks = commanded() ? (board.actions.attacks ?? []) : [];
  const chosen = attacks.filter((attack) => attack.key === document.body.dataset.attack);
  const aims = (chosen.length ? chosen : attacks).flatMap((attack) =>
    attack.targets.filter((aim) => aim.target === target),
  );
  return aims.find((aim) => !aim.why_not) ?? aims[0];
}
