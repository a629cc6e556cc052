// The dialog of a trial. It asks for batch after batch, sending back the tally, so to cancel is to stop asking.

import { send } from "../command.js";
import { closeDialog } from "../dialog.js";
import { wake } from "../forecast.js";
import { markErrors, readForm } from "../forms.js";
import { element, post, t, toast } from "../page.js";
import { triedDraft } from "./draft.js";

function triedSetting(form, name) {
  const change = () => {
    // Per cents by terrain may all be left empty.
    const { value = {} } = readForm(form);
    const isList = form.querySelector("[data-numbers]");
    return { type: "set_rule", name, value: isList ? value.match(/-?\d+/g).map(Number) : value };
  };
  return { change, adopt: async () => (await send(change())).ok && toast(t("library_saved")) };
}

function scenesOf({ scenes = [], monster, count, march, cells }) {
  return [
    ...scenes,
    ...(count ? [{ kind: "monsters", monster, count }] : []),
    ...(march ? [{ kind: "march", ...(march.cells ? { cells } : march) }] : []),
  ];
}

export default function trial(form) {
  const part = (selector) => form.querySelector(selector);
  const { key, mostScenes } = form.dataset;
  const subject = part("[data-setting]") ? triedSetting(form, key) : triedDraft(key);
  const [result, progress, status] = ["[data-result]", "progress", ".dialog-foot [role=status]"].map(part);
  const [compare, cancel, adopt] = ["[data-compare]", "[data-cancel]", "[data-adopt]"].map(part);
  // The run whose replies are still wanted, and the last one, which goes on if it is asked for again.
  let running = null;
  let last = {};

  function show(note = "") {
    const focused = document.activeElement;
    progress.hidden = cancel.hidden = !running;
    adopt.hidden = !part(".trial-scene table");
    compare.hidden = Boolean(running);
    compare.classList.toggle("primary", adopt.hidden);
    if (status.textContent !== note) status.textContent = note;
    if (focused.hidden) (running ? cancel : compare).focus({ preventScroll: true });
  }

  function stop(note) {
    running = null;
    show(note);
  }

  function fail({ message, fields = {} }) {
    stop();
    const wrongValue = Object.entries(fields).find(([path]) => path.startsWith("changes.0.value"));
    if (wrongValue && markErrors(form, { value: wrongValue[1] })) return;
    result.replaceChildren(Object.assign(element("p", "bad", message), { role: "alert" }));
    result.scrollIntoView({ block: "center" });
    show();
  }

  async function run(address, fields) {
    const asked = { changes: [subject.change()], ...fields };
    const name = JSON.stringify(asked);
    const own = last.name === name ? { ...last } : { name };
    running = last = own;
    if (!own.tally) result.replaceChildren();
    markErrors(form);
    // To make room for the figures.
    for (const fold of form.querySelectorAll(":scope > details"))
      fold.open &&= "tuning" in fold.dataset && address === "forecast/tuning";
    progress.removeAttribute("value");
    show(t("trial_playing"));
    do {
      const reply = await post(address, { ...asked, tally: own.tally });
      if (running !== own || !form.isConnected) return;
      if (reply.error) return fail(reply.error);
      Object.assign(own, { tally: reply.tally, done: reply.done });
      Object.assign(progress, { max: reply.planned, value: reply.played });
      result.innerHTML = reply.html;
      show(t("trial_playing"));
    } while (!own.done);
    stop(t("trial_done"));
  }

  function start(vary) {
    const fields = readForm(form);
    if (vary) {
      const scene = fields.tuned ?? { kind: "monsters", monster: key, count: fields.tuned_count };
      return run("forecast/tuning", { scene, monster: key, vary });
    }
    const scenes = scenesOf(fields);
    if (scenes.length && scenes.length <= mostScenes)
      return run("forecast/trial", { scenes, pairs: fields.pairs });
    part("[data-scenes]").open = true;
    stop(t("trial_needs_scenes", { most: mostScenes }));
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    start(event.submitter?.value);
  });
  // Left to the browser, Enter would press the first button, which for a monster is one of the tuning's.
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.defaultPrevented || !event.target.matches("input[type=number]"))
      return;
    event.preventDefault();
    form.requestSubmit(event.target.closest("[data-tuning]")?.querySelector("button") ?? compare);
  });
  // A field that is wrong must be seen to be mended.
  form.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);
  // Figures for another value must not stand beside Save.
  form.addEventListener("input", () => {
    last = {};
    result.replaceChildren();
    stop();
  });
  cancel.addEventListener("click", () => stop(t("trial_stopped")));
  adopt.addEventListener("click", () => {
    subject.adopt();
    closeDialog();
  });
  result.addEventListener("click", ({ target }) => {
    if (!target.dataset.health) return;
    closeDialog();
    subject.setHealth(Number(target.dataset.health));
    toast(t("trial_health_set"));
  });
  wake();
}
