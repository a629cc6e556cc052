// Each cell's coordinates, to say aloud. They go over the fog, and thin out as the cells get small.

import { isSeen } from "../land.js";

export function paintNumbers(pen, tile, isFogThick) {
  const every = tile.cell >= 40 ? 1 : tile.cell >= 22 ? 2 : 5;
  const pixel = tile.scale / tile.cell;
  pen.resetTransform();
  pen.font = `600 ${10 * pixel}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.lineWidth = 3 * pixel;
  for (const cell of tile.cells(2)) {
    if (!tile.land.holds(cell) || cell.some((at) => at % every)) continue;
    const [x, y] = tile.grid.centre(cell);
    const at = [(x - tile.box.left) * tile.scale, (y - (every > 1 ? 0 : 0.3) - tile.box.top) * tile.scale];
    const isDark = isFogThick && !isSeen(tile.land, ...cell);
    [pen.fillStyle, pen.strokeStyle] = isDark ? ["#aeb6b5", "#232b30"] : ["#33291e", "#faf4e3d0"];
    pen.strokeText(cell.join(","), ...at);
    pen.fillText(cell.join(","), ...at);
  }
}
