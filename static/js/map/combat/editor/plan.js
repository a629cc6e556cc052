// The map under the editor's hand. An edit shows at once, and is saved in order.

import { sendInTurn } from "../../../command.js";

const idOf = ([kind, ends]) => `${kind} ${ends}`;

/** As the server keeps it: to a thousandth of a cell, and from its lesser end. */
export function wall(kind, from, to) {
  const ends = [from, to].map((point) => point.map((at) => Math.round(at * 1000) / 1000));
  return [kind, ends.sort((a, b) => a[0] - b[0] || a[1] - b[1]).flat()];
}

/** The server sends an SVG path for each kind. */
const wallsOf = (paths) =>
  Object.entries(paths).flatMap(([kind, path]) =>
    path
      .split("M")
      .slice(1)
      .map((ends) => [kind, ends.split(" ").map(Number)]),
  );

export class Plan {
  #walls;
  #changed;
  #unsaved = 0;

  /** `changed(edit)` is called with each edit, and with null once the server has answered it. */
  constructor(map, changed) {
    this.load(map);
    this.#changed = changed;
  }

  load({ key, terrain, walls, starts, posts, dark, doors, fixtures }) {
    Object.assign(this, {
      key,
      starts,
      posts,
      dark,
      doors,
      fixtures,
      width: terrain[0].length,
      height: terrain.length,
    });
    this.terrain = terrain.map((row) => [...row]);
    this.#walls = new Map(wallsOf(walls).map((each) => [idOf(each), each]));
  }

  get walls() {
    return [...this.#walls.values()];
  }

  get isSaved() {
    return this.#unsaved === 0;
  }

  /** `edit` has the fields of `edit_battle_map`. Resolves to whether it was saved. */
  async make(edit) {
    const { erase = [], draw = [], paint = {}, starts = this.starts, posts = this.posts } = edit;
    for (const each of erase) this.#walls.delete(idOf(each));
    for (const each of draw) this.#walls.set(idOf(each), each);
    for (const [letter, cells] of Object.entries(paint))
      for (const [x, y] of cells) this.terrain[y][x] = letter;
    Object.assign(this, { starts, posts, dark: edit.dark ?? this.dark });
    this.#furnish(edit);
    this.#unsaved++;
    this.#changed(edit);
    const { ok } = await sendInTurn(() => ({ type: "edit_battle_map", battle_map: this.key, ...edit }));
    this.#unsaved--;
    this.#changed(null);
    return ok;
  }

  #furnish({ remove = [], place = [], doors = [] }) {
    const placed = place.flatMap(Object.entries).map(([kind, fields]) => ({ ...fields, kind }));
    const gone = new Set([...remove, ...placed.map(({ kind, cell }) => [kind, cell])].map(String));
    this.fixtures = [...this.fixtures.filter(({ kind, cell }) => !gone.has(String([kind, cell]))), ...placed];
    this.doors = [...this.doors, ...doors].filter(({ door }) => this.#walls.has(idOf(["door", door])));
  }
}
