// A replay as a row of steps, and the page put at any one of them.

import { changedParts, edited } from "../edits.js";
import { board, receive } from "../live.js";
import { unfold } from "../watch/beats.js";
import { addLine, MOST_LINES } from "../watch/lines.js";

/** A step is a beat that takes time or has a line, with the unremarkable ones that follow it. */
function stepsOf(start, frames) {
  const steps = [{ parts: {}, ms: 400 }];
  let before = start;
  let isOver = false;
  for (const { edits, events } of frames) {
    const after = edited(before, edits);
    for (const beat of unfold(before, after, events)) {
      // A fight's replay closes on its field, and not on the world that follows.
      const parts = isOver ? {} : beat.parts;
      if (beat.ms || beat.event?.line) steps.push({ ...beat, parts });
      else Object.assign(steps.at(-1).parts, parts);
      isOver ||= beat.event?.type === "fight_ended";
    }
    before = after;
  }
  return steps;
}

export class Tape {
  #start = { ...board };
  #steps;
  #first;
  place = 0;

  constructor(frames) {
    this.#steps = stepsOf(this.#start, frames);
    // It opens on its field too, and not on the march that led there.
    const opensFight = this.#steps.findIndex(({ event }) => event?.type === "fight_started");
    const isFight = this.#steps.some(({ event }) => event?.type === "fight_ended");
    this.#first = isFight ? opensFight : 0;
    this.seek(0);
  }

  get last() {
    return this.#steps.length - 1 - this.#first;
  }

  get step() {
    return this.#steps[this.#first + this.place];
  }

  /** One step on, with its moves and blows. */
  advance() {
    if (this.place === this.last) return;
    this.place += 1;
    const { parts, event } = this.step;
    addLine(event);
    receive({ seq: 0, board: parts, events: [event] });
  }

  seek(place) {
    this.place = Math.max(0, Math.min(this.last, place));
    const played = this.#steps.slice(0, this.#first + this.place + 1);
    const then = Object.assign({ ...this.#start }, ...played.map((step) => step.parts));
    const lines = played.filter((step) => step.event?.line).slice(-MOST_LINES);
    document.getElementById("log").replaceChildren();
    for (const { event } of lines) addLine(event);
    // The caption gets the line, and the map no event to act out.
    receive({
      seq: 0,
      board: changedParts(board, then),
      events: [{ type: "sought", line: this.step.event?.line }],
    });
  }
}
