// Turns taps and drags on the field into commands. The server still judges each of them.

import { send } from "../../command.js";
import { board } from "../../live.js";
import { t } from "../../page.js";
import { closeMenu } from "../../tokens/menu.js";
import { sameCell } from "../grid.js";
import { cellOfLabel } from "../plane.js";
import { tool } from "../tools.js";
import {
  aimAt,
  cells,
  commanded,
  isGm,
  isOpen,
  living,
  sizeOf,
  standingAt,
  stepsTo,
  walkers,
} from "./view.js";

export class Orders {
  #stage;
  #tokens;
  #redraw;
  #chosen = null;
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
    if (isGm()) stage.tools.append(this.#arrange);
  }

  /** Whom a tap on the ground walks outside a fight: the last one tapped, or else a player's own hero. */
  get walker() {
    const own = walkers();
    return own.includes(this.#chosen) ? this.#chosen : isGm() ? undefined : own[0];
  }

  mayDrag(key) {
    return isGm() || key === commanded() || walkers().includes(key);
  }

  cursorStart() {
    const key = commanded() ?? this.walker ?? (isGm() ? living()[0] : null);
    return cells()[key] ?? null;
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
    if (!this.isArranging && !board.fight) this.#explore(cell, key);
    else if (!this.isArranging) this.#order(cell, key === distantTarget);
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
    // A large figure is held by its middle, and named by its corner.
    const cornerUnder = (point) => point.map((at) => at - (sizeOf(key) - 1) / 2);
    const move = (point) => {
      // The finger rested before it set off.
      closeMenu();
      hold(true);
      plane.hold(pin, cornerUnder(point));
    };
    const drop = (point, event) => {
      const cell = land.grid.cellAt(cornerUnder(point));
      const under = cellOfLabel(event, ".map-token.target > .map-tag") ?? land.grid.cellAt(point);
      cancel();
      if (!board.field || !land.holds(cell) || sameCell(cell, cells()[key])) return;
      if (!isGm() && walkers().includes(key)) return send({ type: "move", actor: key, to: cell });
      if (key !== commanded() || this.isArranging) return isGm() && this.#place(key, cell);
      // Dropped on an enemy, it attacks. Anywhere else the server says why it cannot go, if it cannot.
      if (aimAt(standingAt(under))) return this.tap(under);
      // What cannot be walked onto, such as a tree, is where the GM puts it.
      if (isGm() && !isOpen(cell)) return this.#place(key, cell);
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
    this.#chosen = null;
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

  #explore(cell, key) {
    if (walkers().includes(key)) this.#chosen = isGm() && key === this.#chosen ? null : key;
    else if (!key && this.walker) send({ type: "move", actor: this.walker, to: cell });
  }

  /** An enemy out of reach takes two taps: the first offers to move closer, and the second does. */
  #order(cell, isSecondTap) {
    const actor = commanded();
    const aim = aimAt(standingAt(cell));
    const offered = this.#stage.element.querySelector("[data-kind=offer] [data-command]");
    if (stepsTo(cell) && !aim) send({ type: "move", actor, to: cell });
    else if (!aim) return;
    else if (aim.why_not?.code !== "out_of_reach" || !board.orders.stride) send(aim.command);
    else if (isSecondTap && offered) send(JSON.parse(offered.dataset.command));
    else this.distantTarget = aim.command.target;
  }
}
