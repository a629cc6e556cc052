// The one dialog. htmx fills it; one that holds `data-live` is fetched again whenever the table changes.

import { onFrame, onSignal } from "./live.js";
import { on, raiseToasts, t, toast } from "./page.js";
import { mayDiscard, unsentIn } from "./unsent.js";

const dialog = document.getElementById("dialog");
const body = document.getElementById("dialog-body");
// What the dialog was about is no longer there, or no longer this seat's. A busy server is another matter.
const GONE = [401, 403, 404, 409];
let address = null;
let latest = 0;

export function closeDialog() {
  dialog.close();
}

export function openDialog(path) {
  address = path;
  return htmx.ajax("GET", path, { target: body, swap: "innerHTML" });
}

/** Something that has no address, and so cannot be fetched again. */
export function showInDialog(text) {
  address = null;
  return htmx.swap({ sourceElement: body, target: body, swap: "innerHTML", text });
}

async function morph() {
  const [asked, ticket] = [address, ++latest];
  const response = await fetch(asked).catch(() => null);
  const text = await response?.text();
  if (!response || !dialog.open || asked !== address || ticket !== latest) return;
  if (GONE.includes(response.status)) return closeDialog();
  if (!response.ok) return;
  await htmx.swap({ sourceElement: body, target: body, swap: "innerMorph", text });
  document.dispatchEvent(new Event("swapped"));
}

export function refreshDialog() {
  if (dialog.open && body.querySelector("[data-live]")) morph();
}

/** Show another address in the open dialog, which keeps its focus and its place. */
export function turnDialog(path) {
  address = path;
  morph();
}

on("click", "[hx-target='#dialog-body'][hx-get]", (opener) => {
  address = opener.getAttribute("hx-get");
});

on("click", "[data-opens]", ({ dataset }) => openDialog(dataset.opens));

new MutationObserver(() => {
  if (!body.firstElementChild || dialog.open) return;
  dialog.showModal();
  raiseToasts();
}).observe(body, { childList: true });

dialog.addEventListener("close", () => {
  if (!dialog.open) body.replaceChildren();
  raiseToasts();
});

function dismiss() {
  if (!mayDiscard(dialog)) return false;
  closeDialog();
  return true;
}

// By the key too, since a browser lets only the first of two cancellings be refused.
function askFirst(event) {
  event.preventDefault();
  dismiss();
}
dialog.addEventListener("cancel", (event) => event.target === dialog && event.cancelable && askFirst(event));
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && dialog.open && !event.isComposing && unsentIn(dialog)) askFirst(event);
});
dialog.addEventListener("mousedown", (event) => event.target === dialog && isBackdrop(event) && dismiss());
on("click", "[data-close]", (closer, event) => {
  // A link to the screen that is already under the dialog only has to uncover it.
  if (!dismiss() || closer.pathname === location.pathname) event.preventDefault();
});

function isBackdrop({ clientX, clientY }) {
  const box = dialog.getBoundingClientRect();
  return clientX < box.left || clientX > box.right || clientY < box.top || clientY > box.bottom;
}

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  if (!(ctx.response?.status >= 400)) return;
  toast(ctx.text?.startsWith("{") ? JSON.parse(ctx.text).error.message : t("server_failed"));
});

document.addEventListener("htmx:error", ({ detail }) => {
  // What `fetch` throws when there is no connection.
  if (detail.error instanceof TypeError && detail.ctx?.target === body) toast(t("server_away"));
});

onFrame(refreshDialog);
onSignal((signal) => signal.type === "presence" && refreshDialog());
