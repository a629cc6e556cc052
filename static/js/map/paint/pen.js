// Small strokes on a 2D context, which is called `pen` throughout. Lengths are in cells.

export const INK = "#3b2f22";
export const LIGHT = "#f8f0da";
export const SHADOW = "#2c301c38";
export const TURN = Math.PI * 2;

const pens = new Map();

/**
 * The pen for this `use`, on a cleared square with the point `corner` at its top left. A new canvas is slow to make.
 * It stays on the CPU, where thousands of small paths are cheaper than on a weak GPU.
 */
export function blankPen(use, pixels, scale, [left, top]) {
  if (!pens.has(use)) pens.set(use, new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true }));
  const pen = pens.get(use);
  Object.assign(pen.canvas, { width: pixels, height: pixels });
  pen.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
  pen.lineCap = "round";
  pen.lineJoin = "round";
  return pen;
}

/** Fill the present path, outline it, or both. */
export function ink(pen, fill, width = 0, stroke = INK) {
  if (fill) {
    pen.fillStyle = fill;
    pen.fill();
  }
  if (width) outline(pen, width, stroke);
}

export function outline(pen, width, stroke = INK) {
  pen.lineWidth = width;
  pen.strokeStyle = stroke;
  pen.stroke();
}

export function line(pen, ...points) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
}

export function shape(pen, ...points) {
  line(pen, ...points);
  pen.closePath();
}

export function box(pen, x, y, width, height) {
  pen.beginPath();
  pen.rect(x, y, width, height);
}

export function oval(pen, x, y, across, down = across) {
  pen.beginPath();
  pen.ellipse(x, y, across, down, 0, 0, TURN);
}

export const polar = (angle, radius) => [Math.cos(angle) * radius, Math.sin(angle) * radius];
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** A leafy edge. */
export function scallop(pen, random, [x, y], radius, lobes) {
  const notches = times(lobes, (lobe) => [((lobe + random() * 0.5) / lobes) * TURN, 0.88 + random() * 0.16]);
  const point = (angle, share) => [
    x + Math.cos(angle) * radius * share,
    y + Math.sin(angle) * radius * share,
  ];
  line(pen, point(...notches[0]));
  notches.forEach(([angle], lobe) => {
    const next = notches[(lobe + 1) % lobes];
    const between = (angle + next[0] + (lobe === lobes - 1 ? TURN : 0)) / 2;
    pen.quadraticCurveTo(...point(between, 1.08 + 2 / lobes), ...point(...next));
  });
}
