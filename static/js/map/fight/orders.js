// Turns taps and drags on the field into commands. The server still judges each of them.

import { send } from "../../command.js";
import { board } from "../../live.js";
import { t } from "../../page.js";
import { sameCell } from "../grid.js";
import { tool } from "../tools.js";
import { aimAt, commanded, standingAt, stepsTo } from "./view.js";

export class Orders {
  #stage;
  #tokens;
  #redraw;
  #arrange = tool("arrange", () => this.#setArranging(!this.isArranging));
  // The GM's way to place fighters without dragging: tap one, then tap a cell.
  isArranging = false;
  picked = null;
  // An enemy that was tapped while out of reach.
  distantTarget = null;
  isDragging = false;

  constructor(stage, tokens, redraw) {
    this.#stage = stage;
    this.#tokens = tokens;
    this.#redraw = redraw;
    this.#arrange.setAttribute("aria-pressed", "false");
    if (board.seat.is_gm) stage.tools.append(this.#arrange);
  }

  mayDrag(key) {
    return board.seat.is_gm || key === commanded();
  }

  cursorStart() {
    const { cells, turn, order } = board.fight;
    return board.seat.is_gm || commanded() ? cells[turn ?? order[0]] : null;
  }

  describe(cell) {
    const key = standingAt(cell);
    const steps = stepsTo(cell);
    const there = key
      ? this.#tokens.pinOf(key).firstChild.getAttribute("aria-label")
      : steps && t("map_steps", { n: steps });
    return [t("map_cell", { x: cell[0], y: cell[1] }), there].filter(Boolean).join(". ");
  }

  tap(cell) {
    const { picked, distantTarget } = this;
    const key = standingAt(cell);
    this.forget();
    if (!this.isArranging) this.#order(cell, key === distantTarget);
    else if (key) this.picked = key === picked ? null : key;
    else if (picked) this.#place(picked, cell);
    this.#redraw();
  }

  grab(element) {
    const key = element.closest("[data-fighter]")?.dataset.fighter;
    if (!key || !this.mayDrag(key)) return null;
    const { plane, land } = this.#stage;
    const pin = this.#tokens.pinOf(key);
    const hold = (isHeld) => {
      this.isDragging = isHeld;
      pin.classList.toggle("held", isHeld);
    };
    const cancel = () => {
      hold(false);
      this.#tokens.putBack(key);
    };
    const move = (point) => {
      hold(true);
      plane.hold(pin, point);
    };
    const drop = (point) => {
      const cell = land.grid.cellAt(point);
      cancel();
      if (!board.fight || !land.holds(cell) || sameCell(cell, board.fight.cells[key])) return;
      if (key !== commanded() || this.isArranging) return board.seat.is_gm && this.#place(key, cell);
      // Dropped on an enemy, it attacks. Anywhere else the server says why it cannot go, if it cannot.
      if (aimAt(standingAt(cell))) return this.tap(cell);
      send({ type: "move", actor: key, to: cell });
    };
    return { move, drop, cancel };
  }

  /** Drop a half-made order, as when the fight has moved on. */
  forget() {
    this.picked = null;
    this.distantTarget = null;
  }

  cancel() {
    this.#setArranging(false);
  }

  #setArranging(isOn) {
    this.isArranging = isOn;
    this.#arrange.setAttribute("aria-pressed", String(isOn));
    this.forget();
    this.#redraw();
  }

  #place(character, cell) {
    send({ type: "place_fighter", character, cell });
  }

  /** An enemy out of reach takes two taps: the first offers to move closer, and the second does. */
  #order(cell, isSecondTap) {
    const actor = commanded();
    const aim = aimAt(standingAt(cell));
    if (stepsTo(cell)) send({ type: "move", actor, to: cell });
    else if (!aim) return;
    else if (aim.why_not?.code !== "out_of_reach" || !board.actions.stride) send(aim.command);
    else if (isSecondTap) send({ type: "move", actor, toward: aim.target, steps: board.actions.stride });
    else this.distantTarget = aim.target;
  }
}
