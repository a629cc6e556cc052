// The quick menu of one token or of several. The server words it.

import { fetchHtml, on } from "../page.js";

const menu = document.getElementById("token-menu");
const EDGE = 8;
let opener = null;
let latest = 0;

export function closeMenu() {
  latest++;
  if (!menu?.matches(":popover-open")) return;
  const hadFocus = menu.contains(document.activeElement);
  menu.hidePopover();
  if (hadFocus) opener?.focus({ preventScroll: true });
}

/** Beside `anchor`, on whichever side has room. */
function place(anchor) {
  const { left, right, top } = anchor.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = menu;
  const x = right + EDGE + width < innerWidth ? right + EDGE : left - EDGE - width;
  menu.style.setProperty("--x", `${Math.max(EDGE, x)}px`);
  menu.style.setProperty("--y", `${Math.max(EDGE, Math.min(top, innerHeight - height - EDGE))}px`);
}

export async function openMenu(keys, anchor) {
  const ticket = ++latest;
  const text = (await fetchHtml(`dialog/token?subject=${encodeURIComponent(keys)}`))?.trim();
  if (!menu || !text || ticket !== latest) return;
  menu.innerHTML = text;
  htmx.process(menu);
  opener = anchor;
  menu.togglePopover(true);
  place(anchor);
  // A phone would cover the menu with its keyboard.
  ((matchMedia("(pointer: fine)").matches && menu.querySelector("input")) || menu).focus();
}

on("click", "[data-token-menu]", (button) => openMenu(button.dataset.tokenMenu, button));
on("click", "#token-menu :is([hx-get], [data-speak-as], [data-select])", closeMenu);
menu?.addEventListener("sent", closeMenu);
// By hand: a browser's own dismissal would take the release of the right button for a click outside.
addEventListener("pointerdown", ({ target }) => menu?.contains(target) || closeMenu(), { capture: true });
addEventListener("keydown", ({ code }) => code === "Escape" && closeMenu());
