// A GM's own picture, from the server's tiles. Those of anyone else come with the fog already cut out.

import { overlap } from "../grid.js";

const TILE = 512;
const KEPT = 48;

export class Backdrop {
  // By address, the most recently used last.
  #fetched = new Map();
  #placed = null;

  /** The GM's tiles are kept through a change of place, which aligning the grid makes many of. */
  place(backdrop) {
    if (!backdrop?.isBare) this.#fetched.clear();
    this.#placed = backdrop;
  }

  /** The fog has changed in this box of the plane. */
  forget(box) {
    if (this.#placed?.isBare) return;
    for (const [address, piece] of this.#fetched) if (overlap(piece.box, box)) this.#fetched.delete(address);
  }

  /** Start fetching what lies in a box of the plane, fine enough for `scale` pixels to a cell. */
  fetch({ box, scale: wanted }) {
    if (!this.#placed) return [];
    const { address, width, height, origin, scale } = this.#placed;
    const coarsest = Math.ceil(Math.log2(Math.max(width, height) / TILE));
    const level = Math.max(0, Math.min(coarsest, Math.floor(Math.log2(Math.min(...scale) / wanted) + 0.3)));
    const side = TILE * 2 ** level;
    const span = (axis, from, to, size) => {
      const pixel = (at) => origin[axis] + at * scale[axis];
      const edge = (index) => (Math.min(index * side, size) - origin[axis]) / scale[axis];
      const parts = [];
      let index = Math.max(0, Math.floor(pixel(from) / side));
      for (; index * side < Math.min(size, pixel(to)); index++)
        parts.push([index, edge(index), edge(index + 1)]);
      return parts;
    };
    return span(1, box.top, box.bottom, height).flatMap(([y, top, bottom]) =>
      span(0, box.left, box.right, width).map(([x, left, right]) =>
        this.#piece(`${address}/${level}/${x}/${y}`, { left, top, right, bottom }),
      ),
    );
  }

  #piece(address, box) {
    const bitmap = this.#fetched.get(address)?.bitmap ?? this.#download(address);
    this.#fetched.delete(address);
    this.#fetched.set(address, { box, bitmap });
    if (this.#fetched.size > KEPT) this.#fetched.delete(this.#fetched.keys().next().value);
    return bitmap.then((picture) => ({ box, picture }));
  }

  async #download(address) {
    try {
      return await createImageBitmap(await (await fetch(address)).blob());
    } catch {
      // It is asked for again when the connection is back.
      this.#fetched.delete(address);
      return null;
    }
  }
}

export function paintBackdrop(pen, tile, pieces) {
  // On whole pixels, or a seam would show between two pieces.
  const x = (at) => Math.round((at - tile.box.left) * tile.scale);
  const y = (at) => Math.round((at - tile.box.top) * tile.scale);
  pen.save();
  pen.resetTransform();
  pen.fillStyle = "#232b30";
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  for (const { box, picture } of pieces) {
    const [left, top] = [x(box.left), y(box.top)];
    if (picture) pen.drawImage(picture, left, top, x(box.right) - left, y(box.bottom) - top);
  }
  pen.restore();
}
