import { t } from "../../page.js";
import { svg } from "../elements.js";

function point(angle, length) {
  const half = (side, name) => svg("path", { class: name, d: `M0 0L${side * 6} -6L0 ${-length}Z` });
  return svg("g", { transform: `rotate(${angle})` }, half(-1, "light"), half(1, "dark"));
}

export function compass() {
  return svg(
    "svg",
    { class: "map-compass", viewBox: "-50 -64 100 114", "aria-hidden": "true" },
    svg("circle", { class: "face", r: 33 }),
    svg("circle", { class: "ticks", r: 29, pathLength: 96 }),
    ...[45, 135, 225, 315].map((angle) => point(angle, 28)),
    ...[0, 90, 180, 270].map((angle) => point(angle, 45)),
    svg("text", { y: -49 }, t("map_north")),
  );
}
