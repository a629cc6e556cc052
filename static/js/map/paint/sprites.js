// Glyphs are drawn once for each scale, in a few variants, and then stamped.

import { overlap } from "../grid.js";
import { hash, seeded } from "./noise.js";
import { blankPen } from "./pen.js";

const VARIANTS = 10;
const SMALL = new Set(["pine", "oak", "tuft", "reed", "wave", "pebble", "flowers"]);

const sprites = new Map();
let spriteScale = 0;

/** In pixels, from its middle to its edge. */
const reach = (glyph, scale) => Math.ceil(scale * (SMALL.has(glyph.name) ? 0.5 : 1));

function sprite(glyph, variant, scale) {
  if (scale !== spriteScale) sprites.clear();
  spriteScale = scale;
  const key = `${glyph.name}/${variant}`;
  if (!sprites.has(key)) {
    const half = reach(glyph, scale);
    const pen = blankPen("sprite", half * 2, scale, [-half / scale, -half / scale]);
    glyph(pen, seeded(variant * 31 + glyph.name.length));
    sprites.set(key, pen.canvas.transferToImageBitmap());
  }
  return sprites.get(key);
}

/** Stamp `[glyph, x, y]` from the back to the front, each on whole pixels. */
export function stamp(pen, { box, scale }, glyphs) {
  for (const [glyph, x, y] of glyphs.sort((a, b) => a[2] - b[2] || a[1] - b[1])) {
    const half = reach(glyph, scale);
    const left = (Math.round(x * scale) - half) / scale;
    const top = (Math.round(y * scale) - half) / scale;
    const side = (half * 2) / scale;
    if (!overlap(box, { left, top, right: left + side, bottom: top + side })) continue;
    pen.drawImage(sprite(glyph, Math.floor(hash(x * 97, y * 97) * VARIANTS), scale), left, top, side, side);
  }
}
