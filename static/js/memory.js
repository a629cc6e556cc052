// What this browser remembers for this seat. Storage may be full or forbidden, and then it only forgets.

import { base } from "./page.js";

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`${base}/${name}`));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(`${base}/${name}`);
    else localStorage.setItem(`${base}/${name}`, JSON.stringify(value));
  } catch {
    // Nothing kept here is needed to play.
  }
}
