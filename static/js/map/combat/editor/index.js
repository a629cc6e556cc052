// The battle-map editor. Whatever can be dragged can also be done with two taps, or with the keyboard.

import { openDialog } from "../../../dialog.js";
import { icon, t } from "../../../page.js";
import { classes, html, svg } from "../../elements.js";
import { toPoint } from "../../leaflet.js";
import { Stage } from "../../stage.js";
import { fixtureMarks } from "../fixtures.js";
import { fieldChunks } from "../scenery.js";
import { OPEN_GROUND } from "../view.js";
import { cellsPath, lookOfDoor, middleOf, pathOf, wallLines } from "../walls.js";
import { Plan } from "./plan.js";
import { snapped, TOOLS } from "./tools.js";

const LAYERS = ["obstacles", "shade", "walls", "fixtures", "tokens", "sketch"];
const KINDS = ["wall", "window", "door"];
const STARTS = { party: "visored-helm", foes: "crossed-swords" };
// The keyboard chooses cells. For the tools that want a point, a cell stands for its top left corner.
const BY_CORNER = ["move", "wall", "door", "window"];

const pathsOf = (walls) =>
  Object.fromEntries(
    KINDS.map((kind) => [kind, pathOf(walls.filter(([its]) => its === kind).map(([, ends]) => ends))]),
  );

const shapeOf = ({ terrain, backdrop }) => JSON.stringify([terrain[0].length, terrain.length, backdrop]);

class Editor {
  #anchor = null;
  #shape;
  #followed;

  constructor(root) {
    this.root = root;
    this.#followed = this.#stored;
    const { map, bestiary } = JSON.parse(this.#stored);
    this.form = root.querySelector(".battle-tools");
    this.#learn(map, bestiary);
    this.#shape = shapeOf(map);
    this.plan = new Plan(map, (edit) => (edit ? this.#show(edit) : this.#follow(true)));
    this.stage = new Stage(root.querySelector("#map"), "plan");
    const { stage, plan } = this;
    this.layers = Object.fromEntries(LAYERS.map((name) => [name, stage.plane.layer(`map-${name}`)]));
    const backdrop = map.backdrop && { ...map.backdrop, address: "map-pictures" };
    stage.element.classList.toggle("pictured", Boolean(backdrop));
    stage.ground.setScene({
      kind: "field",
      grid: "square",
      width: plan.width,
      height: plan.height,
      backdrop,
    });
    this.#listen();
    this.#show({ paint: true, draw: true, posts: true });
  }

  get #stored() {
    return this.root.querySelector("[data-plan]")?.dataset.plan;
  }

  #learn({ names }, bestiary) {
    const deleted = Object.entries(names).map(([key, name]) => ({ key, name, icon: "hazard-sign" }));
    this.monsters = new Map([...deleted, ...bestiary].map((monster) => [monster.key, monster]));
  }

  /** Show the server's map, after an undo, a refusal or another tab's edit, but never over unsaved strokes. */
  #follow(isAnswered = false) {
    const stored = this.#stored;
    if (!this.plan.isSaved || (stored === this.#followed && !isAnswered)) return;
    this.#followed = stored;
    if (!stored) return location.replace("battle_maps");
    const { map, bestiary } = JSON.parse(stored);
    if (shapeOf(map) !== this.#shape) return location.reload();
    const paint = this.plan.terrain.some((row, y) => row.join("") !== map.terrain[y]);
    this.#learn(map, bestiary);
    this.plan.load(map);
    this.#show({ paint, draw: true, posts: true });
  }

  get #options() {
    const { tool, snap, letter, monster, hidden, radius } = this.form.elements;
    return {
      tool: tool.value,
      snap: Number(snap.value),
      letter: letter.value,
      monster: monster.value,
      hidden: hidden.checked,
      radius: Number(radius.value),
    };
  }

  #listen() {
    const { stage, plan, form } = this;
    let isFramed = false;
    const frame = () => {
      const { box } = stage.land;
      stage.camera.frame(box, Math.min(1, stage.camera.zoomToFit(box)));
      isFramed = true;
    };
    stage.map.on("mousemove", ({ latlng }) => this.#anchor && this.#sketch([this.#anchor, toPoint(latlng)]));
    stage.listen({
      tap: (cell, event) => {
        if (event instanceof MouseEvent) return;
        this.#tap(cell.map((at) => at + (BY_CORNER.includes(this.#options.tool) ? 0 : 0.5)));
      },
      grab: (element, point) => !element.closest(".map-tools") && this.#grab(point),
      cancel: () => this.#dropAnchor(),
      describe: ([x, y]) => t("map_cell", { x, y }),
      cursorStart: () => plan.starts.party ?? [Math.floor(plan.width / 2), Math.floor(plan.height / 2)],
      recentre: frame,
      resized: () => isFramed || frame(),
    });
    // Not the stage's tap, which ignores a click just outside the map, where its outer walls are.
    stage.map.on("click", ({ latlng }) => this.#tap(toPoint(latlng)));
    const takeTool = () => {
      this.#dropAnchor();
      for (const part of form.querySelectorAll("[data-for]")) {
        part.classList.toggle("current", part.dataset.for.split(" ").includes(this.#options.tool));
      }
    };
    takeTool();
    form.addEventListener("change", takeTool);
    // A tool that is folded away would act unseen, and Tab would skip all the others.
    form.querySelector(".furnishing").addEventListener("toggle", ({ target }) => {
      if (target.open || !target.querySelector("[name=tool]:checked")) return;
      form.elements.tool.value = "move";
      takeTool();
    });
    form.elements.dark.addEventListener("change", ({ target }) => plan.make({ dark: target.checked }));
    document.addEventListener("swapped", () => this.#follow());
    addEventListener("beforeunload", (event) => plan.isSaved || event.preventDefault());
  }

  #editFor(points) {
    return TOOLS[this.#options.tool].edit(this.plan, points, this.#options);
  }

  #finish(points) {
    const edit = this.#editFor(points);
    const opened = TOOLS[this.#options.tool].opens?.(this.plan, points);
    this.#dropAnchor();
    const address = `dialog/edit_fixture?subject=${encodeURIComponent(`${this.plan.key}/${opened}`)}`;
    Promise.resolve(!edit || this.plan.make(edit)).then(
      (isSaved) => isSaved && opened && openDialog(address),
    );
    return Boolean(edit);
  }

  #tap(point) {
    const tool = TOOLS[this.#options.tool];
    const isOnItsOwn = !this.#anchor && tool.isAt?.(this.plan, point);
    if (!tool.takesTwoTaps || isOnItsOwn) return this.#finish([point]);
    const begins = this.#anchor
      ? this.#finish([this.#anchor, point]) && tool.goesOn
      : (tool.holds?.(this.plan, point) ?? true);
    if (!begins) return;
    this.#anchor = point;
    this.#sketch([point]);
  }

  #grab(pressed) {
    if (TOOLS[this.#options.tool].holds?.(this.plan, pressed) === false) return null;
    const points = [pressed];
    return {
      move: (point) => {
        this.#anchor = null;
        points.push(point);
        this.#sketch(points);
      },
      drop: (point) => this.#finish([...points, point]),
      cancel: () => this.#dropAnchor(),
    };
  }

  #dropAnchor() {
    this.#anchor = null;
    this.layers.sketch.replaceChildren();
  }

  #sketch(points) {
    const { plane } = this.stage;
    const { erase = [], draw = [], paint = {}, place = [] } = this.#editFor(points) ?? {};
    const isLine = ["wall", "door", "window"].includes(this.#options.tool);
    const start = isLine ? snapped(this.plan, points[0], this.#options) : points[0];
    this.layers.sketch.replaceChildren(
      plane.drawing(
        svg("path", { class: "going", d: pathOf(erase.map(([, ends]) => ends)) }),
        svg("path", { class: "coming", d: pathOf(draw.map(([, ends]) => ends)) }),
        plane.area(Object.values(paint).flat(), "painted"),
        svg("path", { class: "anchor", d: `M${start}h0` }),
      ),
      ...fixtureMarks(
        plane,
        place.flatMap(Object.entries).map(([kind, it]) => ({ look: kind, ...it })),
      ),
    );
  }

  #show({ paint, draw, erase, starts, posts }) {
    const { plan, layers, form } = this;
    const { plane, ground } = this.stage;
    if (paint) {
      ground.setChunks(fieldChunks({ terrain: plan.terrain.map((row) => row.join("")) }));
      const d = cellsPath(plan, (x, y) => !OPEN_GROUND.includes(plan.terrain[y][x]));
      layers.obstacles.replaceChildren(plane.drawing(svg("path", { d })));
    }
    if (draw || erase) {
      const joints = plan.walls.map(([, [x1, y1, x2, y2]]) => `M${x1} ${y1}h0M${x2} ${y2}h0`).join("");
      const doors = (look) =>
        pathOf(plan.doors.filter((it) => lookOfDoor(it) === look).map(({ door }) => door));
      const lines = wallLines({ ...pathsOf(plan.walls), bars: doors("bars"), secret: doors("secret") });
      const locks = plan.doors
        .filter(({ locked }) => locked)
        .map(({ door }) => plane.pinAt(middleOf(door), html("span", { class: "map-door" }, icon("padlock"))));
      layers.walls.replaceChildren(
        plane.drawing(...lines, svg("path", { class: "joints", d: joints })),
        ...locks,
      );
    }
    const fixtures = plan.fixtures.map((it) => ({ look: it.kind, ...it }));
    layers.fixtures.replaceChildren(...fixtureMarks(plane, fixtures));
    layers.shade.replaceChildren(plane.drawing(...this.#reachOfLights()));
    form.elements.dark.checked = plan.dark;
    if (starts || posts) layers.tokens.replaceChildren(...this.#tokens());
    form.elements.saved.value = t(plan.isSaved ? "plan_saved" : "plan_saving");
  }

  /** How far each would shine if no wall were in the way. */
  #reachOfLights() {
    const lights = this.plan.dark ? this.plan.fixtures.filter(({ kind }) => kind === "light") : [];
    return lights.map(({ cell: [x, y], radius }) =>
      svg("circle", { cx: x + 0.5, cy: y + 0.5, r: radius + 0.5 }),
    );
  }

  #tokens() {
    const token = (cell, name, picture, looks) => {
      const attributes = {
        class: classes({ "map-token fighter": true, ...looks }),
        role: "img",
        "aria-label": name,
      };
      const tag = html("span", { class: "map-tag" }, name);
      return this.stage.plane.pin(cell, html("span", attributes, icon(picture), tag));
    };
    return [
      ...Object.entries(this.plan.starts).map(([side, cell]) =>
        token(cell, t(`plan_${side}`), STARTS[side], { foe: side === "foes" }),
      ),
      ...this.plan.posts.map(({ monster, cell, hidden }) => {
        const { name, icon: picture } = this.monsters.get(monster);
        return token(cell, name, picture, { foe: true, unseen: hidden });
      }),
    ];
  }
}

export default (root) => new Editor(root);
