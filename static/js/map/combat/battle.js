// The fight stage: keeps its parts in step with the board, and frames the fighters.

import { board } from "../../live.js";
import { Stage } from "../stage.js";
import { showBlows, timeline } from "./blows.js";
import { Marks } from "./marks.js";
import { Orders } from "./orders.js";
import { Scenery } from "./scenery.js";
import { Tokens } from "./tokens.js";
import { decisions, cells as everyCell, isGm, living } from "./view.js";

const PARTS = ["fight", "exploration", "characters", "actions", "decisions", "waiting"];
const LAYERS = ["shade", "reach", "walls", "doors", "tokens", "handles", "notes", "floats"];
// Cells from 28 to 57 pixels: any smaller, and a finger cannot pick one.
const [FARTHEST, CLOSEST] = [-2, 1];

export class Battle {
  #stage;
  #marks;
  #tokens;
  #orders;
  #floats;
  #scenery;
  #isFramed = false;
  // Once someone has zoomed for themselves, the view only pans.
  #ownZoom = null;

  constructor(parent) {
    const stage = new Stage(parent, "fight");
    const layers = Object.fromEntries(LAYERS.map((name) => [name, stage.plane.layer(`map-${name}`)]));
    const { reach, tokens, notes, floats } = layers;
    this.#scenery = new Scenery(stage, layers);
    this.#stage = stage;
    stage.camera.sidebar = stage.tools;
    this.#floats = floats;
    this.#tokens = new Tokens(stage.plane, tokens);
    this.#marks = new Marks(stage.plane, reach, notes);
    this.#orders = new Orders(stage, this.#tokens, () => this.#draw());
    stage.listen({
      tap: (cell, event) => event.target.closest(".map-door") || this.#orders.tap(cell),
      grab: (element) => this.#orders.grab(element),
      cancel: () => this.#orders.cancel(),
      describe: (cell) => this.#orders.describe(cell),
      cursorStart: () => this.#orders.cursorStart(),
      recentre: () => this.#frame({ anew: true }),
      resized: () => this.#frame({ anew: !this.#isFramed }),
    });
  }

  update({ changed, events }) {
    if (!board.field) return this.#scenery.forget();
    const isNew = this.#scenery.update(changed);
    if (isNew) this.#isFramed = false;
    if (!isNew && !events.length && !PARTS.some((part) => changed.has(part))) return;
    const { walks, blows } = timeline(isNew ? [] : events);
    if (changed.has("fight")) this.#orders.forget();
    this.#draw(walks);
    showBlows(this.#stage.plane, this.#floats, blows);
    // The panels of this same change are laid out by the next paint.
    if (isNew || ["fight", "exploration", "decisions", "waiting"].some((part) => changed.has(part))) {
      requestAnimationFrame(() => this.#frame({ anew: !this.#isFramed }));
    }
  }

  #draw(walks = new Map()) {
    if (!board.field || !this.#stage.land) return;
    this.#tokens.update(walks, this.#orders);
    this.#marks.update(this.#orders);
  }

  /** Everyone standing if they fit, and otherwise those whom the table is looking at. */
  #frame({ anew }) {
    const stage = this.#stage;
    const { camera, map } = stage;
    if (!stage.isShown || !board.field || this.#orders.isDragging) return;
    const cells = everyCell();
    const heroes = living().filter((key) => board.characters[key].side === "party");
    const { order, turn } = board.fight ?? {
      order: isGm() && anew ? living() : heroes,
      turn: this.#orders.walker ?? heroes[0],
    };
    // An explorer wants to see the room, and not only who is in it.
    const margin = board.fight ? 0.9 : 2.5;
    const boxOf = (keys) =>
      stage.boxOf(
        keys.map((key) => cells[key]),
        margin,
      );
    const involved = decisions().flatMap(({ character, attacker }) => [character, attacker]);
    const groups = [order, [turn, ...involved], involved.slice(0, 1), [turn]]
      .map((keys) => keys.filter((key) => cells[key]))
      .filter((keys) => keys.length);
    if (!groups.length) return anew && camera.frame(stage.land.box, FARTHEST);
    const fitting = Math.max(FARTHEST, Math.min(CLOSEST, camera.zoomToFit(boxOf(groups[0]))));
    const mayZoom = anew || (board.fight && map.getZoom() === this.#ownZoom && fitting !== this.#ownZoom);
    const zoom = mayZoom ? fitting : map.getZoom();
    const box = boxOf(groups.find((keys) => camera.zoomToFit(boxOf(keys)) >= zoom) ?? groups.at(-1));
    if (mayZoom) {
      this.#ownZoom = zoom;
      camera.frame(box, zoom, { animate: this.#isFramed });
    } else {
      camera.reveal(box);
    }
    this.#isFramed = true;
  }
}
