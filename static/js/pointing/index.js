// Pointing at a map without playing on it: pings, the ruler, a suggested route and drawing.

import { drawing } from "../drawings/index.js";
import { board } from "../live.js";
import { cells } from "../map/combat/view.js";
import { html } from "../map/elements.js";
import { toPoint } from "../map/leaflet.js";
import { outlineIcon } from "../map/tools.js";
import { t } from "../page.js";
import { pings } from "./pings.js";
import { ruler } from "./ruler.js";
import { suggesting } from "./suggesting.js";

/**
 * Add the tools to a stage, and return its `play` with their gestures put first while one is in hand.
 * A tool has a `name`, which is its icon's too, and `choose(cell)`, which is true when the tool is done with.
 * It may have a `hotkey`, `grab`, `pickUp()`, `putDown()` and `hover(cell)`, which may return words to speak.
 */
export function withPointing(stage, play) {
  const name = stage.element.classList.contains("map-fight") ? "fight" : "world";
  const tools = [
    name === "world" && suggesting(stage),
    pings(stage, name),
    ruler(stage, name),
    drawing(stage, name),
  ].filter(Boolean);
  if (board.seat.role === "spectator" || board.replay) return play;
  const hint = stage.overlay(html("p", { class: "pointing-hint", role: "status", hidden: true }));
  hint.addEventListener("click", () => (hint.hidden = true));
  const buttons = new Map();
  let inHand = null;

  function take(tool) {
    inHand?.putDown?.();
    inHand = tool;
    for (const [each, button] of buttons) button.setAttribute("aria-pressed", each === tool);
    stage.element.toggleAttribute("data-pointing", Boolean(tool));
    hint.hidden = !tool || Boolean(tool.pickUp);
    if (!tool) return;
    play.cancel();
    if (tool.pickUp) return tool.pickUp();
    hint.textContent = t(`point_${tool.name}_hint`);
    hint.style.top = `${stage.tools.offsetTop + buttons.get(tool).offsetTop + buttons.get(tool).offsetHeight / 2}px`;
    stage.element.focus({ preventScroll: true });
  }

  for (const tool of tools) {
    const label = t(`point_${tool.name}`);
    const marks = {
      "aria-label": label,
      title: label,
      "aria-pressed": "false",
      "data-hotkey": tool.hotkey,
      "data-tool": tool.name,
    };
    const button = html("button", { type: "button", ...marks }, outlineIcon(tool.name));
    button.addEventListener("click", () => take(tool === inHand ? null : tool));
    buttons.set(tool, stage.tools.appendChild(button));
  }
  stage.map.on("mousemove", ({ latlng }) => {
    const cell = inHand?.hover && stage.land.grid.cellAt(toPoint(latlng));
    if (cell && stage.land.holds(cell)) inHand.hover(cell);
  });
  document.addEventListener("stage", () => take(null));
  stage.element.addEventListener("select-tokens", () => take(null));

  const pointing = {
    tap(...where) {
      hint.hidden = true;
      if (inHand.choose(...where)) take(null);
    },
    grab: (...what) => inHand.grab?.(...what),
    cancel: () => take(null),
    cursorStart: () => play.cursorStart() ?? middleOf(name),
    describe: ([x, y]) => inHand.hover?.([x, y]) || t("point_cell", { x, y }),
  };
  return new Proxy(play, { get: (_, part) => (inHand && pointing[part]) || bound(play, part) });
}

const bound = (owner, part) => (typeof owner[part] === "function" ? owner[part].bind(owner) : owner[part]);

function middleOf(name) {
  if (name === "world") return board.party.cell;
  return cells()[board.fight?.turn] ?? Object.values(cells())[0] ?? [0, 0];
}
