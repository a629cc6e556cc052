// The whole map at a pixel to a cell, for finding one's way about a large one.

import { toLatLng } from "../leaflet.js";
import { TERRAIN_COLOURS } from "../paint/colours.js";

// A map with no more cells along its sides than this fits the window.
const SMALL = 50;

const CHANNELS = Object.fromEntries(
  Object.entries(TERRAIN_COLOURS).map(([letter, colour]) => [
    letter,
    [...colour.match(/\w\w/g).map((hex) => Number.parseInt(hex, 16)), 255],
  ]),
);

export class Overview {
  #stage;
  #element;
  #canvas;

  constructor(stage, element) {
    this.#stage = stage;
    this.#element = element;
    this.#canvas = element.querySelector("canvas");
    this.#canvas.addEventListener("click", ({ offsetX, offsetY, target }) => {
      const { right, bottom } = stage.land.box;
      const point = [(offsetX / target.clientWidth) * right, (offsetY / target.clientHeight) * bottom];
      stage.map.panTo(toLatLng(point), { animate: false });
    });
  }

  draw() {
    const { land } = this.#stage;
    const { width, height } = land;
    this.#element.hidden = Math.max(width, height) <= SMALL;
    if (!this.#element.offsetWidth) return;
    const image = new ImageData(width, height);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        image.data.set(CHANNELS[land.letter("terrain", x, y)] ?? CHANNELS["."], 4 * (y * width + x));
      }
    }
    Object.assign(this.#canvas, { width, height }).getContext("2d").putImageData(image, 0, 0);
    this.mark();
  }

  /** Outline the part that is in view. */
  mark() {
    const { land, camera } = this.#stage;
    const view = camera.inView();
    const [x, y] = [100 / land.box.right, 100 / land.box.bottom];
    const sides = [view.top * y, 100 - view.right * x, 100 - view.bottom * y, view.left * x];
    this.#element.lastElementChild.style.inset = sides.map((share) => `${share}%`).join(" ");
  }
}
