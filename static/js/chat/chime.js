// The sound that calls a player, and its switch in the menu. It is off until someone asks for it.

import { recall, remember } from "../memory.js";
import { on } from "../page.js";

const HERTZ = [660, 880];
const NOTE_GAP = 0.13;
const RING = 0.6;

let isWanted = Boolean(recall("sound"));
let audio = null;

/** A browser lets a page make a sound only after a gesture, and may take that back when the screen locks. */
function wake() {
  if (!isWanted) return;
  audio ??= new AudioContext();
  audio.resume();
}

export function chime() {
  if (!isWanted) return;
  wake();
  // Notes given to a sleeping context would all ring at the next tap.
  if (audio.state !== "running" && !navigator.userActivation?.isActive) return;
  HERTZ.forEach((frequency, index) => {
    const start = audio.currentTime + index * NOTE_GAP;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + RING);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + RING);
  });
}

function showSwitch() {
  document.querySelector(".sound-switch")?.setAttribute("aria-pressed", isWanted);
}

on("click", ".sound-switch", () => {
  isWanted = !isWanted;
  remember("sound", isWanted);
  showSwitch();
  chime();
});
for (const gesture of ["pointerup", "keydown"]) document.addEventListener(gesture, wake);
document.addEventListener("swapped", showSwitch);
showSwitch();
