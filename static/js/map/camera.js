// Choosing what is in view. Panels float over the map, so only the part between them counts.

import { isMotionWelcome } from "./elements.js";
import { overlap } from "./grid.js";
import { CRS, cellSize, toLatLng, toPoint } from "./leaflet.js";

const COVERS = ".float, .dock, [data-covers-map]";
const DOCK = 190;

const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
const middle = (box) => [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
const size = (box) => [box.right - box.left, box.bottom - box.top];

/** The least shift along one axis that brings `from`–`to` within `least`–`most`, or centres it there. */
const shiftInto = (from, to, least, most) =>
  to - from > most - least
    ? (from + to - least - most) / 2
    : Math.min(0, from - least) + Math.max(0, to - most);

export class Camera {
  #map;
  // Something at the left edge to keep clear of as well.
  sidebar = null;

  constructor(map) {
    this.#map = map;
  }

  /** The uncovered part of the map, in its own pixels. */
  clearing() {
    const container = this.#map.getContainer();
    const whole = container.getBoundingClientRect();
    const left = this.sidebar ? this.sidebar.getBoundingClientRect().right - whole.left : 0;
    const clear = { left, top: 0, right: whole.width, bottom: whole.height };
    for (const cover of document.querySelectorAll(COVERS)) {
      const rect = cover.getBoundingClientRect();
      if (container.parentElement.contains(cover) || !rect.height || !overlap(rect, whole)) continue;
      const [above, below] = [rect.top - whole.top, whole.bottom - rect.bottom];
      if (above < below) clear.top = Math.max(clear.top, rect.bottom - whole.top);
      else clear.bottom = Math.min(clear.bottom, above);
    }
    return clear.bottom - clear.top > 80 ? clear : { ...clear, top: 0, bottom: whole.height };
  }

  /** The uncovered part of the plane. */
  inView() {
    const { left, top, right, bottom } = this.clearing();
    const at = (x, y) => toPoint(this.#map.containerPointToLatLng([x, y]));
    const [from, to] = [at(left, top), at(right, bottom)];
    return { left: from[0], top: from[1], right: to[0], bottom: to[1] };
  }

  /** The closest zoom at which a box of the plane is wholly in view. */
  zoomToFit(box) {
    const [room, wanted] = [size(this.clearing()), size(box)];
    return Math.floor(CRS.zoom(Math.min(room[0] / wanted[0], room[1] / wanted[1])));
  }

  /** Centre on a box, as far as that shows no more than it must of what lies outside `limits`. */
  frame(box, zoom, { limits, animate = false } = {}) {
    const clear = this.clearing();
    const { x: width, y: height } = this.#map.getSize();
    const centre = middle(box).map((wanted, axis) => {
      const half = size(clear)[axis] / 2 / cellSize(zoom);
      const extent = limits && size(limits)[axis];
      // Limits that fit are centred, and raised to leave room for a dock.
      const centred = axis === 0 ? extent / 2 : Math.min(half, extent / 2 + DOCK / 2 / cellSize(zoom));
      const kept = !limits ? wanted : extent < 2 * half ? centred : clamp(wanted, half, extent - half);
      return kept + ([width, height][axis] / 2 - middle(clear)[axis]) / cellSize(zoom);
    });
    this.#map.setView(toLatLng(centre), zoom, { animate: animate && isMotionWelcome() });
  }

  /** Pan no more than it takes to have a box in view. */
  reveal(box) {
    const view = this.inView();
    const shift = [
      shiftInto(box.left, box.right, view.left, view.right),
      shiftInto(box.top, box.bottom, view.top, view.bottom),
    ].map((cells) => Math.round(cells * cellSize(this.#map.getZoom())));
    if (shift.some(Boolean)) this.#map.panBy(shift, { animate: isMotionWelcome() });
  }

  /** Come back if the middle of the view has left these limits. */
  keepWithin(limits) {
    const [x, y] = middle(this.inView());
    const shift = [clamp(x, limits.left, limits.right) - x, clamp(y, limits.top, limits.bottom) - y];
    const pixels = shift.map((cells) => Math.round(cells * cellSize(this.#map.getZoom())));
    if (pixels.some((length) => Math.abs(length) > 2))
      this.#map.panBy(pixels, { animate: isMotionWelcome() });
  }
}
