// The map under the editor's hand. An edit shows at once, is saved in order, and knows its own inverse.

import { send } from "../../../command.js";

const idOf = ([kind, ends]) => `${kind} ${ends}`;

/** As the server keeps it: to a thousandth of a cell, and from its lesser end. */
export function wall(kind, from, to) {
  const ends = [from, to].map((point) => point.map((at) => Math.round(at * 1000) / 1000));
  return [kind, ends.sort((a, b) => a[0] - b[0] || a[1] - b[1]).flat()];
}

export class Plan {
  #walls;
  #changed;
  #saving = Promise.resolve();
  #unsaved = 0;
  done = [];
  undone = [];

  constructor({ key, terrain, walls, starts, posts }, changed) {
    Object.assign(this, { key, starts, posts, width: terrain[0].length, height: terrain.length });
    this.terrain = terrain.map((row) => [...row]);
    this.#walls = new Map(walls.map((each) => [idOf(each), each]));
    this.#changed = changed;
  }

  get walls() {
    return [...this.#walls.values()];
  }

  get isSaved() {
    return this.#unsaved === 0;
  }

  /** `edit` has the fields of `edit_battle_map`. */
  make(edit) {
    this.undone = [];
    this.#commit(edit, this.done);
  }

  undo() {
    if (this.done.length) this.#commit(this.done.pop(), this.undone);
  }

  redo() {
    if (this.undone.length) this.#commit(this.undone.pop(), this.done);
  }

  #commit(edit, history) {
    const inverse = this.#apply(edit);
    history.push(inverse);
    this.#unsaved++;
    this.#changed(edit);
    this.#saving = this.#saving.then(async () => {
      const { ok } = await send({ type: "edit_battle_map", battle_map: this.key, ...edit });
      if (!ok) this.#apply(inverse);
      if (!ok && history.includes(inverse)) history.splice(history.indexOf(inverse), 1);
      this.#unsaved--;
      this.#changed(ok ? {} : inverse);
    });
  }

  #apply({ erase = [], draw = [], paint, starts, posts }) {
    const inverse = { draw: erase.filter((each) => this.#walls.delete(idOf(each))) };
    inverse.erase = draw.filter((each) => !this.#walls.has(idOf(each)) && this.#walls.set(idOf(each), each));
    for (const [letter, cells] of Object.entries(paint ?? {})) {
      for (const [x, y] of cells) {
        const before = this.terrain[y][x];
        inverse.paint ??= {};
        inverse.paint[before] ??= [];
        inverse.paint[before].push([x, y]);
        this.terrain[y][x] = letter;
      }
    }
    if (starts) [inverse.starts, this.starts] = [this.starts, starts];
    if (posts) [inverse.posts, this.posts] = [this.posts, posts];
    return inverse;
  }
}
