// The GM's chances for the fight that is on. It asks only in a lull, one batch at a time, and never from a hidden tab.

import { board, onFrame, seen } from "./live.js";
import { post } from "./page.js";

const LULL_MS = 1200;
const MOST_BATCHES = 4;

export default function liveOdds(host) {
  let [timer, tally, isAsking] = [];
  let batches = 0;

  function wait() {
    clearTimeout(timer);
    if (host.isConnected) timer = setTimeout(ask, LULL_MS);
  }

  async function ask() {
    if (!board.fight || !host.isConnected) return;
    if (isAsking || document.hidden) return wait();
    isAsking = true;
    const askedAt = seen();
    const reply = await post("forecast", { live: true, tally }).catch(() => ({}));
    isAsking = false;
    // No figure is better than an old one.
    if (!reply.html) return host.replaceChildren();
    if (host.innerHTML !== reply.html) host.innerHTML = reply.html;
    host.ariaBusy = String(askedAt !== seen());
    tally = reply.tally;
    if (askedAt !== seen() || (!reply.done && ++batches < MOST_BATCHES)) wait();
  }

  onFrame(({ changed }) => {
    if (!["fight", "characters", "decisions"].some((part) => changed.has(part))) return;
    batches = 0;
    host.ariaBusy = "true";
    wait();
  });
}
