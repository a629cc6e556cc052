// Buttons and forms that send commands, and their hotkeys.

import { send } from "./command.js";
import { closeDialog, refreshDialog, showInDialog, turnDialog } from "./dialog.js";
import { markErrors, readForm, showCollision } from "./forms.js";
import { leaveFor, on, once, post, toast } from "./page.js";

// The answer to a first click can put a new button under the second click of a double.
const DOUBLE_CLICK_MS = 400;
let lastClick = Number.NEGATIVE_INFINITY;
const sending = new WeakSet();
// A form that has shown what its edit collides with. Sending it again keeps its own side.
const overwriting = new WeakMap();
const keyActions = new Map();

/** A hotkey that has no button. `keys` is written as in `data-hotkey`. */
export function onKey(keys, act) {
  keyActions.set(keys, act);
}

export function isSecondClick(event) {
  const second = event.detail > 1 && event.timeStamp - lastClick < DOUBLE_CLICK_MS;
  if (!second) lastClick = event.timeStamp;
  return second;
}

function finish(control, reply) {
  control.dispatchEvent(new CustomEvent("sent", { bubbles: true, detail: reply }));
  const next = control.closest("[data-then-dialog]")?.dataset.thenDialog;
  if (next) turnDialog(next);
  // A change that no panel shows brings no frame, so the dialog does not wait for one.
  else if (control.closest("dialog") && control.closest("[data-stay]")) refreshDialog();
  else if (control.closest("dialog")) closeDialog();
  if (control.dataset.notice) toast(control.dataset.notice);
  if (control.dataset.then) leaveFor(control.dataset.then);
}

on("click", "button:is([data-command], [data-command-list])", async (button, event) => {
  if (isSecondClick(event)) return;
  const { command, commandList } = button.dataset;
  let reply;
  for (const each of command ? [JSON.parse(command)] : JSON.parse(commandList)) {
    reply = await send(each);
    if (!reply.ok) return;
  }
  finish(button, reply);
});

on("submit", "form[data-command]", async (form, event) => {
  event.preventDefault();
  if (sending.has(form)) return;
  sending.add(form);
  const typed = new Map(
    [...form.querySelectorAll("input:not([type]), textarea")].map((field) => [field, field.value]),
  );
  const read = () => readForm(form, event.submitter, JSON.parse(form.dataset.command));
  const command = read();
  const reply = await send({ ...command, overwrite: overwriting.get(form) }, { quiet: true });
  sending.delete(form);
  // A form that sends itself may have been changed again meanwhile.
  if ("autosend" in form.dataset && JSON.stringify(read()) !== JSON.stringify(command)) form.requestSubmit();
  showCollision(form, reply.error);
  if (reply.error?.code === "edit_collides") return overwriting.set(form, reply.error.seq);
  if (!markErrors(form, reply.error?.fields) && !reply.ok) toast(reply.error.message);
  if (!reply.ok) return;
  // A form that stays open goes on from its own save.
  if ("expect" in command)
    form.dataset.command = JSON.stringify({ ...JSON.parse(form.dataset.command), expect: reply.seq });
  // Only what was sent is cleared: the next message may already be under way.
  if ("reset" in form.dataset) for (const [field, text] of typed) field.value = field.value.replace(text, "");
  finish(form, reply);
});

on("change", "form[data-autosend]", (form) => form.requestSubmit());

// The button waits for the preview of what it would now send.
on("change", "form[data-previewed]", (form) => {
  for (const button of form.querySelectorAll("button:not([type])")) button.disabled = true;
  turnDialog(`${form.dataset.previewed}?${new URLSearchParams({ subject: JSON.stringify(readForm(form)) })}`);
});

on("input", "form[data-command] [aria-invalid]", (field) => markErrors(field.form));

on("click", "[data-post]", async (button) => {
  const reply = await once(button.dataset.post, () => post(button.dataset.post));
  if (reply.error) toast(reply.error.message);
  else if (reply.html) showInDialog(reply.html);
  else refreshDialog();
});

on("click", "[data-toggle]", (button) => {
  button.setAttribute("aria-expanded", document.body.classList.toggle(button.dataset.toggle));
});

on("click", ".menu :is(a, button)", (item) => item.closest(".menu").hidePopover());

document.addEventListener("keydown", (event) => {
  if (event.isComposing || event.keyCode === 229) {
    // This Enter picks a candidate in an input method. It is not the end of the message.
    if (event.key === "Enter") event.preventDefault();
    return;
  }
  if (
    event.repeat ||
    event.altKey ||
    event.shiftKey ||
    event.target.closest("input, textarea, select, dialog")
  )
    return;
  // By the key's place and not its letter, so that they work on any layout.
  const keys = `${event.ctrlKey || event.metaKey ? "Control+" : ""}${event.code}`;
  const buttons = [...document.querySelectorAll(`[data-hotkey="${CSS.escape(keys)}"]`)];
  // Each map has its own tools, and one map is shown.
  const button = buttons.find((each) => each.offsetParent) ?? buttons[0];
  if (!button && !keyActions.has(keys)) return;
  event.preventDefault();
  if (button) button.click();
  else keyActions.get(keys)();
});
