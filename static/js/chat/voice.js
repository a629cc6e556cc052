// What a screen reader is told as it happens.

import { element } from "../page.js";
import { onNewLines } from "./news.js";

const MOST_LINES = 12;
const dialog = document.getElementById("dialog");

// All that is outside an open dialog is silent, so the dialog has a voice of its own.
const [outside, inside] = [document.body, dialog].map((parent) => {
  const voice = element("div", "voice visually-hidden");
  voice.setAttribute("aria-live", "polite");
  parent?.append(voice);
  return voice;
});

export function speak(...sentences) {
  const voice = dialog?.open ? inside : outside;
  voice.append(...sentences.map((sentence) => element("p", "", sentence)));
  while (voice.childElementCount > MOST_LINES) voice.firstElementChild.remove();
}

/** Its text, without what is only drawn or only a link to a rule. */
export function sentenceOf(part) {
  const copy = part.cloneNode(true);
  for (const decoration of copy.querySelectorAll("[aria-hidden], .rule-link, .attack-rolls, form"))
    decoration.remove();
  for (const block of copy.querySelectorAll("p, small, h2, button")) block.append(" ");
  return copy.textContent.replace(/\s+/g, " ").trim();
}

onNewLines((lines) => speak(...lines.slice(-MOST_LINES).map(sentenceOf)));
