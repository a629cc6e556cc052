// Paints tiles off the main thread. Terrain and fog share a tile, so that neither shows before the other.

import { cellsIn } from "../grid.js";
import { isSeen, Land } from "../land.js";
import { Backdrop, paintBackdrop } from "./backdrop.js";
import { paintField } from "./field.js";
import { paintFog } from "./fog.js";
import { paintNumbers } from "./numbers.js";
import { paintEdge } from "./paper.js";
import { blankPen } from "./pen.js";
import { Queue } from "./queue.js";
import { Ways } from "./ways.js";
import { paintWorld } from "./world.js";

const backdrop = new Backdrop();
let extras = {};
let scene;
let land;
let ways;

const newPen = (use, { box, scale, pixels }) => blankPen(use, pixels, scale, [box.left, box.top]);

function paintGround(pen, tile, pieces, tints) {
  if (tile.pictured) paintBackdrop(pen, tile, pieces);
  (scene.kind === "field" ? paintField : paintWorld)(pen, tile, ways);
  tints?.paintTints(pen, tile, extras.tint);
  // The editor needs to see a picture beyond the grid that is being fitted to it.
  paintEdge(
    pen,
    tile,
    scene.kind === "world" && scene.fog === "thin" && !(tile.pictured && extras.withoutFog),
  );
}

function paint({ box, cell, scale, pixels }, pieces, tints) {
  const padded = [];
  const cells = (pad) => (padded[pad] ??= cellsIn(land.grid, box, pad));
  const [detail, pictured] = [cell < 24 ? 3 : 7, Boolean(scene.backdrop)];
  const tile = { land, grid: land.grid, box, cell, scale, pixels, cells, detail, pictured };
  const pen = newPen("tile", tile);
  const seen = cells(2).map((at) => isSeen(land, at[0], at[1]));
  if (scene.fog === "thick" && !seen.includes(true)) {
    paintFog(pen, tile, false);
  } else {
    paintGround(pen, tile, pieces, tints);
    if (scene.fog && !extras.withoutFog && seen.includes(false)) {
      const fog = newPen("fog", tile);
      paintFog(fog, tile, scene.fog === "thin");
      pen.resetTransform();
      pen.drawImage(fog.canvas, 0, 0);
    }
  }
  if (extras.numbers) paintNumbers(pen, tile, scene.fog === "thick");
  return pen.canvas.transferToImageBitmap();
}

/** `box` is the tile's part of the plane. A cell is `cell` CSS pixels across, and `scale` real ones. */
const queue = new Queue(async (tile) => {
  const tints = extras.tint && (await import("../editor/tints.js"));
  return paint(tile, await Promise.all(backdrop.fetch(tile)), tints);
});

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
  orders: (orders) => queue.change(orders),
};

addEventListener("message", ({ data: [kind, payload] }) => handlers[kind](payload));
