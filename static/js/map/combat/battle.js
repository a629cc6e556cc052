// The fight stage: keeps its parts in step with the board, and frames the fighters.

import { board } from "../../live.js";
import { Stage } from "../stage.js";
import { showBlows, timeline } from "./blows.js";
import { Marks } from "./marks.js";
import { Orders } from "./orders.js";
import { Scenery } from "./scenery.js";
import { Selection } from "./selection.js";
import { showStrikes } from "./strikes.js";
import { Tokens } from "./tokens.js";
import { cellsOf, decisions, cells as everyCell, living, nearestOpponent, standingAt } from "./view.js";

const PARTS = ["fight", "exploration", "characters", "orders", "decisions", "waiting"];
const LAYERS = [
  "walls",
  "doors",
  "shade",
  "reach",
  "fixtures",
  "drawings",
  "flights",
  "tokens",
  "handles",
  "strikes",
  "notes",
  "floats",
];
// Cells from 36 to 71 pixels: any smaller, and a finger cannot pick one.
const [FARTHEST, CLOSEST] = [-1, 2];

/** The corners of what the party sees on a map with walls. */
function seenCorners() {
  const rows = (board.field_sight?.cells ?? []).map((row, y) => [row.indexOf("1"), row.lastIndexOf("1"), y]);
  return rows.flatMap(([first, last, y]) =>
    first < 0
      ? []
      : [
          [first, y],
          [last, y],
        ],
  );
}

export class Battle {
  #stage;
  #marks;
  #tokens;
  #orders;
  #selection;
  #layers;
  #scenery;
  #isFramed = false;
  // Once someone has zoomed for themselves, the view only pans.
  #ownZoom = null;

  constructor(parent) {
    const stage = new Stage(parent, "fight");
    const layers = Object.fromEntries(LAYERS.map((name) => [name, stage.plane.layer(`map-${name}`)]));
    const { reach, tokens, notes } = layers;
    this.#scenery = new Scenery(stage, layers);
    this.#stage = stage;
    stage.camera.sidebar = stage.tools;
    this.#layers = layers;
    this.#tokens = new Tokens(stage.plane, tokens);
    this.#marks = new Marks(stage.plane, reach, notes);
    this.#orders = new Orders(stage, this.#tokens, () => this.#draw());
    this.#selection = new Selection(stage, () => this.#draw());
    stage.drawings = layers.drawings;
    stage.map.on("zoomend", () => board.field && this.#tokens.showNames());
    stage.listen({
      tap: (cell, event) =>
        event.target.closest(".map-door, [data-opens]") ||
        this.#selection.tap(
          event.target.closest("[data-fighter]")?.dataset.fighter ?? standingAt(cell),
          event,
        ) ||
        this.#orders.tap(cell),
      grab: (element) => this.#orders.grab(element),
      cancel: () => {
        this.#selection.set([]);
        this.#orders.cancel();
      },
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
    showBlows(this.#stage.plane, this.#layers.floats, blows);
    // The panels of this same change are laid out by the next paint.
    if (isNew || ["fight", "exploration", "decisions", "waiting"].some((part) => changed.has(part))) {
      requestAnimationFrame(() => this.#frame({ anew: !this.#isFramed }));
    }
  }

  #draw(walks = new Map()) {
    if (!board.field || !this.#stage.land) return;
    this.#selection.update();
    this.#tokens.update(walks, this.#orders, this.#selection);
    showStrikes(this.#stage.plane, this.#layers.flights, this.#layers.strikes);
    this.#scenery.placeHandles();
    this.#marks.update(this.#orders);
  }

  /** What the party sees, or everyone who fights, if that fits. Otherwise those whom the table is looking at. */
  #frame({ anew }) {
    const stage = this.#stage;
    const { camera, map } = stage;
    if (!stage.isShown || !board.field || this.#orders.isDragging) return;
    const cells = everyCell();
    const heroes = living().filter((key) => board.characters[key].side === "party");
    const { order, turn } = board.fight ?? { order: heroes, turn: this.#orders.walker ?? heroes[0] };
    const involved = decisions().flatMap(({ character, attacker }) => [character, attacker]);
    const under = (keys) => keys.filter((key) => cells[key]).flatMap((key) => cellsOf(key, cells[key]));
    const watched = [turn, ...involved];
    const facing = [...watched, nearestOpponent(turn, order)];
    const groups = [order, facing, watched, involved.slice(0, 1), [turn]].map(under);
    const boxes = [
      // An explorer wants to see the room, and not only who is in it.
      ...(board.fight ? [] : [[seenCorners(), 0.9]]),
      ...groups.map((group) => [group, board.fight ? 0.9 : 2.5]),
    ].flatMap(([some, margin]) => (some.length ? [stage.boxOf(some, margin)] : []));
    if (!boxes.length) return anew && camera.frame(stage.land.box, FARTHEST);
    const closest = board.fight ? CLOSEST : CLOSEST - 1;
    const fitting = Math.max(FARTHEST, Math.min(closest, camera.zoomToFit(boxes[0])));
    const mayZoom = anew || (board.fight && map.getZoom() === this.#ownZoom && fitting !== this.#ownZoom);
    const zoom = mayZoom ? fitting : map.getZoom();
    const box = boxes.find((it) => camera.zoomToFit(it) >= zoom) ?? boxes.at(-1);
    if (mayZoom) {
      this.#ownZoom = zoom;
      camera.frame(box, zoom, { animate: this.#isFramed });
    } else {
      camera.reveal(box);
    }
    this.#isFramed = true;
  }
}
