// The map's parts on the board, which come by chunk: `chunk:x,y`, `lines:x,y` and `places:x,y`.

import { board } from "../../live.js";
import { sameCell } from "../grid.js";
import { CHUNK, chunksIn } from "../land.js";

function partsAmong(names, kind) {
  const corner = (name) => name.match(/\d+/g).map((index) => index * CHUNK);
  return [...names].filter((name) => name.startsWith(`${kind}:`)).map((name) => [corner(name), board[name]]);
}

/** Bring the ground up to date with these parts. True if any of them bears on the labels. */
export function showParts(ground, names) {
  const chunks = partsAmong(names, "chunk");
  if (chunks.length) ground.setChunks(chunks);
  ground.setLines(partsAmong(names, "lines"));
  return chunks.length > 0 || partsAmong(names, "places").length > 0;
}

export const partAt = (kind, cell) => board[`${kind}:${cell.map((at) => Math.floor(at / CHUNK))}`] ?? [];

export const placesAt = (cell) => partAt("places", cell).filter((place) => sameCell(place.cell, cell));

/** The places of the chunks that a box of the plane touches, with so many cells of margin. */
export const placesNear = (grid, box, margin) =>
  chunksIn(grid, box, margin).flatMap((corner) => partAt("places", corner));
