// Playing the events of one change in their order: steps, and the numbers that show on whoever is struck.

import { t } from "../../page.js";
import { html, isMotionWelcome } from "../elements.js";
import { cells, middleOfFigure } from "./view.js";

const STEP_MS = 110;
const BLOW_MS = 350;
const SHOWN_MS = 1400;
// A round of monsters' turns comes as one change, and nobody should wait long for the picture to catch up.
const LONGEST_MS = 2500;

const durationOf = ({ type, path }) =>
  ({ moved: (path?.length - 1) * STEP_MS, attack: BLOW_MS, damage: BLOW_MS })[type] ?? 0;

/** When each fighter is on each cell, and when and where each blow falls. */
export function timeline(events) {
  const total = events.reduce((sum, event) => sum + durationOf(event), 0);
  const haste = isMotionWelcome() ? Math.min(1, LONGEST_MS / total) : 0;
  const walks = new Map();
  const blows = [];
  const startOf = (key) =>
    events.find((event) => event.type === "moved" && event.character.key === key)?.path[0];
  const cellOf = (who) => walks.get(who?.key)?.at(-1).cell ?? startOf(who?.key) ?? cells()[who?.key];
  let now = 0;
  for (const event of events) {
    if (event.type === "moved") {
      const stops = event.path.map((cell, step) => ({ cell, at: now + step * STEP_MS * haste }));
      walks.set(event.character.key, [...(walks.get(event.character.key) ?? []), ...stops]);
    } else if (event.type === "attack") {
      blows.push({
        at: now,
        key: event.target.key,
        cell: cellOf(event.target),
        missed: event.success === false,
      });
    } else if (event.type === "dodge") {
      blows.push({ at: now, key: event.character.key, cell: cellOf(event.character), missed: event.success });
    } else if (event.type === "damage" || event.type === "effect_damage") {
      blows.push({ at: now, key: event.character.key, cell: cellOf(event.character), damage: event.damage });
    }
    now += durationOf(event) * haste;
  }
  return { walks, blows: merged(blows.filter((blow) => blow.cell)) };
}

/** Blows that fall on one fighter at one moment would overprint each other, so their damage is summed. */
function merged(blows) {
  const moments = {};
  for (const blow of blows) {
    const moment = `${blow.at} ${blow.key}`;
    moments[moment] = [...(moments[moment] ?? []), blow];
  }
  return Object.values(moments).map((some) => {
    const hits = some.filter((blow) => blow.damage !== undefined);
    const damage = hits.length ? hits.reduce((sum, blow) => sum + blow.damage, 0) : undefined;
    return { ...some.at(-1), damage, missed: !hits.length && some.some((blow) => blow.missed) };
  });
}

export function showBlows(plane, layer, blows) {
  for (const { at, key, cell, missed, damage } of blows) {
    const float = (kind, text) =>
      plane.pinAt(middleOfFigure(key, cell), html("b", { class: `map-float ${kind}` }, text));
    const pins = [
      missed && float("miss", t("map_miss")),
      damage !== undefined && float(damage ? "damage" : "miss", damage ? `−${damage}` : "0"),
    ].filter(Boolean);
    setTimeout(() => layer.append(...pins), at);
    for (const pin of pins) setTimeout(() => pin.remove(), at + SHOWN_MS);
  }
}
