// A label on each side of a border, with the cells between encounter rolls there (T10).

import { board } from "../../live.js";
import { t } from "../../page.js";
import { html } from "../elements.js";
import { cellsIn, overlap } from "../grid.js";
import { cellSize } from "../leaflet.js";
import { placesNear } from "./atlas.js";

// Half of a long label, in pixels.
const HALF_WIDTH = 125;

export class RegionLabels {
  #stage;
  #layer;

  constructor(stage, layer) {
    this.#stage = stage;
    this.#layer = layer;
  }

  update() {
    const { plane, land } = this.#stage;
    const unlabelled = new Map(board.regions.map((region) => [region.mark, region]));
    const pins = [];
    for (const cells of this.#crossings()) {
      cells.forEach((cell, side) => {
        const region = unlabelled.get(land.letter("regions", ...cell));
        if (!region) return;
        unlabelled.delete(region.mark);
        const interval = html("span", {}, t("map_interval", { n: region.interval }));
        const place = cells[0][1] === cells[1][1] ? ["west", "east"] : ["north", "south"];
        const label = html(
          "span",
          { class: `map-region ${place[side]}` },
          html("b", {}, region.name),
          interval,
        );
        pins.push(plane.pin(cell, label));
      });
    }
    this.#layer.replaceChildren(...pins);
  }

  /** Pairs of neighbours in view that lie in different regions, those clear of other labels first. */
  #crossings() {
    const stage = this.#stage;
    const { land } = stage;
    const half = HALF_WIDTH / cellSize(stage.map.getZoom());
    const view = stage.camera.inView();
    const inner = {
      left: view.left + half,
      right: view.right - half - 0.5,
      top: view.top + 1,
      bottom: view.bottom - 1,
    };
    const known = new Set(board.regions.map((region) => region.mark));
    const markOf = (cell) => land.holds(cell) && land.letter("regions", ...cell);
    const taken = [board.party, ...placesNear(land.grid, view, 1)]
      .map(({ cell }) => stage.boxOf([cell], 1))
      .filter((box) => overlap(box, view));
    // The nearer a name, the worse, since on a small map every spot touches something.
    const crowding = ([cell]) => {
      const [x, y] = land.grid.centre(cell);
      const label = { left: x - half, right: x + half, top: y, bottom: y + 1 };
      return taken
        .filter((box) => overlap(box, label))
        .reduce((sum, box) => sum + (half + 1 - Math.abs((box.left + box.right) / 2 - x)) ** 2, 0);
    };
    const pairs = [];
    for (const here of cellsIn(land.grid, inner)) {
      const mark = markOf(here);
      if (!known.has(mark)) continue;
      for (const there of [
        [here[0], here[1] + 1],
        [here[0] + 1, here[1]],
      ]) {
        if (markOf(there) !== mark && known.has(markOf(there))) pairs.push([here, there]);
      }
    }
    return pairs
      .map((cells) => ({ cells, crowd: crowding(cells) }))
      .sort((a, b) => a.crowd - b.crowd || b.cells[0][0] - a.cells[0][0])
      .map(({ cells }) => cells);
  }
}
