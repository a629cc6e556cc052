// The state that the server pushes. htmx owns the socket and swaps the panels; this keeps the rest.

import { changedParts, edited } from "./edits.js";

const state = JSON.parse(document.getElementById("state").textContent);
const frameListeners = [];
const signalListeners = [];
const NOT_ADMITTED = 1008;
const RETRY_MS = 300;
const FRAME_WAIT_MS = 3000;
let refusals = 0;

/** The parts of the view that scripts draw from, by name. */
export const board = state.board;

/** The seq that this page shows, which commands send as `expect`. */
export const seen = () => state.seq;

/** Whether a command is refused when what it acts on has changed since this page showed it. */
export const isScoped = (type) => Boolean(state.scoped?.includes(type));

const awaited = new Set();

/** Resolves once the page shows this seq. A change that the page cannot see brings no frame, so not for ever. */
export function caughtUp(seq) {
  return new Promise((resolve) => {
    if (seen() >= seq) return resolve();
    const waiter = { seq, resolve };
    awaited.add(waiter);
    setTimeout(() => resolve(awaited.delete(waiter)), FRAME_WAIT_MS);
  });
}

/** Call `listener({board, changed, events, reset})` now, and after every change. */
export function onFrame(listener) {
  frameListeners.push(listener);
  listener({ board, changed: new Set(Object.keys(board)), events: [], reset: true });
}

/** Call `listener(signal)` for what is pushed but not kept. */
export function onSignal(listener) {
  signalListeners.push(listener);
}

/** Take in `{seq, board, events, reset}`. A page that paces or replays its frames calls this itself. */
export function receive(frame) {
  const gone = frame.reset ? Object.keys(board).filter((name) => !(name in frame.board)) : [];
  const parts = { ...Object.fromEntries(gone.map((name) => [name, null])), ...frame.board };
  const changed = new Set();
  for (const [name, part] of Object.entries(parts)) {
    // On connecting the server sends everything, most of which the page already has.
    if (frame.reset && JSON.stringify(part) === JSON.stringify(board[name] ?? null)) continue;
    changed.add(name);
    if (part === null) delete board[name];
    else board[name] = part;
  }
  state.seq = frame.seq;
  document.body.dataset.seq = frame.seq;
  document.body.dataset.connection = "open";
  for (const listener of frameListeners) {
    listener({ board, changed, events: frame.events ?? [], reset: Boolean(frame.reset) });
  }
  for (const { seq, resolve } of awaited) if (frame.seq >= seq) resolve();
}

document.addEventListener("htmx:ws:after:message:incoming", (event) => {
  const frame = JSON.parse(event.detail.message.data);
  if (frame.signal) for (const listener of signalListeners) listener(frame.signal);
  if (frame.edits) frame.board = changedParts(board, edited(board, frame.edits));
  if (frame.seq !== undefined) receive(frame);
  if (frame.content) document.dispatchEvent(new Event("swapped"));
});

// A link can come back: the GM's own browser gets a new cookie, and a deleted campaign is brought back.
// So a page that is shut out goes on trying, though ever more slowly.
document.addEventListener("htmx:ws:close", ({ detail: { code, connection } }) => {
  refusals = code === NOT_ADMITTED ? refusals + 1 : 0;
  connection.config.reconnectDelay = Math.min(RETRY_MS * 2 ** refusals, connection.config.reconnectMaxDelay);
  document.body.dataset.connection = refusals > 1 ? "revoked" : "lost";
});
document.addEventListener("htmx:ws:before:message:incoming", () => (refusals = 0));

// A page that comes back from the browser's cache has lost its socket for good.
addEventListener("pageshow", (event) => event.persisted && location.reload());
