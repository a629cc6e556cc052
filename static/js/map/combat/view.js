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
export const commanded = () => (board.orders && !board.orders.paused ? board.orders.actor : null);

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

/** Of these, the living one of another side who stands closest, if there is any. */
export function nearestOpponent(key, among) {
  const where = cells();
  if (!where[key]) return undefined;
  const away = (other) => Math.hypot(...where[other].map((at, axis) => at - where[key][axis]));
  return living()
    .filter((other) => among.includes(other) && board.characters[other].side !== board.characters[key]?.side)
    .sort((one, other) => away(one) - away(other))[0];
}

/** Outside a fight, those whom this seat may walk about. */
export const walkers = () =>
  board.fight || !mayOrder() ? [] : living().filter((key) => board.characters[key].mine);

export const isOpen = ([x, y]) => OPEN_GROUND.includes(board.field.terrain[y]?.[x]);

export const stepsTo = (cell) => board.orders?.reach.find((reached) => sameCell(reached, cell))?.[2];

export const aimAt = (target) =>
  commanded() && Object.hasOwn(board.orders.blows, target) ? board.orders.blows[target] : undefined;
