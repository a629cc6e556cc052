// The buttons that float at the map's left edge.

import { t } from "../page.js";
import { html, svg } from "./elements.js";

const PEN = "M3 17c3-9 6-11 7-8s-3 9 0 9s5-9 7-7s-1 6 4 5";
const OUTLINES = {
  zoom_in: "M12 5v14M5 12h14",
  zoom_out: "M5 12h14",
  recentre: "M12 2v4M12 18v4M2 12h4M18 12h4M12 6a6 6 0 1 0 0 12a6 6 0 0 0 0-12M12 12h.01",
  arrange: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  coordinates: "M9 4L7 20M17 4l-2 16M4 9h17M3 15h17",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  ping: "M12 22c-5-6-7-9-7-13a7 7 0 0 1 14 0c0 4-2 7-7 13M12 7a2 2 0 1 0 0 4a2 2 0 0 0 0-4",
  ruler: "M2 16L16 2l6 6L8 22zM6 12l2 2M9 9l3 3M12 6l2 2",
  suggest: "M4 20h11a3.5 3.5 0 0 0 0-7H8a3.5 3.5 0 0 1 0-7h12M17 3l3 3-3 3",
  draw: PEN,
  pen: PEN,
  text: "M5 7V4h14v3M12 4v16M9 20h6",
  prop: "M4 4h16v16H4zM4 4l16 16M20 4L4 20",
  circle: "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18M12 12h.01",
  cone: "M3 12L17 3a13 13 0 0 1 0 18z",
  line: "M2 9h20v6H2z",
  select: "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M12 9a3 3 0 1 0 0 6a3 3 0 0 0 0-6",
  share: "M3 12c5-8 13-8 18 0c-5 8-13 8-18 0M4 20L20 4",
  erase: "M8 20l-5-5L14 4l7 7l-9 9zM8 10l7 7M12 20h9",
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
