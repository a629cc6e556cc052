// Asks for a forecast again and again, each time sending back the tally, until it is sharp or no longer shown.

import { element, post, t } from "./page.js";

const MOST_BATCHES = 40;
let woken = false;

async function sharpen(host) {
  const { asked } = host.dataset;
  const isWanted = () => host.isConnected && host.dataset.asked === asked;
  host.replaceChildren(element("small", "", t("forecasting")));
  let tally;
  for (let batch = 0; batch < MOST_BATCHES && isWanted(); batch++) {
    const reply = await post("forecast", { ...JSON.parse(asked), tally }).catch(() => null);
    if (!reply || !isWanted()) return;
    if (reply.error) {
      if (!tally) host.replaceChildren(element("small", "bad", reply.error.message));
      return;
    }
    host.innerHTML = reply.html;
    tally = reply.tally;
    if (reply.done) return;
  }
}

export default function forecast(host) {
  if (!woken) post("forecast/wake").catch(() => null);
  woken = true;
  if ("atOnce" in host.dataset) sharpen(host);
  else host.querySelector("button")?.addEventListener("click", () => sharpen(host));
}
