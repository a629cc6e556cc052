// The editor's own undo, apart from play's. An edit is `{redo, undo}`, each of which makes a command or nothing.

import { send } from "../../command.js";
import { onFrame, seen } from "../../live.js";

const KEPT = 100;
const FRAME_WAIT_MS = 3000;

export class History {
  #stacks = { undo: [], redo: [] };
  #buttons = {};
  #queue = Promise.resolve();
  #onFrame = () => {};

  constructor(root) {
    for (const way of ["undo", "redo"]) {
      this.#buttons[way] = root.querySelector(`[data-${way}]`);
      this.#buttons[way].addEventListener("click", () => this.#step(way));
    }
    onFrame(() => this.#onFrame());
    // Ahead of the bar's hotkey, which would take back a move of the game.
    addEventListener("keydown", (event) => this.#hotkey(event), { capture: true });
  }

  /** `plan()` is called once earlier edits have come back, so that it sees what they did. */
  add(plan) {
    return this.#inTurn(async () => {
      const edit = plan();
      if (!(await this.#send(edit.redo()))) return;
      this.#stacks = { undo: [...this.#stacks.undo, edit].slice(-KEPT), redo: [] };
    });
  }

  #hotkey(event) {
    const isTyping = event.target.closest?.("dialog, [type=number]");
    if (!(event.ctrlKey || event.metaKey) || !["KeyZ", "KeyY"].includes(event.code) || isTyping) return;
    event.preventDefault();
    event.stopPropagation();
    this.#step(event.shiftKey || event.code === "KeyY" ? "redo" : "undo");
  }

  #step(way) {
    this.#inTurn(async () => {
      const edit = this.#stacks[way].pop();
      if (edit && (await this.#send(edit[way]()))) this.#stacks[way === "undo" ? "redo" : "undo"].push(edit);
    });
  }

  #inTurn(work) {
    this.#queue = this.#queue.then(work).catch(reportError);
    return this.#queue.then(() => {
      for (const [way, button] of Object.entries(this.#buttons)) button.disabled = !this.#stacks[way].length;
    });
  }

  async #send(command) {
    const reply = command && (await send(command));
    if (!reply?.ok) return false;
    await new Promise((resolve) => {
      this.#onFrame = () => seen() >= reply.seq && resolve();
      this.#onFrame();
      setTimeout(resolve, FRAME_WAIT_MS);
    });
    return true;
  }
}
