// Sending a command. It keeps its id and `expect` through retries, so it happens once or is refused as stale.

import { caughtUp, isScoped, seen } from "./live.js";
import { awaited, once, post, t, toast } from "./page.js";

const RETRY_MS = 1000;
const MOST_TRIES = 60;
// After these the command may have been kept, and only its id can tell.
const UNKNOWN_OUTCOMES = ["server_away", "database_away"];

// Plain HTTP has no `crypto.randomUUID`.
const newId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("");

async function deliver(command, path) {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const reply = await awaited(post(path, command));
    if (!UNKNOWN_OUTCOMES.includes(reply.error?.code)) return reply;
    if (tries === 0) toast(t("will_retry"));
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  return { error: { code: "offline", message: t("not_sent"), fields: {} } };
}

/** The faces that no roll has used wait in their field for the next. */
async function deliverWithDice(command, path) {
  const field = () => document.getElementById("entered-dice");
  const dice = field()?.value.match(/\d+/g)?.map(Number);
  // A form that edits something brings an `expect` of its own: the seq that it was made at.
  const expect = isScoped(command.type) ? seen() : undefined;
  const reply = await deliver({ id: newId(), expect, dice, ...command }, path);
  if (reply.dice_used && field()) {
    field().value = field().value.replace(new RegExp(`^(\\D*\\d+(?!\\d)){0,${reply.dice_used}}\\D*`), "");
  }
  return reply;
}

/**
 * Resolves to `{ok, seq, events}` or `{ok: false, error}`. A refusal is shown, unless `quiet`.
 * On a slow line people tap again, so a command that is still on its way is not sent a second time.
 */
export async function send(command, { quiet = false, path = "commands" } = {}) {
  const reply = await once(JSON.stringify(command), () => deliverWithDice(command, path));
  if (reply.error && !quiet) toast(reply.error.message);
  return { ok: !reply.error, ...reply };
}

let queue = Promise.resolve();

/**
 * Send what `plan()` gives, if anything, once earlier commands sent this way are on the page.
 * So a stroke sees the last one, and a quick Ctrl+Z takes back the stroke before it and no other.
 */
export function sendInTurn(plan) {
  const sent = queue.then(async () => {
    const command = plan();
    const reply = command ? await send(command) : { ok: false };
    if (reply.ok) await caughtUp(reply.seq);
    return reply;
  });
  queue = sent.catch(reportError);
  return sent;
}
