// Asks for a forecast again and again, each time sending back the tally, until it is sharp or no longer shown.
// It asks once more after any change at the table: the server starts afresh if that bears on the fight.

import { readForm } from "./forms.js";
import { onFrame, seen } from "./live.js";
import { element, post, t } from "./page.js";

const MOST_BATCHES = 40;
let woken = false;

/** `asked` gives what to forecast now, or nothing. Returns what to call when that may have changed. */
function follow(host, asked = () => JSON.parse(host.dataset.asked)) {
  const now = () => JSON.stringify([seen(), asked()]);
  let tally;
  let shownFor = null;
  let isAsking = false;

  async function sharpen() {
    if (isAsking || !host.isConnected || shownFor === now()) return;
    isAsking = true;
    for (let batches = 0, done = false; host.isConnected; batches++) {
      if (shownFor === now() && (done || batches >= MOST_BATCHES)) break;
      shownFor = now();
      if (!asked()) {
        host.replaceChildren();
        break;
      }
      if (!host.firstChild) host.append(element("small", "", t("forecasting")));
      const reply = await post("forecast", { ...asked(), tally });
      if (reply.error && shownFor !== now()) continue;
      if (reply.error) {
        // Figures that may be out of date are worse than none.
        if (!tally || host.ariaBusy === "true")
          host.replaceChildren(element("small", "bad", reply.error.message));
        break;
      }
      host.innerHTML = reply.html;
      host.ariaBusy = String(shownFor !== now());
      ({ tally, done } = reply);
    }
    host.ariaBusy = "false";
    isAsking = false;
  }

  function update() {
    if (!host.isConnected) return;
    if (shownFor !== now()) host.ariaBusy = "true";
    sharpen();
  }

  host.replaceChildren();
  onFrame(update);
  return update;
}

function followForm(host) {
  const form = host.closest("form");
  const asked = () => {
    const fight = readForm(form);
    const hasFoes = fight.foes?.length || Object.values(fight.monsters ?? {}).some(Boolean);
    return (hasFoes || host.dataset.ofForm) && form.matches(":valid") ? { fight } : null;
  };
  form.addEventListener("input", follow(host, asked));
}

export function wake() {
  if (!woken) post("forecast/wake");
  woken = true;
}

export default function forecast(host) {
  wake();
  if ("ofForm" in host.dataset) followForm(host);
  else if ("atOnce" in host.dataset) follow(host);
  else host.querySelector("button")?.addEventListener("click", () => follow(host));
}
