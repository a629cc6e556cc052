// Glyphs are drawn once for each scale, in a few variants, and then stamped.

import { hash, seeded } from "./noise.js";

const VARIANTS = 10;
const SMALL = new Set(["pine", "oak", "tuft", "reed", "wave", "pebble", "flowers"]);

const sprites = new Map();
let spriteScale = 0;

function sprite(glyph, variant, scale) {
  if (scale !== spriteScale) sprites.clear();
  spriteScale = scale;
  const key = `${glyph.name}/${variant}`;
  if (!sprites.has(key)) {
    const half = Math.ceil(scale * (SMALL.has(glyph.name) ? 0.5 : 1));
    const pen = new OffscreenCanvas(half * 2, half * 2).getContext("2d", { willReadFrequently: true });
    pen.setTransform(scale, 0, 0, scale, half, half);
    pen.lineCap = "round";
    pen.lineJoin = "round";
    glyph(pen, seeded(variant * 31 + glyph.name.length));
    sprites.set(key, pen.canvas);
  }
  return sprites.get(key);
}

/** Stamp `[glyph, x, y]` from the back to the front, each on whole pixels. */
export function stamp(pen, { scale }, glyphs) {
  for (const [glyph, x, y] of glyphs.sort((a, b) => a[2] - b[2] || a[1] - b[1])) {
    const image = sprite(glyph, Math.floor(hash(x * 97, y * 97) * VARIANTS), scale);
    const corner = [x, y].map((at) => (Math.round(at * scale) - image.width / 2) / scale);
    pen.drawImage(image, ...corner, image.width / scale, image.width / scale);
  }
}
