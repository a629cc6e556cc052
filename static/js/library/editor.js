// The library's editor. It keeps the draft; the server makes the form, the faults and the preview from it.

import { send } from "../command.js";
import { showCollision } from "../forms.js";
import { caughtUp, seen } from "../live.js";
import { leaveFor, on, post, t, toast } from "../page.js";
import { tryDraft } from "../trials/draft.js";
import { DraftForm } from "./form.js";

const LONGEST_NAME_IN_A_WEAPON = 70;

const ordered = (_, part) => (part?.constructor === Object ? Object.entries(part).sort() : part);
const same = (one, other) => JSON.stringify(one, ordered) === JSON.stringify(other, ordered);
const open = (shelf, key) =>
  leaveFor(`${document.body.dataset.screen}?subject=${shelf}/${encodeURIComponent(key)}`);

class Editor extends DraftForm {
  constructor(host) {
    super(host);
    this.preview = host.querySelector("[data-preview]");
    this.saved = structuredClone(this.draft);
  }

  /** After an undo, a merge or another tab's save. Unsaved work stays, and is merged when it is saved. */
  follow() {
    const held = this.host.querySelector("[data-stored]")?.dataset.stored;
    if (this.saving || !this.key) return;
    // Its making was undone, or it was deleted.
    if (!held) return this.host.classList.toggle("gone", !this.unsaved);
    this.host.classList.remove("gone");
    const stored = JSON.parse(held);
    const isKnown = same(stored, this.saved);
    if (!isKnown && this.unsaved) return;
    this.expect = Math.max(this.expect, seen());
    if (isKnown) return;
    [this.saved, this.draft] = [stored, structuredClone(stored)];
    this.rebuild();
  }

  pressed(button) {
    if ("try" in button.dataset) return tryDraft(this);
    if (button.dataset.arm) return this.arm(button);
    return "roll" in button.dataset ? this.refresh({ roll: true }) : super.pressed(button);
  }

  /** Saves a weapon named after the monster, and puts it in the draft's main hand. */
  async arm(button) {
    const monster = this.form.querySelector("#f-name");
    // Saving points at the missing name.
    if (!monster.value.trim()) return this.save();
    const damage = this.form.querySelector("#arming-damage")?.value;
    const name = t("attack_of", { name: monster.value.trim().slice(0, LONGEST_NAME_IN_A_WEAPON) });
    const things = [{ kind: "card", fields: { ...JSON.parse(button.dataset.arm), name, damage } }];
    button.disabled = true;
    const reply = await send({ type: "save_to_library", things });
    button.disabled = reply.ok;
    if (!reply.ok) return;
    const { key } = reply.events.at(-1).things[0];
    this.alter(() => (this.draft.equip = [key, ...(this.draft.equip ?? [])]), "equip");
  }

  ask(typing, { roll = false }) {
    const { kind, key, draft, openRow, sample } = this;
    return post("library/draft", { kind, key, draft, open_row: openRow, typing, roll, sample });
  }

  show(reply, typing) {
    if (reply.preview) this.preview.innerHTML = reply.preview;
    this.preview.classList.toggle("behind", !reply.preview);
    super.show(reply, typing);
  }

  async save() {
    await super.save();
    if (!this.leaving) this.follow();
  }

  /** Only what changed is sent, so that an edit made meanwhile to another field stays. */
  async store({ fields, stored, shelf }, draft) {
    const changed = Object.entries(fields).filter(
      ([name, value]) => !stored || !same(value, this.saved[name]),
    );
    const things = [{ kind: this.kind, key: this.key, fields: Object.fromEntries(changed) }];
    const { expect, overwrite } = this;
    const reply = await send({ type: "save_to_library", things, expect, overwrite }, { quiet: true });
    showCollision(this.host.querySelector("[data-collision]"), reply.error);
    this.overwrite = reply.error?.seq;
    if (!reply.ok) return this.overwrite || toast(reply.error.message);
    this.saved = fields;
    this.unsaved = !same(draft, this.draft);
    // A copy that is renamed loses its name in other languages.
    if (fields.name && same(draft.name, this.draft.name)) this.draft.name = fields.name;
    this.key = reply.events.at(-1).things[0].key;
    // An editor that stands alone has done its work.
    const back = this.host.closest("[data-back]")?.dataset.back;
    this.leaving = !stored || Boolean(back);
    if (back) return leaveFor(back);
    if (!stored) return open(shelf, this.key);
    await caughtUp(reply.seq);
    toast(t("library_saved"));
    await this.refresh();
  }
}

export default function start(host) {
  const editor = new Editor(host);
  host.addEventListener("change", ({ target }) => {
    if (target.id !== "formula-sample") return;
    editor.sample = target.value;
    editor.refresh();
  });
  host.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.id === "arming-damage") host.querySelector("#arm").click();
  });
  host.addEventListener("sent", ({ target, detail }) => {
    if ("copies" in target.dataset) open(editor.kind, detail.events[0].things[0].key);
    else if (target.dataset.then) editor.unsaved = false;
    else if (editor.preview.contains(target)) editor.refresh();
  });
  // Changes to a thing that has just been deleted are nothing to ask about.
  on("sent", "[data-then]", () => (editor.unsaved = false));
  addEventListener("beforeunload", (event) => editor.unsaved && event.preventDefault());
  document.addEventListener("swapped", () => editor.follow());
  editor.rebuild(editor.key ? undefined : "name");
}
