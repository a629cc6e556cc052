// The fight stage: keeps its parts in step with the board, and frames the fighters.

import { board } from "../../live.js";
import { chunked } from "../land.js";
import { Stage } from "../stage.js";
import { showBlows, timeline } from "./blows.js";
import { Marks } from "./marks.js";
import { Orders } from "./orders.js";
import { Tokens } from "./tokens.js";
import { decisions } from "./view.js";

const PARTS = ["fight", "characters", "actions", "decisions", "waiting"];
// Cells from 28 to 57 pixels: any smaller, and a finger cannot pick one.
const [FARTHEST, CLOSEST] = [-2, 1];

export class Battle {
  #stage;
  #marks;
  #tokens;
  #orders;
  #floats;
  #field = "";
  #isFramed = false;
  // Once someone has zoomed for themselves, the view only pans.
  #ownZoom = null;

  constructor(parent) {
    const stage = new Stage(parent, "fight");
    const [reach, tokens, notes, floats] = ["reach", "tokens", "notes", "floats"].map((name) =>
      stage.plane.layer(`map-${name}`),
    );
    this.#stage = stage;
    stage.camera.sidebar = stage.tools;
    this.#floats = floats;
    this.#tokens = new Tokens(stage.plane, tokens);
    this.#marks = new Marks(stage.plane, reach, notes);
    this.#orders = new Orders(stage, this.#tokens, () => this.#draw());
    stage.listen({
      tap: (cell) => this.#orders.tap(cell),
      grab: (element) => this.#orders.grab(element),
      cancel: () => this.#orders.cancel(),
      describe: (cell) => this.#orders.describe(cell),
      cursorStart: () => this.#orders.cursorStart(),
      recentre: () => this.#frame({ anew: true }),
      resized: () => this.#frame({ anew: !this.#isFramed }),
    });
    new MutationObserver(() => this.#draw()).observe(document.body, { attributeFilter: ["data-attack"] });
  }

  update({ changed, events }) {
    if (!board.fight || !board.field) {
      this.#field = "";
      return;
    }
    const isNew = this.#layField();
    if (!isNew && !events.length && !PARTS.some((part) => changed.has(part))) return;
    const { walks, blows } = timeline(isNew ? [] : events);
    if (changed.has("fight")) this.#orders.forget();
    this.#draw(walks);
    showBlows(this.#stage.plane, this.#floats, blows);
    // The panels of this same change are laid out by the next paint.
    if (isNew || ["fight", "decisions", "waiting"].some((part) => changed.has(part))) {
      requestAnimationFrame(() => this.#frame({ anew: !this.#isFramed }));
    }
  }

  #layField() {
    const { width, height, terrain } = board.field;
    const field = `${board.fight.started}/${terrain}`;
    if (field === this.#field) return false;
    this.#field = field;
    this.#isFramed = false;
    this.#stage.ground.setScene({ kind: "field", grid: "square", width, height });
    this.#stage.ground.setChunks(chunked(terrain));
    return true;
  }

  #draw(walks = new Map()) {
    if (!board.fight || !this.#stage.land) return;
    this.#tokens.update(walks, this.#orders);
    this.#marks.update(this.#orders);
  }

  /** Everyone standing if they fit, and otherwise those whom the table is looking at. */
  #frame({ anew }) {
    const stage = this.#stage;
    const { camera, map } = stage;
    if (!stage.isShown || !board.fight || this.#orders.isDragging) return;
    const { cells, order, turn } = board.fight;
    const boxOf = (keys) =>
      stage.boxOf(
        keys.map((key) => cells[key]),
        0.9,
      );
    const involved = decisions().flatMap(({ character, attacker }) => [character, attacker]);
    const groups = [order, [turn, ...involved], involved.slice(0, 1), [turn]]
      .map((keys) => keys.filter((key) => cells[key]))
      .filter((keys) => keys.length);
    if (!groups.length) return;
    const fitting = Math.max(FARTHEST, Math.min(CLOSEST, camera.zoomToFit(boxOf(groups[0]))));
    const mayZoom = anew || (map.getZoom() === this.#ownZoom && fitting !== this.#ownZoom);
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
