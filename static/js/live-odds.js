// The GM's chances for the fight that is on. It asks only in a lull, one batch at a time, and never from a hidden tab.

import { board, onFrame, seen } from "./live.js";
import { post } from "./page.js";

const LULL_MS = 1200;
const MOST_BATCHES = 8;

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
    const reply = await post("forecast", { live: true, tally });
    isAsking = false;
    // No figure is better than an old one.
    if (!reply.tally) return host.replaceChildren();
    tally = reply.tally;
    if (askedAt !== seen()) return wait();
    const goesOn = !reply.done && ++batches < MOST_BATCHES;
    // The last figure stays, dimmed, until there are enough fights for a new one.
    if (reply.html.trim() || !goesOn) {
      host.innerHTML = reply.html.trim();
      host.ariaBusy = "false";
    }
    if (goesOn) ask();
  }

  onFrame(({ changed }) => {
    if (!["fight", "characters", "decisions"].some((part) => changed.has(part))) return;
    batches = 0;
    host.ariaBusy = "true";
    wait();
  });
}
