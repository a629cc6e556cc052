// The fighters' tokens. Each keeps its element for the whole fight, so that focus and a drag survive a change.

import { board } from "../../live.js";
import { base, icon, t } from "../../page.js";
import { classes, html } from "../elements.js";
import { cellOfPin } from "../plane.js";
import { aimAt, cells as everyCell, isGm } from "./view.js";

const MOST_BADGES = 3;

// Never rounded to a certainty that is not one.
const percent = (chance) =>
  `${chance % 1 ? Math.min(99, Math.max(1, Math.round(chance * 100))) : chance * 100}%`;

const nameOf = (condition) => condition.name ?? t("map_condition");

function healthBar({ hp, max_hp: most, quarters }) {
  const [value, max] = hp === undefined ? [quarters, 4] : [hp, most];
  return html("progress", { value, max, class: value / max <= 0.4 && "low", "aria-hidden": "true" });
}

/** A long name is cut short, but not the number that tells one wolf from another. */
function nameTag(character) {
  const parts = character.name.split(/(?= \??\d+$)/).map((part) => html("span", {}, part));
  return html("span", { class: "map-tag" }, ...parts, healthBar(character));
}

function spokenName(character, aim) {
  const { name, alive, hidden, hp, max_hp: most, quarters, conditions = [] } = character;
  const health = hp === undefined ? t("map_quarters", { n: quarters }) : t("map_health", { hp, most });
  return [
    // What is written on the token comes first, for those who choose it by voice.
    aim ? `${name} ${percent(aim.chance)}` : name,
    alive ? health : t("map_fallen"),
    hidden && t("map_hidden"),
    ...conditions.map(nameOf),
    aim && t("map_attack", { chance: percent(aim.chance) }),
  ]
    .filter(Boolean)
    .join(", ");
}

/** The last badge counts those that do not fit. */
function badgesOf(conditions = []) {
  const fitting = conditions.length > MOST_BADGES ? MOST_BADGES - 1 : MOST_BADGES;
  const badge = (some, face) => html("i", { title: some.map(nameOf).join(", ") }, face);
  const rest = conditions.slice(fitting);
  return [
    ...conditions.slice(0, fitting).map((condition) => badge([condition], icon(condition.icon))),
    ...(rest.length ? [badge(rest, `+${rest.length}`)] : []),
  ];
}

function contents(character, aim) {
  const badges = badgesOf(character.conditions);
  return [
    character.portrait
      ? html("img", { src: `${base}/pictures/${character.portrait}`, alt: "" })
      : icon(character.icon),
    character.alive && nameTag(character),
    character.alive && badges.length && html("span", { class: "map-badges" }, ...badges),
    // Without the space, its visible words would read "Orc90%".
    aim && " ",
    aim && html("b", { class: "map-chance" }, percent(aim.chance)),
  ].filter(Boolean);
}

export class Tokens {
  #plane;
  #layer;
  #pins = new Map();

  constructor(plane, layer) {
    this.#plane = plane;
    this.#layer = layer;
  }

  pinOf(key) {
    return this.#pins.get(key);
  }

  putBack(key) {
    const cell = everyCell()[key];
    if (cell) this.#plane.move(this.pinOf(key), cell);
  }

  /** `walks` has the timed stops of those who have just moved. */
  update(walks, orders) {
    const cells = everyCell();
    for (const [key, pin] of this.#pins) {
      if (cells[key]) continue;
      pin.remove();
      this.#pins.delete(key);
    }
    for (const [key, cell] of Object.entries(cells)) {
      if (!this.#pins.has(key)) {
        const token = html("button", { type: "button", "data-fighter": key });
        this.#pins.set(key, this.#layer.appendChild(this.#plane.pin(cell, token)));
      }
      const pin = this.pinOf(key);
      const stops = walks.get(key);
      if (stops) this.#plane.walk(pin, [...stops, { ...stops.at(-1), cell }]);
      else if (String(cellOfPin(pin)) !== String(cell)) this.#plane.move(pin, cell);
      this.#dress(pin, board.characters[key], orders);
      // A name tag hangs over the row below, and the fallen lie under everyone.
      pin.style.zIndex = board.characters[key].alive ? board.field.height - cell[1] : 0;
    }
  }

  #dress(pin, character, orders) {
    const { key, side, colour, alive, hidden } = character;
    const token = pin.firstChild;
    const found = orders.isArranging ? null : aimAt(key);
    const aim = found && !found.why_not ? found : null;
    token.className = classes({
      "map-token fighter": true,
      [side === "party" ? `colour-${colour}` : "foe"]: true,
      acting: key === (board.fight ? board.fight.turn : orders.walker),
      unseen: hidden,
      fallen: !alive,
      target: aim,
      picked: key === orders.picked,
      draggable: orders.mayDrag(key),
    });
    token.disabled = !alive && !isGm();
    token.setAttribute("aria-label", spokenName(character, aim));
    const look = JSON.stringify([character, aim?.chance]);
    if (look !== pin.look) token.replaceChildren(...contents(character, aim));
    pin.look = look;
  }
}
