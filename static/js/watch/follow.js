// Following the table as a spectator. Frames are taken from htmx, unfolded, and shown at a watchable pace.

import { edited } from "../edits.js";
import { board, receive, seen } from "../live.js";
import { statics } from "../page.js";
import { unfold } from "./beats.js";
import { addLine } from "./lines.js";
import { Pacer } from "./pacer.js";

const HOLDING = "#panel-watch-holding";
const { body } = document;
// The board as the server has it, which the page may be a few beats behind.
let latest = { ...board };

/** Put pushed panels and the log in their places, where this page has them. */
function swap(pieces) {
  for (const piece of pieces) {
    const place = document.querySelector(piece.id ? `#${piece.id}` : piece.getAttribute("hx-target"));
    if (!place || place.innerHTML === piece.innerHTML) continue;
    place.replaceChildren(...piece.childNodes);
    htmx.process(place);
  }
  if (pieces.length) document.dispatchEvent(new Event("swapped"));
}

function piecesOf({ content = "" }) {
  const template = document.createElement("template");
  template.innerHTML = content;
  return [...template.content.children];
}

function play({ parts, event, seq = seen(), pieces = [] }, ms) {
  // A beat may still be playing after the line has dropped, and must not pass for a sign of life.
  const { connection } = body.dataset;
  if (ms) body.dataset.unfolding = "";
  addLine(event);
  swap(pieces);
  receive({ seq, board: parts, events: event ? [event] : [] });
  body.dataset.connection = connection;
}

const pacer = new Pacer(play, () => delete body.dataset.unfolding);

function startAfresh(frame) {
  // Nobody is there to reload a stream's source after an upgrade.
  if (!statics.endsWith(`/${frame.version}`)) return location.reload();
  pacer.clear();
  latest = frame.board;
  swap(piecesOf(frame));
  receive(frame);
}

function queue(frame) {
  const before = latest;
  latest = edited(before, frame.edits);
  const beats = unfold(before, latest, frame.events);
  // The holding screen waits for nothing.
  const pieces = piecesOf(frame);
  swap(pieces.filter((piece) => piece.matches(HOLDING)));
  Object.assign(beats.at(-1), { seq: frame.seq, pieces: pieces.filter((piece) => !piece.matches(HOLDING)) });
  pacer.add(beats);
}

document.addEventListener("htmx:ws:before:message:incoming", (event) => {
  const frame = JSON.parse(event.detail.message.data);
  if (frame.seq === undefined) return;
  event.preventDefault();
  if (frame.reset) startAfresh(frame);
  else queue(frame);
});
