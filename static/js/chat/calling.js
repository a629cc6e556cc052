// When the table waits for this seat: the tab's title says so, a chime sounds, and a screen reader hears it.

import { onFrame } from "../live.js";
import { chime } from "./chime.js";
import { offerFocus } from "./focus.js";
import { sentenceOf, speak } from "./voice.js";

const title = document.title;
let last = null;

onFrame(({ events }) => {
  const call = document.querySelector("#call:not([data-paused])");
  document.title = call ? `● ${call.textContent} · ${title}` : title;
  document.body.toggleAttribute("data-called", Boolean(call));
  // A turn that goes on after someone else's answer is not announced again.
  if (!document.getElementById("call") || events.some(({ type }) => type === "turn")) last = null;
  if (!call || call.dataset.for === last) return;
  last = call.dataset.for;
  const prompt = document.getElementById(last);
  speak(prompt ? `${call.textContent}. ${sentenceOf(prompt)}` : call.textContent);
  chime();
  if (prompt) offerFocus(prompt);
});
