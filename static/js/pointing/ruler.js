// The distance between two cells, as the crow flies. Only the one who measures sees it.

import { speak } from "../chat/voice.js";
import { board } from "../live.js";
import { sameCell } from "../map/grid.js";
import { UNKNOWN } from "../map/land.js";
import { partAt } from "../map/world/atlas.js";
import { t } from "../page.js";
import { draw, labelledLine } from "./marks.js";

const AXIAL = {
  hex_rows: ([x, y]) => [x - (y >> 1), y],
  hex_columns: ([x, y]) => [x, y - (x >> 1)],
};

/** T1: a diagonal is one cell. */
function distance(grid, from, to) {
  const [a, b] = [from, to].map(AXIAL[grid] ?? ((cell) => cell));
  const [across, down] = [a[0] - b[0], a[1] - b[1]];
  return Math.max(Math.abs(across), Math.abs(down), AXIAL[grid] ? Math.abs(across + down) : 0);
}

/** The `n` cells that the line enters. It is nudged, so that one along a border keeps to one side. */
function entered(grid, from, to, n) {
  const [a, b] = [from, to].map(grid.centre);
  const along = (step) => a.map((at, axis) => at + ((b[axis] - at) * step) / n + 1e-6);
  return Array.from({ length: n }, (_, step) => grid.cellAt(along(step + 1)));
}

const hasRoad = (cell) =>
  partAt("lines", cell).some(({ kind, cells }) => kind === "road" && cells.some((it) => sameCell(it, cell)));

/** T19: by the land that this seat knows of. Fog counts as usual ground. */
function foodReading(land, cells) {
  const { food_per_cell: usual, food_by_ground: byGround } = board.party;
  const grounds = cells.map((cell) =>
    "road" in byGround && hasRoad(cell) ? "road" : land.letter("terrain", ...cell),
  );
  const food = grounds.reduce((sum, ground) => sum + (byGround[ground] ?? usual), 0);
  const isGuess = grounds.includes(UNKNOWN) && Object.keys(byGround).length > 0;
  return isGuess
    ? t("point_into_fog", { n: cells.length, food })
    : t("point_on_world", { n: cells.length, food });
}

function reading(land, name, from, to) {
  const n = distance(name === "world" ? board.map.grid : "square", from, to);
  if (!n) return "";
  if (name === "world") return foodReading(land, entered(land.grid, from, to, n));
  // F2: steps are the cells between two fighters.
  return t("point_on_field", { n, steps: n - 1 });
}

export function ruler(stage, name) {
  const layer = stage.plane.layer("map-ruler");
  let start = null;

  function measure(end) {
    if (!start) return "";
    const words = reading(stage.land, name, start, end);
    draw(layer, labelledLine(stage.plane, [start, end], words));
    return words;
  }

  return {
    name: "ruler",
    hotkey: "KeyL",
    hover: measure,
    choose(cell) {
      const isEnd = Boolean(start);
      start ??= cell;
      const words = measure(cell);
      if (words) speak(words);
      if (isEnd) start = null;
      return false;
    },
    putDown() {
      start = null;
      layer.replaceChildren();
    },
  };
}
