// Importing a rule pack: a file of the GM's or one that Waytable ships, after a look at what it would change.

import { closeDialog, showInDialog } from "../dialog.js";
import { awaited, on, once, post, t, toast } from "../page.js";

let chosen;

const send = (address) =>
  awaited(post(`${address}${chosen.ready ? `?ready=${chosen.ready}` : ""}`, chosen.file));

/** Resolves to why the pack is refused, if it is. */
export async function previewPack(pack) {
  chosen = pack;
  const reply = await send("imports/rules/preview");
  if (reply.html) showInDialog(reply.html);
  return reply.error?.message;
}

on("click", "[data-import-pack]", async () => {
  const reply = await once("imports/rules", () => send("imports/rules"));
  if (!reply.error) closeDialog();
  toast(reply.error?.message ?? t("pack_imported"));
});
