// Questions about the fight as the board has it.

import { board } from "../../live.js";
import { sameCell } from "../grid.js";

export const OPEN_GROUND = ".do=mwrs";

/** It stays the same through a fight on a map that is being explored. */
export const sceneId = () => (board.exploration ?? board.fight)?.started;

export const mayOrder = () => !board.replay;
export const isGm = () => mayOrder() && board.seat.is_gm;

/** What the table is waiting for, whoever is to answer. */
export const decisions = () => [...(board.decisions ?? []), ...(board.waiting ?? [])];

/** The acting fighter, if this seat may give it an order now. */
export const commanded = () => (board.actions && !board.actions.paused ? board.actions.actor : null);

/** Where everyone on the field is, whether they fight or not. */
export const cells = () => ({ ...board.exploration?.cells, ...board.fight?.cells });

export const living = () => Object.keys(cells()).filter((key) => board.characters[key]?.alive);

export const sizeOf = (key) => board.characters[key]?.size ?? 1;

/** The cells that a figure covers. */
export function cellsOf(key, [x, y] = cells()[key]) {
  const size = sizeOf(key);
  return Array.from({ length: size * size }, (_, at) => [x + (at % size), y + Math.floor(at / size)]);
}

export const middleOfFigure = (key, corner = cells()[key]) => corner.map((at) => at + sizeOf(key) / 2);

export function standingAt(cell) {
  const where = cells();
  return living().find((key) => cellsOf(key, where[key]).some((own) => sameCell(own, cell)));
}

/** Outside a fight, those whom this seat may walk about. */
export const walkers = () =>
  board.fight || !mayOrder() ? [] : living().filter((key) => board.characters[key].mine);

export const isOpen = ([x, y]) => OPEN_GROUND.includes(board.field.terrain[y]?.[x]);

export const stepsTo = (cell) => board.actions?.reach.find((reached) => sameCell(reached, cell))?.[2];

/** The first attack that can be made on this target, or else the first that cannot. */
export function aimAt(target) {
  const attacks = commanded() ? (board.actions.attacks ?? []) : [];
  const aims = attacks.flatMap((attack) => attack.targets.filter((aim) => aim.target === target));
  return aims.find((aim) => !aim.why_not) ?? aims[0];
}
