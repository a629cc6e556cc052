// What the pointing tools draw.

import { callout, keepInView } from "../map/callout.js";
import { html } from "../map/elements.js";

/** A line through some cells, with words at its end. */
export function labelledLine(plane, cells, words) {
  return [
    plane.drawing(plane.line(cells, "pointing-line"), plane.line(cells, "pointing-line core")),
    plane.pin(
      cells.at(-1),
      html("span", { class: "pointing-end" }),
      words && callout("above", "pointing", words),
    ),
  ];
}

export function draw(layer, marks) {
  layer.replaceChildren(...marks);
  keepInView(layer);
}
