// Asks for a forecast again and again, each time sending back the tally, until it is sharp or no longer shown.
// It asks once more after any change at the table: the server starts afresh if that bears on the fight.

import { onFrame, seen } from "./live.js";
import { element, post, t } from "./page.js";

const MOST_BATCHES = 40;
let woken = false;

function follow(host) {
  let tally;
  let shownFor = null;
  let isAsking = false;

  async function sharpen() {
    if (isAsking || !host.isConnected || shownFor === seen()) return;
    isAsking = true;
    for (let batches = 0, done = false; host.isConnected; batches++) {
      if (shownFor === seen() && (done || batches >= MOST_BATCHES)) break;
      shownFor = seen();
      const reply = await post("forecast", { ...JSON.parse(host.dataset.asked), tally }).catch(() => ({
        error: { message: t("chat_unreachable") },
      }));
      if (reply.error) {
        // Figures that may be out of date are worse than none.
        if (!tally || host.ariaBusy === "true")
          host.replaceChildren(element("small", "bad", reply.error.message));
        break;
      }
      host.innerHTML = reply.html;
      host.ariaBusy = String(shownFor !== seen());
      ({ tally, done } = reply);
    }
    host.ariaBusy = "false";
    isAsking = false;
  }

  host.replaceChildren(element("small", "", t("forecasting")));
  onFrame(() => {
    if (shownFor !== seen()) host.ariaBusy = "true";
    sharpen();
  });
}

export default function forecast(host) {
  if (!woken) post("forecast/wake").catch(() => null);
  woken = true;
  if ("atOnce" in host.dataset) follow(host);
  else host.querySelector("button")?.addEventListener("click", () => follow(host));
}
