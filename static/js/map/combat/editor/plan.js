// The map under the editor's hand. An edit shows at once, and is saved in order.

import { sendInTurn } from "../../../command.js";

const idOf = ([kind, ends]) => `${kind} ${ends}`;

/** As the server keeps it: to a thousandth of a cell, and from its lesser end. */
export function wall(kind, from, to) {
  const ends = [from, to].map((point) => point.map((at) => Math.round(at * 1000) / 1000));
  return [kind, ends.sort((a, b) => a[0] - b[0] || a[1] - b[1]).flat()];
}

export class Plan {
  #walls;
  #changed;
  #unsaved = 0;

  /** `changed(edit)` is called with each edit, and with null once the server has answered it. */
  constructor(map, changed) {
    this.load(map);
    this.#changed = changed;
  }

  load({ key, terrain, walls, starts, posts }) {
    Object.assign(this, { key, starts, posts, width: terrain[0].length, height: terrain.length });
    this.terrain = terrain.map((row) => [...row]);
    this.#walls = new Map(walls.map((each) => [idOf(each), each]));
  }

  get walls() {
    return [...this.#walls.values()];
  }

  get isSaved() {
    return this.#unsaved === 0;
  }

  /** `edit` has the fields of `edit_battle_map`. */
  async make(edit) {
    const { erase = [], draw = [], paint = {}, starts = this.starts, posts = this.posts } = edit;
    for (const each of erase) this.#walls.delete(idOf(each));
    for (const each of draw) this.#walls.set(idOf(each), each);
    for (const [letter, cells] of Object.entries(paint))
      for (const [x, y] of cells) this.terrain[y][x] = letter;
    Object.assign(this, { starts, posts });
    this.#unsaved++;
    this.#changed(edit);
    await sendInTurn(() => ({ type: "edit_battle_map", battle_map: this.key, ...edit }));
    this.#unsaved--;
    this.#changed(null);
  }
}
