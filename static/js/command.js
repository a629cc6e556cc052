// Sending a command. It keeps its id and `expect` through retries, so it happens once or is refused as stale.

import { seen } from "./live.js";
import { post, t, toast } from "./page.js";

const RETRY_MS = 1000;
const MOST_TRIES = 60;

// Plain HTTP has no `crypto.randomUUID`.
const newId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("");

async function deliver(command) {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    try {
      return await post("commands", command);
    } catch {
      if (tries === 0) toast(t("will_retry"));
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  return { error: { code: "offline", message: t("not_sent"), fields: {} } };
}

/** Resolves to `{ok, seq, events}` or `{ok: false, error}`. A refusal is shown, unless `quiet`. */
export async function send(command, { quiet = false } = {}) {
  const faces = document.getElementById("entered-dice");
  const dice = faces?.value.match(/\d+/g)?.map(Number);
  const reply = await deliver({ id: newId(), expect: seen(), dice, ...command });
  if (reply.error && !quiet) toast(reply.error.message);
  // Faces wait in their field until some roll has used them.
  if (dice && JSON.stringify(reply.events ?? []).includes('"entered":true')) faces.value = "";
  return { ok: !reply.error, ...reply };
}
