// Paints tiles off the main thread. Terrain and fog share a tile, so that neither shows before the other.

import { cellsIn } from "../grid.js";
import { Land } from "../land.js";
import { paintField } from "./field.js";
import { paintFog } from "./fog.js";
import { paintEdge } from "./paper.js";
import { Ways } from "./ways.js";
import { paintWorld } from "./world.js";

let scene;
let land;
let ways;

/** Draws in cells. It stays on the CPU, where thousands of small paths are cheaper than on a weak GPU. */
function newPen({ box, scale }, pixels) {
  const pen = new OffscreenCanvas(pixels, pixels).getContext("2d", { willReadFrequently: true });
  pen.setTransform(scale, 0, 0, scale, -box.left * scale, -box.top * scale);
  pen.lineCap = "round";
  pen.lineJoin = "round";
  return pen;
}

const handlers = {
  scene(next) {
    scene = next;
    land = new Land(scene);
    ways = new Ways(land.grid, []);
  },

  chunks(chunks) {
    for (const [corner, chunk] of chunks) land.setChunk(corner, chunk);
  },

  lines(lines) {
    ways = new Ways(land.grid, lines);
  },

  /** `box` is the tile's part of the plane, and `cell` a cell's size in CSS pixels. */
  paint({ box, cell, pixels }) {
    const scale = Math.round((pixels / (box.right - box.left)) * 1e6) / 1e6;
    const cells = (pad) => cellsIn(land.grid, box, pad);
    const tile = { land, grid: land.grid, box, cell, scale, cells, detail: cell < 24 ? 3 : 7 };
    const pen = newPen(tile, pixels);
    (scene.kind === "field" ? paintField : paintWorld)(pen, tile, ways);
    paintEdge(pen, tile);
    if (scene.fog) {
      const fog = newPen(tile, pixels);
      paintFog(fog, tile, scene.fog === "thin");
      pen.resetTransform();
      pen.drawImage(fog.canvas, 0, 0);
    }
    const picture = pen.canvas.transferToImageBitmap();
    postMessage(picture, [picture]);
  },
};

addEventListener("message", ({ data: [kind, payload] }) => handlers[kind](payload));
