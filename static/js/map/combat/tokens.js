// The fighters' tokens. Each keeps its element for the whole fight, so that focus and a drag survive a change.

import { board } from "../../live.js";
import { base, icon, t } from "../../page.js";
import { classes, html, lookOfSide } from "../elements.js";
import { cellOfPin } from "../plane.js";
import { aimAt, cellsOf, decisions, cells as everyCell, isGm } from "./view.js";

const MOST_BADGES = 3;
// What a name takes, near enough: so much for a letter, and so much around them all.
const [LETTER_PX, TAG_PX] = [6.3, 6];

// Never rounded to a certainty that is not one.
const percent = (chance) =>
  `${chance % 1 ? Math.min(99, Math.max(1, Math.round(chance * 100))) : chance * 100}%`;

const nameOf = (condition) => condition.name ?? t("map_condition");

function healthBar({ hp, max_hp: most, quarters }) {
  const [value, max] = hp === undefined ? [quarters, 4] : [hp, most];
  return html("progress", { value, max, class: value / max <= 0.4 && "low", "aria-hidden": "true" });
}

/** What tells one wolf from another. The first has a number only while there are others. */
function numberOf({ name, number, icon: picture }) {
  const own = name.match(/ (\??\d+)$/)?.[1];
  const hasLikes = () => Object.values(board.characters).some((it) => it.icon === picture && it.number > 1);
  return own ?? (number === 1 && hasLikes() ? "1" : null);
}

/** A monster gets its number when the players first see it. */
const isNotYetSeen = ({ side, monster, number }) => isGm() && side === "foes" && Boolean(monster) && !number;

function spokenName(character, aim, isDeciding) {
  const { name, alive, down, hidden, hp, max_hp: most, quarters, conditions = [] } = character;
  const health = hp === undefined ? t("map_quarters", { n: quarters }) : t("map_health", { hp, most });
  return [
    // What is written on the token comes first, for those who choose it by voice.
    aim ? `${name} ${percent(aim.chance)}` : name,
    down ? t("map_down") : alive ? health : t("map_fallen"),
    isDeciding && t("map_deciding"),
    hidden && t("map_hidden"),
    isNotYetSeen(character) && t("map_not_yet_seen"),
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

/** A crossed-out eye says what the "?" in a name stands for. */
function numberMark(character, number) {
  if (!isNotYetSeen(character)) return number && html("i", { class: "map-number", "data-number": number });
  const attributes = { class: "map-number not-yet-seen", "data-number": number?.replace("?", "") };
  return html("i", attributes, icon("sight-disabled"));
}

/** All but the name lies within the token, so that nothing covers a neighbour. */
function contents(character, aim, number, isDeciding) {
  const badges = badgesOf(character.conditions);
  return [
    character.portrait
      ? html("img", { src: `${base}/pictures/${character.portrait}`, alt: "" })
      : icon(character.icon),
    character.alive && healthBar(character),
    html("span", { class: "map-tag" }, character.name),
    character.alive && numberMark(character, number),
    (isDeciding || character.down) &&
      html("i", { class: "map-state" }, icon(isDeciding ? "hourglass" : "knocked-out-stars")),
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
  update(walks, orders, selection) {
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
      this.#dress(pin, board.characters[key], orders, selection);
    }
    this.showNames();
  }

  /** Below or above each token, where that covers no other token and no other name. */
  showNames() {
    const cells = everyCell();
    const keys = Object.keys(cells).filter((key) => this.pinOf(key));
    const taken = new Set(keys.flatMap((key) => cellsOf(key, cells[key])).map(String));
    const cell = this.#plane.cellSize;
    const isFirst = (key) => Number(key === board.fight?.turn);
    for (const key of keys.sort((a, b) => isFirst(b) - isFirst(a))) {
      const [[x, y], { name, alive, size = 1 }] = [cells[key], board.characters[key]];
      const spill = Math.max(0, Math.ceil(((name.length * LETTER_PX + TAG_PX) / cell - size) / 2));
      const row = (at) =>
        Array.from({ length: size + 2 * spill }, (_, along) => String([x - spill + along, at]));
      const rows = alive ? { below: row(y + size), above: row(y - 1) } : {};
      const side = Object.keys(rows).find((it) => !rows[it].some((claimed) => taken.has(claimed)));
      for (const claimed of rows[side] ?? []) taken.add(claimed);
      this.pinOf(key).firstChild.dataset.name = side ?? "";
    }
  }

  #dress(pin, character, orders, selection) {
    const { key, alive, down, hidden, size = 1 } = character;
    const [number, isDeciding] = [numberOf(character), decisions().some((it) => it.character === key)];
    const token = pin.firstChild;
    const found = orders.isArranging ? null : aimAt(key);
    const aim = found && !found.why_not ? found : null;
    token.className = classes({
      "map-token fighter": true,
      [lookOfSide(character)]: true,
      deciding: isDeciding,
      down,
      selected: selection.has(key),
      acting: key === (board.fight ? board.fight.turn : orders.walker),
      unseen: hidden,
      fallen: !alive,
      target: aim,
      picked: key === orders.picked,
      draggable: orders.mayDrag(key),
    });
    token.style.setProperty("--size", size);
    token.title = isNotYetSeen(character) ? t("map_not_yet_seen") : "";
    token.disabled = !alive && !isGm();
    token.setAttribute("aria-label", spokenName(character, aim, isDeciding));
    const look = JSON.stringify([character, aim?.chance, number, isDeciding]);
    if (look !== pin.look) token.replaceChildren(...contents(character, aim, number, isDeciding));
    pin.look = look;
  }
}
