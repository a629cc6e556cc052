// The painted ground: a Leaflet layer of tiles from the worker. A change repaints only the tiles it touches.

import { base } from "../page.js";
import { boxAround, overlap } from "./grid.js";
import { CHUNK, Land } from "./land.js";
import { cellSize, L, toPoint } from "./leaflet.js";
import { newPainter } from "./painter.js";
import { Underlay } from "./underlay.js";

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
  #worker = newPainter();
  #layer = new Tiles({ tileSize: TILE, minZoom: -Infinity, updateWhenIdle: false, updateWhenZooming: false });
  #underlay;
  #tiles = new Map();
  // What the worker has yet to be told: the order of each stale tile, and null for one that has left.
  #orders = new Map();
  #serial = 0;
  #map;
  #isPictured = false;
  #extras = {};
  land = null;
  scene = null;

  constructor(map) {
    this.#map = map;
    this.#underlay = new Underlay(map, this);
    this.#layer.createTile = (coords, done) => this.#createTile(coords, done);
    this.#layer.on("tileunload", ({ tile }) => {
      this.#tiles.delete(L.stamp(tile));
      this.#order(L.stamp(tile), null);
    });
    this.#worker.addEventListener("message", ({ data }) => this.#show(data));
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
    // Not at once: the camera is about to move, and tiles made for where it is now would be thrown away.
    queueMicrotask(() => this.#layer.addTo(this.#map));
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
    // Tiles are painted in turn, but their pictures can be on their way all at once.
    if (this.#isPictured) this.#worker.postMessage(["expect", order]);
    this.#tiles.set(L.stamp(canvas), { canvas, box, order, done });
    this.#order(L.stamp(canvas), order);
    return canvas;
  }

  #repaint(isStale) {
    for (const [id, tile] of this.#tiles) if (isStale(tile)) this.#order(id, tile.order);
  }

  #order(id, order) {
    // Not at once: the rest of this frame's changes must reach the worker first.
    if (!this.#orders.size) queueMicrotask(() => this.#send());
    this.#orders.set(id, order);
  }

  #send() {
    const view = { middle: toPoint(this.#map.getCenter()), cell: cellSize(this.#map.getZoom()) };
    this.#worker.postMessage(["orders", { serial: ++this.#serial, orders: [...this.#orders], view }]);
    if ([...this.#orders.values()].some(Boolean)) this.#setBusy(true);
    this.#orders.clear();
  }

  /** `finished` is the serial of the last orders, when the worker has none left. */
  #show({ pictures, finished }) {
    for (const [id, picture] of pictures) {
      const tile = this.#tiles.get(id);
      if (tile) {
        Object.assign(tile.canvas, { width: picture.width, height: picture.height });
        tile.canvas.getContext("bitmaprenderer").transferFromImageBitmap(picture);
        tile.done?.(null, tile.canvas);
        tile.done = null;
      }
      picture.close();
    }
    if (finished === this.#serial) this.#setBusy(false);
  }

  #setBusy(isBusy) {
    this.#map.getContainer().toggleAttribute("data-painting", isBusy);
    this.#underlay.setWanted(isBusy && [...this.#tiles.values()].some((tile) => tile.done));
  }
}
