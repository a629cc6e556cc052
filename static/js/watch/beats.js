// Unfolding one command into beats: an event each, with the board as it stood just after that event.
// The server sends only the boards before and after. What lies between is read from the events, never ruled on.

import { changedParts } from "../edits.js";

const STORY = ["characters", "fight", "exploration", "party"];
const FIELD = ["field", "field_sight"];
const QUESTIONS = ["decisions", "waiting"];
const ENTRANCES = ["summoned", "fighter_added", "revealed", "sighted"];
// How a character looks, by the quarters of its health that are left.
const LOOKS = ["dead", "dying", "bloodied", "hurt", "unhurt"];
const HOLD_MS = { turn: 350, round: 500, damage: 1000, died: 1300, downed: 1300, fight_ended: 2400, said: 0 };
const [ROLL_MS, LINE_MS] = [1300, 800];

export const isRoll = (event) => /class="die /.test(event?.line ?? "");

function holdOf(event) {
  if (event.type === "moved") return 450 + 110 * event.path.length;
  if (event.type === "marched") return 500 + Math.min(2500, 220 * event.cells.length);
  return HOLD_MS[event.type] ?? (isRoll(event) ? ROLL_MS : event.line ? LINE_MS : 0);
}

const about = (events, key, ...types) =>
  events.filter((event) => event.character?.key === key && types.includes(event.type));
const damageOf = (events, key) => about(events, key, "damage").reduce((sum, { damage }) => sum + damage, 0);
const looking = (quarters) => ({ quarters, looks: LOOKS[quarters] });
const quartersOf = (hp, most) => (hp >= most ? 4 : Math.min(3, Math.ceil((4 * hp) / most)));

/** The board between two events. `ahead` holds the events still to come. */
class Story {
  constructor(before, after, events) {
    this.after = after;
    this.ahead = [...events];
    // Land, fog and the like change at once. What the command takes away stays until its end.
    const scenery = Object.entries(after).filter(([name, part]) => part !== null && !STORY.includes(name));
    this.board = { ...before, ...Object.fromEntries(scenery) };
    for (const name of QUESTIONS) if (this.board[name]?.length) this.board[name] = [];
    // A field is laid only when the party comes onto it.
    if (!before.field) for (const name of FIELD) this.board[name] = null;
    if (before.party?.map !== after.party?.map) this.board.party = after.party;
  }

  tell() {
    const event = this.ahead.shift();
    const key = event.character?.key;
    if (ENTRANCES.includes(event.type)) this.#enter(key);
    if (this.board.characters[key]) this.#health(event, this.board.characters[key]);
    this.#travel(event);
    if (event.type === "fight_started") this.#lineUp();
    if (event.type === "moved") this.#move(key, event.path.at(-1));
    if (this.board.fight) this.#fight(event, key);
    return this.board;
  }

  #set(name, changes) {
    this.board = { ...this.board, [name]: { ...this.board[name], ...changes } };
  }

  #dress(key, changes) {
    this.#set("characters", { [key]: { ...this.board.characters[key], ...changes } });
  }

  #layField() {
    const parts = [...FIELD, "exploration"].map((name) => [name, this.after[name]]);
    this.board = { ...this.board, ...Object.fromEntries(parts) };
  }

  #lineUp() {
    if (!this.after.fight) return;
    this.#layField();
    this.#set("fight", { ...this.after.fight, round: 1, turn: null, order: [], cells: {}, targets: {} });
    for (const key of Object.keys(this.after.fight.cells)) {
      if (!about(this.ahead, key, ...ENTRANCES).length) this.#enter(key);
    }
  }

  /** A newcomer is known only as the command left it, so its steps and wounds are wound back. */
  #enter(key) {
    const [character, cell] = [this.after.characters[key], this.after.fight?.cells[key]];
    if (!character || !cell || !this.board.fight) return;
    if (!this.board.characters[key]) {
      const [wound] = about(this.ahead, key, "damage");
      const health = wound?.before === undefined ? {} : { hp: wound.before };
      this.#dress(key, {
        ...character,
        ...(wound && { alive: true, down: false, ...looking(4), ...health }),
      });
    }
    const start = about(this.ahead, key, "moved")[0]?.path[0] ?? cell;
    this.#set("fight", { cells: { ...this.board.fight.cells, [key]: start } });
    this.#reorder([...this.board.fight.order, key]);
  }

  #reorder(keys) {
    const known = this.after.fight?.order ?? [];
    const present = [...new Set(keys)];
    // Those who have yet to fall in this command keep their places, and the others take their final ones.
    const sorted = known.filter((key) => present.includes(key));
    this.#set("fight", { order: present.map((key) => (known.includes(key) ? sorted.shift() : key)) });
  }

  #health(event, { key, hp, max_hp: most, quarters }) {
    if (event.type === "died") {
      this.#dress(key, { alive: false, down: false, ...looking(0), ...(hp !== undefined && { hp: 0 }) });
    } else if (event.type === "downed") {
      this.#dress(key, { down: true, quarters: 0, looks: "down" });
    } else if (event.hp !== undefined && hp !== undefined) {
      this.#dress(key, { hp: event.hp, ...looking(quartersOf(event.hp, most)) });
    } else if (event.type === "damage" && event.damage) {
      // A foe's numbers are secret. Its bar falls to where it ends, by this blow's share of the damage.
      const last = about(this.ahead, key, "died", "downed").length
        ? 0
        : (this.after.characters[key]?.quarters ?? quarters);
      const toCome = damageOf(this.ahead, key);
      const left = Math.ceil(last + ((quarters - last) * toCome) / (toCome + event.damage));
      this.#dress(key, looking(Math.min(left, Math.max(3, last))));
    }
  }

  #travel({ type, cells, left }) {
    const { party } = this.board;
    if (type === "marched") this.#set("party", { cell: cells.at(-1), trail: [...party.trail, ...cells] });
    if (["marched", "ate", "rested", "food_changed"].includes(type)) this.#set("party", { food: left });
  }

  #move(key, cell) {
    const name = ["fight", "exploration"].find((part) => this.board[part]?.cells[key]);
    if (name) this.#set(name, { cells: { ...this.board[name].cells, [key]: cell } });
  }

  #fight({ type, round, target }, key) {
    const { cells, order, targets } = this.board.fight;
    if (type === "attack" || type === "moved")
      this.#set("fight", { targets: { ...targets, [key]: target?.key } });
    if (type === "turn" && cells[key]) this.#set("fight", { turn: key });
    if (type === "died" || type === "downed")
      this.#set("fight", { order: order.filter((other) => other !== key) });
    if (type === "round") {
      this.#set("fight", { round });
      this.#reorder(order);
    }
  }
}

/** Beats of `{parts, event, ms}`. Their parts, applied in order, turn `before` into `after`. */
export function unfold(before, after, events) {
  const story = new Story(before, after, events);
  const boards = events.map(() => story.tell());
  // The end of a fight is shown on its field. Any other last event already has the final board.
  if (events.at(-1)?.type !== "fight_ended") boards.pop();
  return [...boards, after].map((board, index) => ({
    parts: changedParts(boards[index - 1] ?? before, board),
    event: events[index],
    ms: events[index] ? holdOf(events[index]) : 0,
  }));
}
