// The one dialog. htmx fills it; one that holds `data-live` is fetched again whenever the table changes.

import { onFrame, onSignal } from "./live.js";
import { on, t, toast } from "./page.js";

const dialog = document.getElementById("dialog");
const body = document.getElementById("dialog-body");
let address = null;
let latest = 0;

export function closeDialog() {
  dialog.close();
}

export function openDialog(path) {
  address = path;
  return htmx.ajax("GET", path, { target: body, swap: "innerHTML" });
}

export async function refreshDialog() {
  if (!dialog.open || !body.querySelector("[data-live]")) return;
  const [asked, ticket] = [address, ++latest];
  const response = await fetch(asked).catch(() => null);
  const text = await response?.text();
  if (!response || !dialog.open || asked !== address || ticket !== latest) return;
  if (!response.ok) return closeDialog();
  await htmx.swap({ sourceElement: body, target: body, swap: "innerMorph", text });
  document.dispatchEvent(new Event("swapped"));
}

on("click", "[hx-target='#dialog-body'][hx-get]", (opener) => {
  address = opener.getAttribute("hx-get");
});

new MutationObserver(() => {
  if (body.firstElementChild && !dialog.open) dialog.showModal();
}).observe(body, { childList: true });

dialog.addEventListener("close", () => !dialog.open && body.replaceChildren());
dialog.addEventListener(
  "mousedown",
  (event) => event.target === dialog && isBackdrop(event) && closeDialog(),
);
on("click", "[data-close]", closeDialog);

function isBackdrop({ clientX, clientY }) {
  const box = dialog.getBoundingClientRect();
  return clientX < box.left || clientX > box.right || clientY < box.top || clientY > box.bottom;
}

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  if (!(ctx.response?.status >= 400)) return;
  toast(ctx.text?.startsWith("{") ? JSON.parse(ctx.text).error.message : t("server_failed"));
});

onFrame(refreshDialog);
onSignal((signal) => signal.type === "presence" && refreshDialog());
