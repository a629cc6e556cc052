// Laying a grid over a picture. A backdrop's `origin` and `scale` are in the picture's pixels.

import { GRIDS } from "../grid.js";

const LARGEST_SIDE = 500;

const tidy = (number) => Math.round(number * 1000) / 1000;
const side = (cells) => Math.max(1, Math.min(LARGEST_SIDE, cells));

/** How many cells have their centres on the picture, as `{width, height}`. */
function cover(grid, backdrop) {
  const [first, third] = [0, 2].map((at) => GRIDS[grid].centre([at, at]));
  const [width, height] = [backdrop.width, backdrop.height].map((pixels, axis) => {
    const room = (pixels - backdrop.origin[axis]) / backdrop.scale[axis] - first[axis];
    return side(Math.floor(room / ((third[axis] - first[axis]) / 2)) + 1);
  });
  return { width, height };
}

/** So many columns and rows from edge to edge. With no rows, as many as keep the cells regular. */
export function byCount(picture, grid, columns, rows) {
  const scaleOf = (axis, pixels) => Math.max(1, tidy(pixels / GRIDS[grid].extent(columns, rows ?? 1)[axis]));
  const across = scaleOf(0, picture.width);
  const backdrop = {
    ...picture,
    origin: [0, 0],
    scale: [across, rows ? scaleOf(1, picture.height) : across],
  };
  return { grid, width: columns, height: rows ?? cover(grid, backdrop).height, backdrop };
}

/** Cells of this size, one of them centred on a pixel, and as many as cover the picture. */
export function around(picture, grid, pixel, size) {
  const { centre, cellAt } = GRIDS[grid];
  const scale = size.map((pixels) => Math.max(1, tidy(pixels)));
  const nearest = centre(cellAt(pixel.map((at, axis) => at / scale[axis])));
  const backdrop = {
    ...picture,
    scale,
    origin: pixel.map((at, axis) => tidy(at - nearest[axis] * scale[axis])),
  };
  return { grid, ...cover(grid, backdrop), backdrop };
}

/** The size of cells that puts a centre on each of these pixels: any one, its neighbour, then others. */
export function measured(grid, [anchor, ...others]) {
  const { centre, cellAt } = GRIDS[grid];
  const home = centre([0, 0]);
  const shifts = others.map((pixel) => pixel.map((at, axis) => at - anchor[axis]));
  let scale = [Math.hypot(...shifts[0]), Math.hypot(...shifts[0])];
  // For each axis, the measure taken over the most cells, which is the most exact.
  const best = [null, null];
  for (const shift of shifts.slice(1)) {
    const nearest = centre(cellAt(shift.map((pixels, axis) => home[axis] + pixels / scale[axis])));
    shift.forEach((pixels, axis) => {
      const cells = nearest[axis] - home[axis];
      if (Math.abs(cells) >= (best[axis]?.cells ?? 1.7))
        best[axis] = { cells: Math.abs(cells), size: pixels / cells };
    });
    scale = scale.map((size, axis) => (best[axis] ?? best[1 - axis])?.size ?? size);
  }
  return scale;
}

/** Another picture in the place of the present one, over the same cells. */
export function swapped(backdrop, picture) {
  const growth = [picture.width / backdrop.width, picture.height / backdrop.height];
  const grown = (pair) => pair.map((pixels, axis) => tidy(pixels * growth[axis]));
  return {
    ...picture,
    origin: grown(backdrop.origin),
    scale: grown(backdrop.scale).map((size) => Math.max(1, size)),
  };
}
