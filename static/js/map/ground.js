// The painted ground: a Leaflet layer of tiles from the worker. A change repaints only the tiles it touches.

import { base } from "../page.js";
import { apart, boxAround, overlap } from "./grid.js";
import { CHUNK, Land } from "./land.js";
import { cellSize, L, toPoint } from "./leaflet.js";
import { underlay } from "./underlay.js";

const TILE = 256;
// A cell's outlines and glyphs reach this far from its centre.
const REACH = 2.5;

const Tiles = L.GridLayer.extend({
  // Leaflet keeps old tiles under new ones only where a zoom doubles the scale. Ours stay until all are ready.
  _pruneTiles() {
    const isWaiting = Object.values(this._tiles).some((tile) => tile.current && !tile.loaded);
    if (!isWaiting) L.GridLayer.prototype._pruneTiles.call(this);
  },
});

export class Ground {
  #worker = new Worker(new URL("./paint/worker.js", import.meta.url), { type: "module" });
  #layer = new Tiles({ tileSize: TILE, minZoom: -Infinity, updateWhenIdle: false, updateWhenZooming: false });
  #underlay = underlay(this, TILE);
  #tiles = new Map();
  // The worker is given one tile at a time, so that those panned away meanwhile are never painted.
  #waiting = new Set();
  #painting = null;
  #map;
  #isPictured = false;
  #extras = {};
  land = null;
  scene = null;

  constructor(map) {
    this.#map = map;
    this.#layer.createTile = (coords, done) => this.#createTile(coords, done);
    this.#layer.on("tileunload", ({ tile }) => {
      this.#waiting.delete(this.#tiles.get(tile));
      this.#tiles.delete(tile);
    });
    this.#worker.addEventListener("message", ({ data }) => this.#show(data));
    this.#worker.addEventListener("error", () => this.#show(null));
  }

  get isBusy() {
    return this.#painting !== null;
  }

  /**
   * Start again with no cells. `scene` is `{kind, grid, width, height, fog, backdrop}`, where a backdrop has
   * the `address` of the route that serves its tiles.
   */
  setScene(scene) {
    const { address, picture } = scene.backdrop ?? {};
    const tiles = { address: `${base}/${address}/${picture}`, isBare: address === "map-pictures" };
    this.land = new Land(scene);
    this.scene = scene;
    this.#isPictured = Boolean(picture);
    this.#worker.postMessage(["scene", { ...scene, backdrop: picture && { ...scene.backdrop, ...tiles } }]);
    this.#underlay.addTo(this.#map);
    this.#layer.addTo(this.#map);
    this.#repaint(() => true);
  }

  /** What is painted besides the scene: `numbers`, and in the editor a `tint` or `withoutFog`. */
  setExtras(extras) {
    this.#extras = { ...this.#extras, ...extras };
    this.#worker.postMessage(["extras", this.#extras]);
    this.#repaint(() => true);
  }

  /** The connection is back, so any part of the picture that failed to load now can. */
  retry() {
    if (this.#isPictured) this.#repaint(() => true);
  }

  /** `chunks` are `[corner, chunk]` pairs. A chunk that is missing is forgotten. */
  setChunks(chunks) {
    this.#worker.postMessage(["chunks", chunks]);
    const { land } = this;
    for (const [corner, chunk] of chunks) {
      const cells = land.setChunk(corner, chunk);
      if (!cells.length) continue;
      const changed = boxAround(cells.map(land.grid.centre), REACH);
      // A tile beyond the map shows its edge carried on.
      if (changed.left < 0) changed.left = -Infinity;
      if (changed.top < 0) changed.top = -Infinity;
      if (changed.right > land.box.right) changed.right = Infinity;
      if (changed.bottom > land.box.bottom) changed.bottom = Infinity;
      if (this.#isPictured) this.#worker.postMessage(["changed", changed]);
      this.#repaint((tile) => overlap(tile.box, changed));
    }
  }

  /** `chunks` are `[corner, pieces]` pairs, of the roads and rivers in each. */
  setLines(chunks) {
    if (chunks.length) this.#worker.postMessage(["lines", chunks]);
    for (const [corner] of chunks) {
      const changed = boxAround([corner, corner.map((at) => at + CHUNK)].map(this.land.grid.centre), REACH);
      this.#repaint((tile) => overlap(tile.box, changed));
    }
  }

  #createTile({ x, y, z }, done) {
    const canvas = document.createElement("canvas");
    const cell = cellSize(z);
    const side = TILE / cell;
    const box = { left: x * side, top: y * side, right: (x + 1) * side, bottom: (y + 1) * side };
    const pixels = Math.round(TILE * Math.min(2, devicePixelRatio));
    const order = { box, cell, pixels, scale: Math.round((pixels / side) * 1e6) / 1e6 };
    const tile = { canvas, box, order, done };
    // Tiles are painted in turn, but their pictures can be on their way all at once.
    if (this.#isPictured) this.#worker.postMessage(["expect", order]);
    this.#tiles.set(canvas, tile);
    this.#queue(tile);
    return canvas;
  }

  #repaint(isStale) {
    for (const tile of this.#tiles.values()) if (isStale(tile)) this.#queue(tile);
  }

  #queue(tile) {
    this.#waiting.add(tile);
    // Not at once: the rest of this frame's changes must reach the worker first.
    queueMicrotask(() => this.#paintNext());
  }

  /** The waiting tile nearest to the middle of the view. Those of a zoom that was left come last. */
  #mostWanted() {
    const [middle, cell] = [toPoint(this.#map.getCenter()), cellSize(this.#map.getZoom())];
    const remoteness = ({ box, order }) =>
      apart(middle, [(box.left + box.right) / 2, (box.top + box.bottom) / 2]) +
      (order.cell === cell ? 0 : 1e6);
    return [...this.#waiting].reduce((a, b) => (a && remoteness(a) <= remoteness(b) ? a : b), null);
  }

  #paintNext() {
    if (this.#painting) return;
    this.#painting = this.#mostWanted();
    this.#map.getContainer().toggleAttribute("data-painting", Boolean(this.#painting));
    if (!this.#painting) return;
    this.#waiting.delete(this.#painting);
    this.#worker.postMessage(["paint", this.#painting.order]);
  }

  #show(picture) {
    const tile = this.#painting;
    this.#painting = null;
    if (picture && this.#tiles.has(tile.canvas)) {
      Object.assign(tile.canvas, { width: picture.width, height: picture.height });
      tile.canvas.getContext("bitmaprenderer").transferFromImageBitmap(picture);
      tile.done?.(null, tile.canvas);
      tile.done = null;
    }
    picture?.close();
    this.#paintNext();
  }
}
