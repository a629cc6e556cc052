// The library's editor. It keeps the draft; the server makes the form, the faults and the preview from it.

import { send } from "../command.js";
import { showCollision } from "../forms.js";
import { caughtUp, seen } from "../live.js";
import { leaveFor, on, post, t, toast } from "../page.js";
import { uploadPicture } from "../sheet/portrait.js";
import { tryDraft } from "../trials/draft.js";
import { addAt, keepOneLanguage, readInto, setAt, valueAt } from "./draft.js";
import { pickIcon } from "./icons.js";

const TYPING_MS = 200;
const ordered = (_, part) => (part?.constructor === Object ? Object.entries(part).sort() : part);
const same = (one, other) => JSON.stringify(one, ordered) === JSON.stringify(other, ordered);
const open = (shelf, key) =>
  leaveFor(`${document.body.dataset.screen}?subject=${shelf}/${encodeURIComponent(key)}`);

class Editor {
  constructor(host) {
    Object.assign(this, JSON.parse(host.dataset.thing));
    this.host = host;
    this.form = host.querySelector("[data-form]");
    this.preview = host.querySelector("[data-preview]");
    this.saved = structuredClone(this.draft);
    this.openRow = null;
    this.ticket = 0;
    // Set when fields have come or gone, until the form has been made anew.
    this.outdated = true;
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

  changed() {
    this.unsaved = true;
    this.host.classList.add("touched");
  }

  typed(control) {
    readInto(this.draft, control);
    this.changed();
    this.ticket++;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.refresh(), TYPING_MS);
  }

  async picked(select) {
    readInto(this.draft, select);
    this.changed();
    this.outdated = true;
    this.ticket++;
    if ("retypes" in select.dataset) {
      const path = select.name.split(".").slice(0, -1).join(".");
      const { values } = await post("library/retype", { values: valueAt(this.draft, path) });
      if (values && path) setAt(this.draft, path, values);
      else if (values) this.draft = values;
    }
    this.rebuild();
  }

  pressed({ dataset }) {
    if ("save" in dataset) return this.save();
    if ("try" in dataset) return tryDraft(this);
    if ("roll" in dataset) return this.refresh({ roll: true });
    if (dataset.icon) return pickIcon((name) => this.alter(() => setAt(this.draft, dataset.icon, name)));
    // Until the form is made anew, its buttons name places that may have moved.
    if (this.outdated) return this.refresh();
    if (dataset.row) {
      this.openRow = this.openRow === Number(dataset.row) ? null : Number(dataset.row);
      return this.rebuild();
    }
    if (dataset.set)
      return this.alter(() => setAt(this.draft, dataset.set, JSON.parse(dataset.value)), dataset.set);
    if (dataset.oneLanguage) return this.alter(() => keepOneLanguage(this.draft, dataset.oneLanguage));
    if (dataset.add) return this.add(dataset.add, JSON.parse(dataset.value));
    if (dataset.remove) return this.remove(dataset.remove);
  }

  async upload(chooser) {
    const picture = await uploadPicture(chooser);
    if (picture) this.alter(() => setAt(this.draft, chooser.dataset.portrait, picture));
  }

  add(path, value) {
    const place = valueAt(this.draft, path)?.length ?? 0;
    if (path === "rows") this.openRow = place;
    this.alter(() => addAt(this.draft, path, value), `${path}.${place}`);
  }

  remove(path) {
    if (/^rows\.\d+$/.test(path)) this.openRow = null;
    this.alter(() => setAt(this.draft, path, undefined), path.replace(/\.\d+$/, ""));
  }

  alter(change, focus) {
    change();
    this.changed();
    this.rebuild(focus);
  }

  rebuild(focus) {
    this.outdated = true;
    this.focus = focus;
    return this.refresh();
  }

  async refresh({ roll = false } = {}) {
    clearTimeout(this.timer);
    const ticket = ++this.ticket;
    const { kind, key, draft, openRow, sample } = this;
    const typing = !this.outdated;
    this.host.ariaBusy = "true";
    const lost = { error: { message: t("server_failed") } };
    const reply = await post("library/draft", {
      kind,
      key,
      draft,
      open_row: openRow,
      typing,
      roll,
      sample,
    }).catch(() => lost);
    if (ticket !== this.ticket) return reply;
    this.host.ariaBusy = "false";
    if (reply.error) toast(reply.error.message);
    else this.show(reply, typing);
    return reply;
  }

  show({ form, preview }, typing) {
    const { id, selectionStart, selectionEnd } = document.activeElement;
    if (typing) this.showNotes(form);
    else this.form.innerHTML = form;
    for (const control of this.form.querySelectorAll("[aria-describedby]")) {
      const note = document.getElementById(control.getAttribute("aria-describedby"));
      control.ariaInvalid = String(
        this.host.matches(".touched") && Boolean(note.querySelector(".field-error")),
      );
    }
    if (preview) this.preview.innerHTML = preview;
    this.preview.classList.toggle("behind", !preview);
    const wanted = this.focus && this.form.querySelector(`[name^="${this.focus}"], [id="add-${this.focus}"]`);
    const focused = wanted || document.getElementById(id);
    if (focused && focused !== document.activeElement) {
      focused.focus({ preventScroll: !wanted });
      if (!wanted && Number.isInteger(selectionStart))
        focused.setSelectionRange(selectionStart, selectionEnd);
    }
    this.outdated = false;
    this.focus = undefined;
  }

  /** The controls themselves are left alone, since someone is typing in one. */
  showNotes(html) {
    const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content;
    for (const note of fresh.querySelectorAll("[data-note]")) {
      const shown = document.getElementById(note.id);
      if (shown && shown.innerHTML !== note.innerHTML) shown.replaceChildren(...note.childNodes);
    }
  }

  async save() {
    if (this.saving) return;
    this.saving = true;
    this.host.classList.add("touched");
    const [draft, checked] = [structuredClone(this.draft), await this.refresh()];
    const [fault] = Object.entries(checked.errors ?? {});
    if (fault) await this.pointAt(...fault);
    else if (!checked.error) await this.store(checked, draft);
    this.saving = false;
    if (!this.leaving) this.follow();
  }

  async pointAt(path, message) {
    const row = path.match(/^rows\.(\d+)/)?.[1];
    if (row && Number(row) !== this.openRow) {
      this.openRow = Number(row);
      await this.rebuild();
    }
    const control = this.form.querySelector("[aria-invalid=true]");
    if (control) control.focus();
    else toast(message);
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
  host.addEventListener("input", ({ target }) => {
    if (target.matches("[data-as]:not(select)")) editor.typed(target);
  });
  host.addEventListener("change", ({ target }) => {
    if (target.matches("select[data-as]")) editor.picked(target);
    if (target.dataset.portrait) editor.upload(target);
    if (target.id !== "formula-sample") return;
    editor.sample = target.value;
    editor.refresh();
  });
  host.addEventListener(
    "click",
    ({ target }) => target.closest("button") && editor.pressed(target.closest("button")),
  );
  host.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing && event.target.matches("input[data-as]")) editor.save();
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
