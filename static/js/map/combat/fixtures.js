// Lights, traps, chests, stairs, rooms and pins as marks on the plane. The table and the editor draw them alike.

import { icon, t } from "../../page.js";
import { classes, html, svg } from "../elements.js";

const ICONS = {
  light: "flame",
  trap: "wolf-trap",
  trigger: "footsteps",
  chest: "chest",
  pile: "swap-bag",
  room: "scroll-unfurled",
  pin: "position-marker",
  stairs: "stairs",
};

const pictureOf = ({ look, spent, locked }) =>
  look === "chest" && (spent || locked) ? (spent ? "open-treasure-chest" : "locked-chest") : ICONS[look];

function outline({ look, cell: [x, y], to }) {
  const [u, v] = to ?? [x, y];
  const isWide = u > x || v > y;
  return (
    isWide && svg("path", { class: look, d: `M${x + 0.1} ${y + 0.1}H${u + 0.9}V${v + 0.9}H${x + 0.1}Z` })
  );
}

/** With `opens`, each mark is a button that opens the dialog at that address. */
export function fixtureMarks(plane, fixtures, opens) {
  const mark = (fixture) => {
    const { look, name, hidden, spent, cell } = fixture;
    const label = name ?? t(`fixture_${look}`);
    const attributes = {
      class: classes({ "map-fixture": true, [look]: true, unfound: hidden, spent }),
      title: label,
      "aria-label": `${label}. ${t("map_cell", { x: cell[0], y: cell[1] })}`,
      ...(opens ? { type: "button", "data-opens": opens(fixture) } : { role: "img" }),
    };
    return plane.pin(cell, html(opens ? "button" : "span", attributes, icon(pictureOf(fixture))));
  };
  return [plane.drawing(...fixtures.map(outline)), ...fixtures.map(mark)];
}
