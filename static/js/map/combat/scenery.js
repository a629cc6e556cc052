// The field itself: its ground and fog, its walls and doors, and a shade on what the party no longer sees.

import { board } from "../../live.js";
import { icon, t } from "../../page.js";
import { classes, html, svg } from "../elements.js";
import { chunked } from "../land.js";
import { darkness } from "./darkness.js";
import { fixtureMarks } from "./fixtures.js";
import { isGm, mayOrder, sceneId, standingAt } from "./view.js";
import { cellsPath, lookOfDoor, middleOf, pathOf, wallLines } from "./walls.js";

const SWING = (70 * Math.PI) / 180;

/** An open door hangs from its first end. */
function leaf({ door: [x1, y1, x2, y2], open }) {
  const [angle, length] = [Math.atan2(y2 - y1, x2 - x1) - SWING, Math.min(0.7, Math.hypot(x2 - x1, y2 - y1))];
  return open ? [x1, y1, x1 + Math.cos(angle) * length, y1 + Math.sin(angle) * length] : [x1, y1, x2, y2];
}

/** `[corner, chunk]` pairs with both layers. */
export function fieldChunks({ terrain, seen }) {
  const known = seen && chunked(seen);
  return chunked(terrain).map(([corner, chunk], index) => [
    corner,
    seen ? { ...chunk, seen: known[index][1].terrain } : chunk,
  ]);
}

export class Scenery {
  #stage;
  #layers;
  #scene = "";
  #handles = new Map();

  constructor(stage, layers) {
    this.#stage = stage;
    this.#layers = layers;
  }

  /** Returns whether this is another field than before. */
  update(changed) {
    const { width, height, seen, backdrop, walls = "", windows = "" } = board.field;
    const { ground, plane, element } = this.#stage;
    const fog = seen && (board.seat.is_gm ? "thin" : "thick");
    const scene = {
      kind: "field",
      grid: "square",
      width,
      height,
      fog,
      backdrop: backdrop && { ...backdrop, address: board.seat.is_gm ? "map-pictures" : "field-tiles" },
    };
    const before = this.#scene;
    this.#scene = JSON.stringify([sceneId(), scene]);
    const isNew = this.#scene !== before;
    if (isNew) ground.setScene(scene);
    if (isNew || changed.has("field")) {
      ground.setChunks(fieldChunks(board.field));
      element.classList.toggle("fogbound", fog === "thick");
      element.classList.toggle("pictured", Boolean(backdrop));
      this.#layers.walls.replaceChildren(plane.drawing(...wallLines({ wall: walls, window: windows })));
    }
    if (isNew || changed.has("field") || changed.has("field_sight")) this.#showSight();
    if (isNew || changed.has("fixtures")) {
      const opens = isGm() && (({ id }) => `dialog/fixture?subject=${id}`);
      this.#layers.fixtures.replaceChildren(...fixtureMarks(plane, board.fixtures ?? [], opens));
    }
    return isNew;
  }

  forget() {
    this.#scene = "";
  }

  /** A handle lies on its door, or beyond it where a token would be in the way. */
  placeHandles() {
    for (const [door, pin] of this.#handles) {
      const ends = door.split(",").map(Number);
      const [x, y] = middleOf(ends);
      const length = Math.hypot(ends[2] - ends[0], ends[3] - ends[1]);
      const [dx, dy] = [(ends[3] - ends[1]) / length, (ends[0] - ends[2]) / length];
      const isTaken = (side) =>
        Number(Boolean(standingAt([x + side * dx * 0.4, y + side * dy * 0.4].map(Math.floor))));
      const away = (isTaken(-1) - isTaken(1)) * 0.32;
      // By the jamb of an open door, so that a tap on the cell beyond walks through and does not shut it.
      const [atX, atY] = pin.firstChild.matches(".open") ? ends.slice(2) : [x, y];
      this.#stage.plane.hold(pin, [atX + dx * away, atY + dy * away]);
    }
  }

  #showSight() {
    const { cells, light, doors = [] } = board.field_sight ?? {};
    const { plane } = this.#stage;
    const isRemembered = (x, y) => cells?.[y][x] === "0" && board.field.seen?.[y][x] === "1";
    this.#layers.shade.replaceChildren(
      light
        ? darkness(board.field, board.field_sight, board.seat.is_gm)
        : plane.drawing(svg("path", { d: cellsPath(board.field, isRemembered) })),
    );
    const leaves = (look) => pathOf(doors.filter((door) => lookOfDoor(door) === look).map(leaf));
    this.#layers.doors.replaceChildren(
      plane.drawing(...wallLines({ door: leaves("door"), bars: leaves("bars"), secret: leaves("secret") })),
    );
    const handy = doors.filter(({ actor }) => mayOrder() && (actor || isGm()));
    // A handle keeps its element, and so the focus, when its door swings.
    const handles = new Map(handy.map((door) => [String(door.door), this.#handle(door)]));
    for (const [key, pin] of this.#handles) if (!handles.has(key)) pin.remove();
    this.#handles = handles;
    this.placeHandles();
  }

  /** A hero tries a shut door, which may turn out to be locked. The GM is asked about one that is, or is secret. */
  #handle({ key, door, open, locked, secret, actor }) {
    const { plane } = this.#stage;
    const cell = middleOf(door).map(Math.floor);
    const pin =
      this.#handles.get(String(door)) ??
      this.#layers.handles.appendChild(plane.pin(cell, html("button", { type: "button" })));
    const button = pin.firstChild;
    const swing = { type: "set_door", door, open: !open, actor: isGm() ? undefined : actor };
    const command = isGm() || open ? swing : { type: "try_to_open", thing: key, actor };
    const asks = isGm() && (locked || secret);
    delete button.dataset[asks ? "command" : "opens"];
    if (asks) button.dataset.opens = `dialog/fixture?subject=${key}`;
    else button.dataset.command = JSON.stringify(command);
    button.replaceChildren(icon(secret ? "hidden" : locked ? "padlock" : "wooden-door"));
    button.className = classes({ "map-door": true, open, secret, "at-hand": actor });
    const kind = secret ? "map_secret_door" : locked && "map_locked_door";
    button.title = t(kind || (open ? "map_close_door" : "map_open_door"));
    button.setAttribute("aria-label", `${button.title}. ${t("map_cell", { x: cell[0], y: cell[1] })}`);
    return pin;
  }
}
