// The picture tool. A picture and its grid are a draft that only this page shows, until the GM keeps it.

import { send } from "../../command.js";
import { markErrors, readForm } from "../../forms.js";
import { board } from "../../live.js";
import { t, toast } from "../../page.js";
import { apart } from "../grid.js";
import { CRS, cellSize, toLatLng, toPoint } from "../leaflet.js";
import { around, byCount, measured, swapped } from "./fitting.js";
import { uploadMapPicture } from "./upload.js";

// Two choices nearer than so many of the picture's pixels are taken for a slip.
const SMALLEST_CELL = 4;

const shapeOf = ({ grid, width, height, backdrop }) => ({ grid, width, height, backdrop });

const numbersOf = ({ grid, width, height, backdrop }) =>
  String([grid, width, height, backdrop?.picture, backdrop?.origin, backdrop?.scale]);
const isSame = (one, other) => numbersOf(one) === numbersOf(other);

export class Aligner {
  #stage;
  #form;
  #changed;
  // The pixels that were chosen as the middles of cells.
  #middles = [];
  #saved = shapeOf(board.map);
  draft = this.#saved;

  constructor(stage, root, changed) {
    const form = root.querySelector("form.aligner");
    const click = (name, act) => form.querySelector(`[data-${name}]`).addEventListener("click", act);
    this.#stage = stage;
    this.#form = form;
    this.#changed = changed;
    form.addEventListener("change", ({ target }) => (target.files ? this.#upload(target) : this.#read()));
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      // The first tool shows the way on: to bring the party here, or to go back to the table.
      if (!this.#isUnsaved || (await this.#keep(this.draft))) root.querySelector("[name=tool]").click();
    });
    click("fit", () => {
      const { backdrop, grid, width, height } = this.draft;
      this.#restart(byCount(backdrop, grid, width, height));
    });
    click("again", () => this.#restart(this.draft));
    click("revert", () => this.#restart(shapeOf(board.map)));
    click("remove", () => this.#keep({ backdrop: null }));
    addEventListener("beforeunload", (event) => this.#isUnsaved && event.preventDefault());
  }

  get #isUnsaved() {
    return !isSame(this.draft, this.#saved);
  }

  /** False if the GM would rather go on with a draft than lose it. */
  putDown() {
    if (this.#isUnsaved && !confirm(t("map_discard_grid"))) return false;
    this.#restart(shapeOf(board.map));
    return true;
  }

  /** The map itself has changed. A draft that the GM is at work on stays. */
  follow() {
    if (!this.#isUnsaved) {
      this.#middles = [];
      this.draft = shapeOf(board.map);
    }
    this.#saved = shapeOf(board.map);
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
    this.#form.querySelector("[data-unsaved]").hidden = !this.#isUnsaved;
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
    const picture = await uploadMapPicture(file, this.#form.querySelector("progress"));
    if (picture.error) return toast(picture.error.message);
    const { backdrop, grid, width, height } = this.draft;
    // Players see it only once it is kept: the fog may not lie on the new picture as it did on the old.
    this.#restart(
      backdrop
        ? { ...this.draft, backdrop: swapped(backdrop, picture) }
        : byCount(picture, grid, width, height),
    );
  }

  async #keep(fields) {
    const reply = await send({ type: "edit_map", map: board.map.key, ...fields }, { quiet: true });
    if (!markErrors(this.#form, reply.error?.fields) && !reply.ok) toast(reply.error.message);
    if (!reply.ok) return false;
    this.#saved = { ...this.#saved, ...fields };
    this.#restart(this.#saved);
    return true;
  }
}
