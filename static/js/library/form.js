// A form that the server makes from a draft. A subclass says where to `ask` for it, and how to `store` it.

import "../options.js";
import { awaited, post, toast } from "../page.js";
import { uploadPicture } from "../pictures.js";
import { addAt, keepOneLanguage, readInto, setAt, valueAt } from "./draft.js";
import { pickIcon } from "./icons.js";

const TYPING_MS = 200;

export class DraftForm {
  constructor(host) {
    Object.assign(this, JSON.parse(host.dataset.thing));
    this.host = host;
    this.form = host.querySelector("[data-form]");
    this.openRow = null;
    this.ticket = 0;
    // Set when fields have come or gone, until the form has been made anew.
    this.outdated = true;
    host.addEventListener("input", ({ target }) => {
      if (target.matches("[data-as]:not(select)")) this.typed(target);
    });
    host.addEventListener("change", ({ target }) => {
      if (target.matches("select[data-as]")) this.picked(target);
      if (target.dataset.portrait) this.upload(target);
    });
    host.addEventListener(
      "click",
      ({ target }) => target.closest("button") && this.pressed(target.closest("button")),
    );
    host.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing && event.target.matches("input[data-as]")) this.save();
    });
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

  async refresh(options = {}) {
    clearTimeout(this.timer);
    const ticket = ++this.ticket;
    const typing = !this.outdated;
    this.host.ariaBusy = "true";
    const reply = await awaited(this.ask(typing, options));
    if (ticket !== this.ticket) return reply;
    this.host.ariaBusy = "false";
    if (reply.error) toast(reply.error.message);
    else this.show(reply, typing);
    return reply;
  }

  show({ form }, typing) {
    const { id, selectionStart, selectionEnd } = document.activeElement;
    if (typing) this.showNotes(form);
    else this.form.innerHTML = form;
    for (const control of this.form.querySelectorAll("[aria-describedby]")) {
      const note = document.getElementById(control.getAttribute("aria-describedby"));
      control.ariaInvalid = String(
        this.host.matches(".touched") && Boolean(note.querySelector(".field-error")),
      );
    }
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
    // Where a new row starts depends on the die and the rows as they have been typed.
    for (const { id, dataset } of fresh.querySelectorAll("[data-add]"))
      document.getElementById(id)?.setAttribute("data-value", dataset.value);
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
}
