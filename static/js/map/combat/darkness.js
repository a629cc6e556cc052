// The dark of a dark map. The server says how bright each cell is, and stretching a small picture softens it.

import { html } from "../elements.js";

// As red, green, blue and how much of it covers the map.
const NIGHT = [8, 11, 24, 0.8];
// In sight: felt or seen without light, and then from the light's edge to its heart.
const BY_BRIGHTNESS = [
  [22, 30, 52, 0.55],
  [46, 26, 14, 0.5],
  [150, 80, 18, 0.27],
  [255, 176, 64, 0.17],
];
// The GM must still make out the whole map.
const THINNED = 0.62;
// Cells of night around the map, and the pixels to a cell once it has been smoothed.
const MARGIN = 1;
const FINENESS = 4;

function cellByCell({ width, height }, { cells, light }, strength) {
  const image = new ImageData(width + 2 * MARGIN, height + 2 * MARGIN);
  for (let y = -MARGIN, at = 0; y < height + MARGIN; y++) {
    for (let x = -MARGIN; x < width + MARGIN; x++, at += 4) {
      const isSeen = cells[y]?.[x] === "1";
      const [red, green, blue, cover] = isSeen ? BY_BRIGHTNESS[light.rows[y - light.top][x]] : NIGHT;
      image.data.set([red, green, blue, 255 * cover * strength], at);
    }
  }
  const canvas = html("canvas", { width: image.width, height: image.height });
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

export function darkness(field, sight, isGm) {
  const strength = isGm ? THINNED : 1;
  const coarse = cellByCell(field, sight, strength);
  const canvas = html("canvas", { width: coarse.width * FINENESS, height: coarse.height * FINENESS });
  canvas.getContext("2d").drawImage(coarse, 0, 0, canvas.width, canvas.height);
  canvas.className = "map-darkness";
  const night = `rgb(${NIGHT.slice(0, 3).join(" ")} / ${NIGHT[3] * strength})`;
  const sizes = { "--columns": coarse.width, "--rows": coarse.height, "--margin": MARGIN, "--night": night };
  for (const [name, value] of Object.entries(sizes)) canvas.style.setProperty(name, value);
  return canvas;
}
