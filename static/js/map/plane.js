// What lies on the ground: tokens, labels and lines. It is laid out in cells, so a zoom changes one CSS
// variable and moves nothing by script.

import { html, isMotionWelcome, svg } from "./elements.js";
import { cellSize, L } from "./leaflet.js";

// A pin is one cell across, so a percentage of its own size is a share of a cell.
const translation = ([x, y]) => `${(x - 0.5) * 100}% ${(y - 0.5) * 100}%`;

export class Plane {
  #root = html("div", { class: "map-plane leaflet-zoom-animated" });
  #ground;
  // In pixels.
  cellSize = cellSize(0);

  constructor(map, ground) {
    this.#ground = ground;
    map.getPane("markerPane").append(this.#root);
    const follow = (centre, zoom) => {
      const corner = map.getSize().divideBy(2).subtract(map.project(centre, zoom)).round();
      L.DomUtil.setTransform(
        this.#root,
        map.containerPointToLayerPoint(corner),
        cellSize(zoom) / this.cellSize,
      );
    };
    map.on("zoomanim", ({ center, zoom }) => follow(center, zoom));
    map.on("zoom", () => follow(map.getCenter(), map.getZoom()));
    map.on("zoomend viewreset", () => {
      this.cellSize = cellSize(map.getZoom());
      this.#root.style.setProperty("--cell", `${this.cellSize}px`);
      this.#root.classList.toggle("far", this.cellSize < 30);
      L.DomUtil.setTransform(this.#root, map.latLngToLayerPoint([0, 0]));
    });
  }

  get #grid() {
    return this.#ground.land.grid;
  }

  /** A group of pins and drawings, above those made before it. */
  layer(name) {
    return this.#root.appendChild(html("div", { class: `map-layer ${name}` }));
  }

  /** A box the size of a cell, on that cell. */
  pin(cell, ...children) {
    const pin = html("div", { class: "map-pin" }, ...children);
    this.move(pin, cell);
    return pin;
  }

  /** The same, on any point. */
  pinAt(point, ...children) {
    const pin = html("div", { class: "map-pin" }, ...children);
    this.hold(pin, point);
    return pin;
  }

  move(pin, cell) {
    pin.dataset.cell = cell;
    this.hold(pin, this.#grid.centre(cell));
  }

  /** Show a pin at any point, as under a finger. */
  hold(pin, point) {
    for (const walk of pin.getAnimations()) walk.finish();
    pin.style.translate = translation(point);
  }

  /** Take a pin through `{cell, at}` stops, timed in milliseconds from now, and leave it on the last. */
  async walk(pin, stops) {
    const { cell, at: duration } = stops.at(-1);
    this.move(pin, cell);
    if (!duration || !isMotionWelcome()) return;
    const frames = [{ ...stops[0], at: 0 }, ...stops].map((stop) => ({
      translate: translation(this.#grid.centre(stop.cell)),
      offset: stop.at / duration,
    }));
    await Promise.allSettled([pin.animate(frames, duration).finished]);
  }

  drawing(...shapes) {
    return svg("svg", { class: "map-drawing", viewBox: "0 0 1 1", "aria-hidden": "true" }, ...shapes);
  }

  line(cells, name) {
    return svg("polyline", { class: name, points: cells.map(this.#grid.centre).join(" ") });
  }

  area(cells, name) {
    return svg("path", {
      class: name,
      d: cells.map((cell) => `M${this.#grid.corners(cell).join(" ")}Z`).join(""),
    });
  }
}

/** The cell of a name that is under the pointer, and hangs over some other cell. */
export function cellOfLabel({ clientX, clientY }, selector) {
  const label = document.elementsFromPoint(clientX, clientY).find((part) => part.matches(selector));
  return label && cellOfPin(label);
}

export const cellOfPin = (element) => element.closest(".map-pin")?.dataset.cell?.split(",").map(Number);
