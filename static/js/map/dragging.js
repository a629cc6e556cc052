// Dragging a token. A gesture is one thing only: a tap, a drop, or nothing if anything interrupts it.

import { toPoint } from "./leaflet.js";

// A finger may slip this many pixels and still tap.
export const SLIP = 6;
// Within this many pixels of the map's edge, a held token pans it.
const EDGE = 20;
const EDGE_SPEED = 8;

/** A mouse clicks at the end of a drag and a finger does not, so the next gesture ends the wait for it. */
export function swallowClick(element) {
  const waiting = new AbortController();
  const options = { capture: true, once: true, signal: waiting.signal };
  element.addEventListener("click", (event) => event.stopPropagation(), options);
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => waiting.abort(), options);
}

function edgePush(map, pointer) {
  const at = map.mouseEventToContainerPoint(pointer);
  const push = (offset, length) => (Number(offset > length - EDGE) - Number(offset < EDGE)) * EDGE_SPEED;
  return [push(at.x, map.getSize().x), push(at.y, map.getSize().y)];
}

/** Follow a pressed pointer. A tap calls none of `move(point, event)`, `drop(point, event)` and `cancel()`. */
export function followDrag(map, press, drag) {
  const listening = new AbortController();
  const on = (type, listener) =>
    addEventListener(type, listener, { capture: true, signal: listening.signal });
  const pointOf = (event) => toPoint(map.mouseEventToLatLng(event));
  let latest = null;
  let interrupted = false;

  const panAtEdge = () => {
    if (interrupted || listening.signal.aborted) return;
    const push = edgePush(map, latest);
    if (push.some(Boolean)) {
      map.panBy(push, { animate: false });
      drag.move(pointOf(latest), latest);
    }
    requestAnimationFrame(panAtEdge);
  };
  const interrupt = () => {
    if (latest && !interrupted) drag.cancel();
    interrupted = true;
  };
  const finish = () => {
    listening.abort();
    map.dragging.enable();
  };

  map.dragging.disable();
  on("pointermove", (event) => {
    if (interrupted || event.pointerId !== press.pointerId) return;
    if (!latest && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < SLIP) return;
    if (!latest) requestAnimationFrame(panAtEdge);
    latest = event;
    drag.move(pointOf(event), event);
  });
  on("pointerup", (event) => {
    if (event.pointerId !== press.pointerId) return;
    finish();
    if (latest || interrupted) swallowClick(map.getContainer());
    if (latest && !interrupted) drag.drop(pointOf(event), event);
  });
  on("pointerdown", interrupt);
  on("keydown", (event) => event.code === "Escape" && interrupt());
  for (const type of ["pointercancel", "blur"]) {
    on(type, (event) => {
      if (type === "blur" && event.target !== window) return;
      interrupt();
      finish();
    });
  }
}
