// The tiles that the page waits for, painted from the middle of the view outward and sent in batches.

import { apart } from "../grid.js";

// Each batch costs the page a frame, which on a slow device is worth several tiles.
const BATCH_MS = 150;

/** Let the messages in that have come meanwhile. A timer would add its four milliseconds. */
const breathe = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });

export class Queue {
  #paint;
  #waiting = new Map();
  #pictures = [];
  #timer = null;
  #view;
  #serial;
  #isRunning = false;

  constructor(paint) {
    this.#paint = paint;
  }

  /** `orders` are `[id, order]` pairs, with no order for a tile that is no longer wanted. */
  change({ serial, orders, view }) {
    for (const [id, order] of orders) {
      if (order) this.#waiting.set(id, order);
      else this.#waiting.delete(id);
    }
    this.#serial = serial;
    this.#view = view;
    if (!this.#isRunning) this.#run();
  }

  async #run() {
    this.#isRunning = true;
    while (this.#waiting.size) {
      const [id, order] = this.#mostWanted();
      this.#waiting.delete(id);
      await this.#paint(order).then((picture) => this.#pictures.push([id, picture]), reportError);
      this.#timer ??= setTimeout(() => this.#send(null), BATCH_MS);
      await breathe();
    }
    this.#isRunning = false;
    this.#send(this.#serial);
  }

  #send(finished) {
    clearTimeout(this.#timer);
    this.#timer = null;
    const pictures = this.#pictures.splice(0);
    postMessage({ pictures, finished }, { transfer: pictures.map(([, picture]) => picture) });
  }

  /** The nearest to the middle of the view. Those of a zoom that was left come last. */
  #mostWanted() {
    const remoteness = ([, { box, cell }]) =>
      apart(this.#view.middle, [(box.left + box.right) / 2, (box.top + box.bottom) / 2]) +
      (cell === this.#view.cell ? 0 : 1e6);
    return [...this.#waiting].reduce((a, b) => (remoteness(a) <= remoteness(b) ? a : b));
  }
}
