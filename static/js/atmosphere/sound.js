// Playing what the table hears, once this person has touched the page, and the button that mutes it.

import { recall, remember } from "../memory.js";
import { base, t } from "../page.js";
import { Channel } from "./channel.js";
import { setVolumes, volumes } from "./volume.js";

const CHANGING_SCREENS_MS = 10_000;
const { body } = document;
// The stream's sound panel is there for nothing else, and nobody can touch it.
const isOnAir = body.classList.contains("on-air");
const otherTabs = isOnAir ? null : new BroadcastChannel(base);

/** Whoever goes from the table to a sheet has touched the page, and the music goes on from where it was. */
function carriedOver() {
  const [left, isReload] = [
    recall("listening"),
    performance.getEntriesByType("navigation")[0]?.type === "reload",
  ];
  remember("listening", null);
  return left && !isReload && Date.now() - left.at < CHANGING_SCREENS_MS ? left : null;
}

const carried = carriedOver();
let isTouched = isOnAir || "touched" in body.dataset || Boolean(carried);
let context = null;
let channels = {};

const button = () => document.getElementById("mute");

function isWaiting() {
  const isBlocked = context?.state !== "running" || Object.values(channels).some((it) => it.isBlocked);
  return !volumes.muted && (!isTouched || isBlocked);
}

function showButton() {
  if (!button()) return;
  button().setAttribute("aria-pressed", volumes.muted);
  button().classList.toggle("waiting", isWaiting());
  button().title = isWaiting() ? t("sound_waiting") : button().getAttribute("aria-label");
}

function start() {
  context = new AudioContext();
  context.addEventListener("statechange", showButton);
  const made = (name) => [name, new Channel(name, context, carried?.[name], showButton)];
  channels = Object.fromEntries(["music", "ambience"].map(made));
}

export default function follow() {
  const playing = JSON.parse(button()?.dataset.playing ?? "{}");
  if (isTouched && !context) start();
  for (const [name, channel] of Object.entries(channels)) {
    const { file = null, volume = 0 } = playing[name] ?? {};
    const own = isOnAir ? 100 : isTouched && !volumes.muted ? volumes[name] : 0;
    // Squared, since the ear hears loudness by ratios.
    channel.set(file, ((volume * own) / 100 ** 2) ** 2);
  }
  showButton();
}

function touch({ type, target }) {
  // A first tap on the button asks for the sound, as a tap anywhere does.
  if (type === "click" && target.closest?.("#mute") && !isWaiting()) setVolumes({ muted: !volumes.muted });
  isTouched = true;
  otherTabs?.postMessage("touched");
  if (!context) start();
  context.resume();
  for (const channel of Object.values(channels)) channel.unlock();
  follow();
}

for (const gesture of ["click", "keydown"]) addEventListener(gesture, touch, { capture: true });
for (const change of ["swapped", "volumes"]) document.addEventListener(change, follow);

// Of one seat's tabs only the last touched plays, or they would echo each other.
if (isTouched) otherTabs?.postMessage("touched");
otherTabs?.addEventListener("message", () => {
  isTouched = false;
  Object.assign(volumes, recall("volumes"));
  follow();
});

addEventListener("pagehide", () => {
  const positions = Object.entries(channels).map(([name, channel]) => [name, channel.position]);
  if (isTouched && !isOnAir) remember("listening", { at: Date.now(), ...Object.fromEntries(positions) });
});
