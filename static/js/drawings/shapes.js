// How each kind of drawing looks, and which points a template covers. Lengths are in cells.

import { html, svg } from "../map/elements.js";
import { icon } from "../page.js";

export const TEMPLATES = ["circle", "cone", "line"];
const QUARTER_TURN = Math.PI / 2;

/** To the far side of the last cell, as an ability's area is. */
function measure([from, to]) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  return { from, radius: Math.hypot(dx, dy) + 0.5, angle: Math.atan2(dy, dx) };
}

function outline({ kind, points }) {
  if (kind === "pen") return `M${points.join(" ")}${points.length > 1 ? "" : "h0"}`;
  const { from, radius, angle } = measure(points);
  const toward = (turn, far, [x, y] = from) => [
    x + Math.cos(angle + turn) * far,
    y + Math.sin(angle + turn) * far,
  ];
  const arc = (to) => `A${radius} ${radius} 0 0 1 ${to}`;
  if (kind === "circle")
    return `M${toward(0, radius)}${arc(toward(Math.PI, radius))}${arc(toward(0, radius))}Z`;
  if (kind === "cone")
    return `M${from}L${toward(-QUARTER_TURN / 2, radius)}${arc(toward(QUARTER_TURN / 2, radius))}Z`;
  const corner = (far, side) => toward(side * QUARTER_TURN, 0.5, toward(0, far));
  return `M${[corner(0.5, -1), corner(radius, -1), corner(radius, 1), corner(0.5, 1)].join(" ")}Z`;
}

/** A cone and a line spare the cell that they start from. */
export function covers({ kind, points }, [x, y]) {
  const { from, radius, angle } = measure(points);
  const [dx, dy] = [x - from[0], y - from[1]];
  const [along, across] = [
    dx * Math.cos(angle) + dy * Math.sin(angle),
    Math.abs(dy * Math.cos(angle) - dx * Math.sin(angle)),
  ];
  const widest = { circle: radius, cone: along + 0.001, line: 0.5 }[kind];
  return Math.hypot(dx, dy) <= radius && across <= widest && (kind === "circle" || along > 0.1);
}

export function drawn(plane, drawing, key) {
  const { kind, points, ink, text, shared } = drawing;
  const marks = { class: `drawn ${kind} ink-${ink}${shared ? "" : " private"}`, "data-drawing": key };
  if (kind === "text") return plane.pinAt(points[0], html("b", marks, text));
  if (kind === "prop") return plane.pinAt(points[0], html("i", marks, icon(drawing.icon)));
  const d = outline(drawing);
  return plane.drawing(
    svg("g", marks, svg("path", { class: "casing", d }), svg("path", { class: "core", d })),
  );
}
