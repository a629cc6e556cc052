// Playing beats at a pace that a stranger can follow, and faster when more are waiting.

// A command is over within this long of its arrival, however much it holds.
const LONGEST_MS = 10_000;
// How long a command may wait for those before it.
const PATIENCE_MS = 2500;
const MOST_WAITING = 300;
// A beat shorter than this would not be seen, and is not waited for.
const SHORTEST_MS = 30;

export class Pacer {
  #play;
  #rest;
  #waiting = [];
  #timer = null;

  /** `play(beat, ms)` shows a beat for so long, and `rest()` is called when the last has had its time. */
  constructor(play, rest) {
    this.#play = play;
    this.#rest = rest;
  }

  add(beats) {
    const length = beats.reduce((sum, beat) => sum + beat.ms, 0);
    const due = performance.now() + Math.min(LONGEST_MS, length + PATIENCE_MS);
    for (const beat of beats) this.#waiting.push({ beat, due });
    // A hidden tab's timers hardly run, so what piles up is played without them.
    if (this.#timer === null || this.#waiting.length > MOST_WAITING) this.#next();
  }

  clear() {
    this.#waiting = [];
    this.#next();
  }

  /** The share of its time that each beat can have, for every command to be over when it is due. */
  #pace() {
    if (this.#waiting.length > MOST_WAITING) return 0;
    const now = performance.now();
    let [pace, needed] = [1, 0];
    for (const { beat, due } of this.#waiting) {
      needed += beat.ms;
      if (needed) pace = Math.min(pace, Math.max(0, due - now) / needed);
    }
    return pace;
  }

  #next() {
    clearTimeout(this.#timer);
    this.#timer = null;
    while (this.#waiting.length) {
      const pace = this.#pace();
      const { beat } = this.#waiting.shift();
      const ms = beat.ms * pace;
      this.#play(beat, ms);
      if (ms < SHORTEST_MS) continue;
      this.#timer = setTimeout(() => this.#next(), ms);
      return;
    }
    this.#rest();
  }
}
