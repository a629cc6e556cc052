// The picture tool. The grid is tried out on a draft that only this page shows, until the GM keeps it.

import { send } from "../../command.js";
import { markErrors, readForm } from "../../forms.js";
import { board } from "../../live.js";
import { toast } from "../../page.js";
import { apart } from "../grid.js";
import { CRS, cellSize, toLatLng, toPoint } from "../leaflet.js";
import { around, byCount, measured, swapped } from "./fitting.js";
import { uploadPicture } from "./upload.js";

// Two choices nearer than so many of the picture's pixels are taken for a slip.
const SMALLEST_CELL = 4;

const shapeOf = ({ grid, width, height, backdrop }) => ({ grid, width, height, backdrop });

export class Aligner {
  #stage;
  #form;
  #changed;
  // The pixels that were chosen as the middles of cells.
  #middles = [];
  draft = shapeOf(board.map);

  constructor(stage, root, changed) {
    const form = root.querySelector("form.aligner");
    const click = (name, act) => form.querySelector(`[data-${name}]`).addEventListener("click", act);
    this.#stage = stage;
    this.#form = form;
    this.#changed = changed;
    form.addEventListener("change", ({ target }) => (target.files ? this.#upload(target) : this.#read()));
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const isAsItWas = JSON.stringify(this.draft) === JSON.stringify(shapeOf(board.map));
      // The first tool shows the way on: to bring the party here, or to go back to the table.
      if (isAsItWas || (await this.#keep(this.draft))) root.querySelector("[name=tool]").click();
    });
    click("fit", () => {
      const { backdrop, grid, width, height } = this.draft;
      this.#restart(byCount(backdrop, grid, width, height));
    });
    click("again", () => this.#restart(this.draft));
    click("revert", () => this.#restart(shapeOf(board.map)));
    click("remove", () => this.#keep({ backdrop: null }));
  }

  /** The map itself has changed, which the draft gives way to. */
  follow() {
    this.#middles = [];
    this.draft = shapeOf(board.map);
    this.#fill();
  }

  tap(cell, _, point = this.#stage.land.grid.centre(cell)) {
    const { backdrop, grid } = this.draft;
    if (!backdrop) return;
    const pixel = point.map((at, axis) => backdrop.origin[axis] + at * backdrop.scale[axis]);
    if (this.#middles.length && apart(this.#middles[0], pixel) < SMALLEST_CELL) return;
    this.#middles.push(pixel);
    const scale = this.#middles.length > 1 ? measured(grid, this.#middles) : backdrop.scale;
    this.#try(around(backdrop, grid, this.#middles[0], scale));
    this.#holdStill(pixel, point, backdrop.scale[0]);
  }

  /** The stage is laid out in cells, so a new grid moves the picture. This moves the view along with it. */
  #holdStill(pixel, point, scaleBefore) {
    const { map } = this.#stage;
    const { origin, scale } = this.draft.backdrop;
    const cell = cellSize(map.getZoom());
    const wanted = Math.round(CRS.zoom((cell * scale[0]) / scaleBefore));
    const zoom = Math.max(map.getMinZoom(), Math.min(map.getMaxZoom(), wanted));
    const centre = toPoint(map.getCenter()).map(
      (at, axis) => (pixel[axis] - origin[axis]) / scale[axis] + ((at - point[axis]) * cell) / cellSize(zoom),
    );
    map.setView(toLatLng(centre), zoom, { animate: false });
  }

  #restart(draft) {
    this.#middles = [];
    this.#try(draft);
  }

  #try(draft) {
    this.draft = draft;
    this.#fill();
    this.#changed();
  }

  #fill() {
    const { elements, dataset } = this.#form;
    const { backdrop, ...shape } = this.draft;
    for (const [name, value] of Object.entries(shape)) elements[name].value = value;
    for (const name of ["origin", "scale"]) {
      for (const axis of [0, 1]) elements[`backdrop.${name}.${axis}`].value = backdrop?.[name][axis] ?? "";
    }
    this.#form.querySelector("fieldset").hidden = !backdrop;
    dataset.middles = Math.min(2, this.#middles.length);
  }

  #read() {
    if (!this.#form.reportValidity()) return;
    const typed = readForm(this.#form);
    this.#restart(shapeOf({ ...typed, backdrop: { ...this.draft.backdrop, ...typed.backdrop } }));
  }

  async #upload(input) {
    const [file] = input.files;
    input.value = "";
    if (!file) return;
    const picture = await uploadPicture(file, this.#form.querySelector("progress"));
    if (picture.error) return toast(picture.error.message);
    const { backdrop, grid, width, height } = board.map;
    this.#keep({
      backdrop: backdrop ? swapped(backdrop, picture) : byCount(picture, grid, width, height).backdrop,
    });
  }

  async #keep(fields) {
    const reply = await send({ type: "edit_map", map: board.map.key, ...fields }, { quiet: true });
    if (!markErrors(this.#form, reply.error?.fields) && !reply.ok) toast(reply.error.message);
    return reply.ok;
  }
}
