// Where cells lie on the plane, for the server's three grids. Neighbouring centres are one unit apart.

const HEX_PITCH = Math.sqrt(3) / 2;
const HEX_RADIUS = 1 / Math.sqrt(3);

const mix = (from, to, share) => from + (to - from) * share;

export const sameCell = (a, b) => Boolean(a && b) && a[0] === b[0] && a[1] === b[1];
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const midway = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];

/** Rows of cells `pitch` apart, every odd one shifted right by `shift`. */
function rows({ pitch, shift, radius, sides }) {
  const top = sides === 4 ? 0.5 : radius;
  const indent = (row) => 0.5 + (row & 1) * shift;
  const centre = ([x, y]) => [x + indent(y), y * pitch + top];
  const rowAbove = (y) => Math.floor((y - top) / pitch);

  const spokes = Array.from({ length: sides }, (_, corner) => {
    const angle = ((corner - 0.5) / sides) * 2 * Math.PI;
    return [Math.cos(angle) * radius, Math.sin(angle) * radius];
  });

  const alongRow = (x, row, valueAt) => {
    const left = Math.floor(x - indent(row));
    return mix(valueAt(left, row), valueAt(left + 1, row), x - indent(row) - left);
  };

  return {
    centre,
    cellAt(point) {
      const row = rowAbove(point[1]);
      const [upper, lower] = [row, row + 1].map((y) => [Math.round(point[0] - indent(y)) || 0, y]);
      return apart(point, centre(upper)) < apart(point, centre(lower)) ? upper : lower;
    },
    corners(cell) {
      const [x, y] = centre(cell);
      return spokes.map((spoke) => [x + spoke[0], y + spoke[1]]);
    },
    /** A value given for each cell, running smoothly from one centre to the next. */
    blend(x, y, valueAt) {
      const row = rowAbove(y);
      return mix(alongRow(x, row, valueAt), alongRow(x, row + 1, valueAt), (y - top) / pitch - row);
    },
    extent: (width, height) => [width + shift, (height - 1) * pitch + 2 * top],
  };
}

function columns(grid) {
  const flip = ([a, b]) => [b, a];
  return {
    centre: (cell) => flip(grid.centre(flip(cell))),
    cellAt: (point) => flip(grid.cellAt(flip(point))),
    corners: (cell) => grid.corners(flip(cell)).map(flip),
    blend: (x, y, valueAt) => grid.blend(y, x, (row, column) => valueAt(column, row)),
    extent: (width, height) => flip(grid.extent(height, width)),
  };
}

const hexRows = rows({ pitch: HEX_PITCH, shift: 0.5, radius: HEX_RADIUS, sides: 6 });

export const GRIDS = {
  square: rows({ pitch: 1, shift: 0, radius: Math.SQRT1_2, sides: 4 }),
  hex_rows: hexRows,
  hex_columns: columns(hexRows),
};

/** Each side of a cell, with the cell beyond it. */
export function sidesOf(grid, cell) {
  const [x, y] = grid.centre(cell);
  return grid.corners(cell).map((from, index, corners) => {
    const to = corners[(index + 1) % corners.length];
    return { from, to, beyond: grid.cellAt([from[0] + to[0] - x, from[1] + to[1] - y]) };
  });
}

/** The box around some points, grown by a margin. */
export function boxAround(points, margin = 0) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return {
    left: Math.min(...xs) - margin,
    top: Math.min(...ys) - margin,
    right: Math.max(...xs) + margin,
    bottom: Math.max(...ys) + margin,
  };
}

export const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** Every cell that touches a box of the plane, and `pad` more on each side, whether on the map or not. */
export function cellsIn(grid, box, pad = 0) {
  const [left, top] = grid.cellAt([box.left, box.top]);
  const [right, bottom] = grid.cellAt([box.right, box.bottom]);
  const more = pad + (grid === GRIDS.square ? 0 : 1);
  const cells = [];
  for (let y = top - more; y <= bottom + more; y++) {
    for (let x = left - more; x <= right + more; x++) cells.push([x, y]);
  }
  return cells;
}
