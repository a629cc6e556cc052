// Paints tiles off the main thread. Terrain and fog share a tile, so that neither shows before the other.

import { cellsIn } from "../grid.js";
import { Land } from "../land.js";
import { Backdrop, paintBackdrop } from "./backdrop.js";
import { paintField } from "./field.js";
import { isSeen, paintFog } from "./fog.js";
import { paintNumbers } from "./numbers.js";
import { paintEdge } from "./paper.js";
import { Ways } from "./ways.js";
import { paintWorld } from "./world.js";

const backdrop = new Backdrop();
let extras = {};
let scene;
let land;
let ways;

/** Draws in cells. It stays on the CPU, where thousands of small paths are cheaper than on a weak GPU. */
function newPen({ box, scale, pixels }) {
  const pen = new OffscreenCanvas(pixels, pixels).getContext("2d", { willReadFrequently: true });
  pen.setTransform(scale, 0, 0, scale, -box.left * scale, -box.top * scale);
  pen.lineCap = "round";
  pen.lineJoin = "round";
  return pen;
}

function paint({ box, cell, scale, pixels }, pieces, tints) {
  const cells = (pad) => cellsIn(land.grid, box, pad);
  const [detail, pictured] = [cell < 24 ? 3 : 7, Boolean(scene.backdrop)];
  const tile = { land, grid: land.grid, box, cell, scale, pixels, cells, detail, pictured };
  const pen = newPen(tile);
  if (scene.fog !== "thick" || cells(2).some((at) => isSeen(land, ...at))) {
    if (pictured) paintBackdrop(pen, tile, pieces);
    (scene.kind === "field" ? paintField : paintWorld)(pen, tile, ways);
  }
  tints?.paintTints(pen, tile, extras.tint);
  // The editor needs to see a picture beyond the grid that is being fitted to it.
  paintEdge(pen, tile, scene.kind === "world" && scene.fog === "thin" && !(pictured && extras.withoutFog));
  if (scene.fog && !extras.withoutFog) {
    const fog = newPen(tile);
    paintFog(fog, tile, scene.fog === "thin");
    pen.resetTransform();
    pen.drawImage(fog.canvas, 0, 0);
  }
  if (extras.numbers) paintNumbers(pen, tile, scene.fog === "thick");
  return pen.canvas.transferToImageBitmap();
}

const handlers = {
  scene(next) {
    scene = next;
    land = new Land(scene);
    ways = new Ways(land.grid);
    backdrop.place(scene.backdrop);
  },

  chunks(chunks) {
    for (const [corner, chunk] of chunks) land.setChunk(corner, chunk);
  },

  lines(chunks) {
    for (const [corner, pieces] of chunks) ways.setChunk(corner, pieces);
  },

  extras(next) {
    extras = next;
  },

  changed: (box) => backdrop.forget(box),
  expect: (tile) => backdrop.fetch(tile),

  /** `box` is the tile's part of the plane. A cell is `cell` CSS pixels across, and `scale` real ones. */
  async paint(tile) {
    const tints = extras.tint && (await import("../editor/tints.js"));
    const picture = paint(tile, await Promise.all(backdrop.fetch(tile)), tints);
    postMessage(picture, [picture]);
  },
};

addEventListener("message", ({ data: [kind, payload] }) => {
  // The page waits for each tile, and only an error event tells it that none is coming.
  Promise.resolve(handlers[kind](payload)).catch(reportError);
});
