// Walls, windows and doors as lines on the plane. The table and the editor draw them alike.

import { svg } from "../elements.js";

export const pathOf = (segments) => segments.map(([x1, y1, x2, y2]) => `M${x1} ${y1} ${x2} ${y2}`).join("");

export const middleOf = ([x1, y1, x2, y2]) => [(x1 + x2) / 2, (y1 + y2) / 2];

/** Each kind is an SVG path, drawn as a dark casing with a lighter core. */
export function wallLines(paths) {
  return ["casing", "core"].flatMap((part) =>
    Object.entries(paths).map(([kind, d]) => svg("path", { class: `${kind} ${part}`, d })),
  );
}

export const lookOfDoor = (door) => (door.secret ? "secret" : door.see_through ? "bars" : "door");

/** The cells for which `isIn(x, y)`, as one path of rectangles. */
export function cellsPath({ width, height }, isIn) {
  let path = "";
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const from = x;
      while (x < width && isIn(x, y)) x++;
      if (x > from) path += `M${from} ${y}H${x}v1H${from}Z`;
    }
  }
  return path;
}
