// The buttons that float at the map's left edge.

import { t } from "../page.js";
import { html, svg } from "./elements.js";

const OUTLINES = {
  zoom_in: "M12 5v14M5 12h14",
  zoom_out: "M5 12h14",
  recentre: "M12 2v4M12 18v4M2 12h4M18 12h4M12 6a6 6 0 1 0 0 12a6 6 0 0 0 0-12M12 12h.01",
  arrange: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  coordinates: "M9 4L7 20M17 4l-2 16M4 9h17M3 15h17",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  eye: "M2 12c5-9 15-9 20 0c-5 9-15 9-20 0M12 9a3 3 0 1 0 0 6a3 3 0 0 0 0-6",
};

export const outlineIcon = (name) =>
  svg(
    "svg",
    { class: "map-outline", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: OUTLINES[name] }),
  );

export function tool(name, act) {
  const label = t(`map_${name}`);
  const button = html("button", { type: "button", "aria-label": label, title: label }, outlineIcon(name));
  button.addEventListener("click", act);
  return button;
}
