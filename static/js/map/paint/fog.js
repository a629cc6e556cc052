// Fog hides nothing: the server has already left out what lies under it, for all but the GM.

import { isSeen } from "../land.js";
import { paintContours } from "./contours.js";
import { box, outline } from "./pen.js";

const HATCHES_TO_A_CELL = 6;

/** `pen` must be a clear one of its own, because the hatching goes over whatever is on it. */
export function paintFog(pen, tile, seeThrough) {
  const { land } = tile;
  // The GM's fog is cut off at the edge of the map. For others it covers all that lies beyond.
  const isUnseen = (x, y) => (seeThrough ? land.letter("seen", x, y) !== "1" : !isSeen(land, x, y));
  if (seeThrough) {
    box(pen, 0, 0, land.box.right, land.box.bottom);
    pen.clip();
  }
  const body = [0.5, seeThrough ? "#1b305070" : "#232b30"];
  paintContours(pen, tile, isUnseen, 0.25, [0.22, "#1b305018"], [0.36, "#1b305020"], body);

  const { left, top, right, bottom } = tile.box;
  const hatches = tile.cell < 24 ? HATCHES_TO_A_CELL / 2 : HATCHES_TO_A_CELL;
  pen.beginPath();
  for (let hatch = Math.floor((left + top) * hatches); hatch <= (right + bottom) * hatches; hatch++) {
    pen.moveTo(hatch / hatches - top + 1, top - 1);
    pen.lineTo(hatch / hatches - bottom - 1, bottom + 1);
  }
  pen.globalCompositeOperation = "source-atop";
  outline(pen, 0.8 / tile.cell, seeThrough ? "#0c121680" : "#2d373d");
}
