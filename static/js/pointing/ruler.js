// The distance between two cells, as the crow flies. Only the one who measures sees it.

import { speak } from "../chat/voice.js";
import { board } from "../live.js";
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

function reading(name, from, to) {
  const n = distance(name === "world" ? board.map.grid : "square", from, to);
  if (!n) return "";
  if (name === "world") return t("point_on_world", { n, food: n * board.party.food_per_cell });
  // F2: steps are the cells between two fighters.
  return t("point_on_field", { n, steps: n - 1 });
}

export function ruler(stage, name) {
  const layer = stage.plane.layer("map-ruler");
  let start = null;

  function measure(end) {
    if (!start) return "";
    const words = reading(name, start, end);
    draw(layer, labelledLine(stage.plane, [start, end], words));
    return words;
  }

  return {
    name: "ruler",
    outline: "M2 16L16 2l6 6L8 22zM6 12l2 2M9 9l3 3M12 6l2 2",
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
