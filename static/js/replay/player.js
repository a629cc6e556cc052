// A replay's controls: play, pause, a step either way, speed and the slider.

import { fetchJson, t, toast } from "../page.js";
import { Tape } from "./tape.js";

// Talk takes no time on the watch page, where it comes at the speaker's own pace.
const SHORTEST_MS = 700;

async function load(address) {
  const recording = await fetchJson(address);
  if (recording.error || recording.cut) toast(recording.error?.message ?? t("replay_cut"));
  return recording.frames;
}

export default async function player(controls) {
  const frames = await load(controls.dataset.recording);
  if (!frames) return;
  const tape = new Tape(frames);
  const { back, play, on, place, speed } = controls.elements;
  const scroller = document.querySelector(".log-scroll");
  let timer = null;

  /** Show where the tape is, and go on from there or stay. */
  function settle(playing) {
    const goesOn = playing && tape.place < tape.last;
    clearTimeout(timer);
    timer = goesOn ? setTimeout(playOn, (tape.step.ms || SHORTEST_MS) / speed.value) : null;
    document.body.classList.toggle("playing", goesOn);
    play.ariaLabel = play.title = t(goesOn ? "replay_pause" : "replay_play");
    place.value = tape.place;
    controls.querySelector(".transport-count").textContent = `${tape.place} / ${tape.last}`;
    scroller.scrollTop = scroller.scrollHeight;
  }

  function playOn() {
    tape.advance();
    settle(true);
  }

  function toggle() {
    if (tape.place === tape.last) tape.seek(0);
    settle(timer === null);
  }

  function stepBy(steps) {
    if (steps > 0) tape.advance();
    else tape.seek(tape.place - 1);
    settle(false);
  }

  play.addEventListener("click", toggle);
  back.addEventListener("click", () => stepBy(-1));
  on.addEventListener("click", () => stepBy(1));
  speed.addEventListener("change", () => settle(timer !== null));
  place.addEventListener("input", () => {
    tape.seek(place.valueAsNumber);
    settle(false);
  });
  // By the keys' places, as in a video player, so that they work on any layout.
  const keys = { KeyK: toggle, Space: toggle, Comma: () => stepBy(-1), Period: () => stepBy(1) };
  document.addEventListener("keydown", (event) => {
    const isTaken = event.code === "Space" && event.target.closest("button, select, a");
    if (!keys[event.code] || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.code]();
  });

  place.max = tape.last;
  controls.disabled = false;
  settle(true);
}
