// The picture that the GM shows. Whoever puts it aside is left in peace until the next one.

import { recall, remember } from "../memory.js";
import { on } from "../page.js";

const { classList } = document.body;
let aside = recall("picture-aside");
// The showing that is open, and what had the focus before it.
let open = null;
let focused = null;

const picture = () => document.getElementById("shown-picture");

export default function follow() {
  const since = picture()?.dataset.since;
  const wanted = since && (since !== aside || classList.contains("on-air")) ? since : null;
  if (wanted === open) return;
  if (!open) focused = document.activeElement;
  open = wanted;
  classList.toggle("picture-open", Boolean(open));
  // Someone who is typing goes on typing.
  if (!open) focused?.focus({ preventScroll: true });
  else if (!document.activeElement.matches("input, textarea")) picture().focus();
}

function putAside(since) {
  aside = since;
  remember("picture-aside", since);
  follow();
}

on("click", ".put-aside, .shown-picture img", () => putAside(open));
on("click", ".picture-again", () => putAside(null));
document.addEventListener("swapped", follow);
addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Escape" || !open || document.querySelector("dialog[open]")) return;
    // Or the map under it would drop its route.
    event.stopPropagation();
    putAside(open);
  },
  { capture: true },
);
