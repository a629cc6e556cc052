// Drawings on either map, and the tool that makes and erases them.

import { sendInTurn } from "../command.js";
import { board, onFrame } from "../live.js";
import { cellsOf, isGm, living } from "../map/combat/view.js";
import { L } from "../map/leaflet.js";
import { palette } from "./palette.js";
import { covers, drawn, TEMPLATES } from "./shapes.js";

const MOST_POINTS = 300;

function thinned(points) {
  let kept = points.map(([x, y]) => L.point(x, y));
  for (let slack = 0.02; slack === 0.02 || kept.length > MOST_POINTS; slack *= 2)
    kept = L.LineUtil.simplify(kept, slack);
  return kept.map(({ x, y }) => [x, y]);
}

export function drawing(stage, name) {
  const on = name === "fight" ? "field" : "world";
  const { plane, element } = stage;
  const here = () => Object.entries(board.drawings ?? {}).filter(([, it]) => it.on === on);
  const sketch = plane.layer("map-sketch");
  let [form, start] = [];

  onFrame(({ changed }) => {
    if (changed.has("drawings"))
      stage.drawings.replaceChildren(...here().map(([key, it]) => drawn(plane, it, key)));
    element.toggleAttribute("data-may-draw", Boolean(board.may_draw));
  });

  const chosen = (field) => form.elements[field].value;
  const snapped = (point) => stage.land.grid.centre(stage.land.grid.cellAt(point));
  const made = (points) => ({
    kind: chosen("tool"),
    points,
    ink: chosen("ink"),
    shared: !form.elements.private.checked,
    ...{ text: { text: chosen("text") }, prop: { icon: chosen("prop") } }[chosen("tool")],
  });
  const preview = (points) => sketch.replaceChildren(drawn(plane, made(points)));

  function select(template) {
    const isUnder = (key) => cellsOf(key).some(([x, y]) => covers(template, [x + 0.5, y + 0.5]));
    const keys =
      on === "field" && isGm() && TEMPLATES.includes(template.kind) ? living().filter(isUnder) : [];
    if (keys.length) element.dispatchEvent(new CustomEvent("select-tokens", { detail: keys }));
  }

  async function draw(points) {
    const [it, shown] = [made(points), [...sketch.children]];
    start = null;
    const { ok } = await sendInTurn(() => ({ type: "draw", on, ...it }));
    for (const part of shown) part.remove();
    if (ok) select(it);
  }

  function clear() {
    const own = here().filter(([, it]) => isGm() || it.author === board.seat.key);
    if (own.length) sendInTurn(() => ({ type: "erase_drawings", drawings: own.map(([key]) => key) }));
  }

  function touch(key) {
    const it = board.drawings[key];
    if (chosen("tool") === "select") select(it);
    else if (chosen("tool") === "erase") sendInTurn(() => ({ type: "erase_drawings", drawings: [key] }));
    else sendInTurn(() => ({ type: "share_drawings", drawings: [key], shared: !it.shared }));
  }

  return {
    name: "draw",
    hotkey: "KeyB",
    pickUp() {
      form ??= stage.overlay(palette({ selects: on === "field" && isGm(), clear }));
      form.hidden = false;
    },
    hover(cell) {
      if (start) preview([start, stage.land.grid.centre(cell)]);
    },
    choose(cell, event, point = stage.land.grid.centre(cell)) {
      const [tool, centre] = [chosen("tool"), stage.land.grid.centre(cell)];
      const key = event.target.closest("[data-drawing]")?.dataset.drawing;
      if (["select", "share", "erase"].includes(tool)) key && touch(key);
      else if (tool === "text" && !chosen("text").trim()) form.elements.text.focus();
      else if (!TEMPLATES.includes(tool)) draw([tool === "prop" ? centre : point]);
      else if (start) draw([start, centre]);
      else {
        start = centre;
        preview([start, start]);
      }
      return false;
    },
    grab(_, from) {
      const isPen = chosen("tool") === "pen";
      if (!isPen && !TEMPLATES.includes(chosen("tool"))) return null;
      const stroke = [from];
      const upTo = (point) => (isPen ? stroke.push(point) && stroke : [snapped(from), snapped(point)]);
      return {
        move: (point) => preview(upTo(point)),
        drop: (point) => draw(isPen ? thinned(upTo(point)) : upTo(point)),
        cancel: () => sketch.replaceChildren(),
      };
    },
    putDown() {
      start = null;
      form.hidden = true;
      sketch.replaceChildren();
    },
  };
}
