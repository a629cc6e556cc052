// Fog hides nothing: the server has already left out what lies under it, for all but the GM.

import { paintContours } from "./contours.js";
import { outline } from "./pen.js";

const HATCHES_TO_A_CELL = 6;

/** `pen` must be a clear one of its own, because the hatching goes over whatever is on it. */
export function paintFog(pen, tile, seeThrough) {
  const isUnseen = (x, y) => tile.land.letter("seen", x, y) !== "1";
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
