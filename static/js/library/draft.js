// A draft is plain JSON, and a control's name is a path into it, as in `rows.2.foes.0.count`.

const language = document.documentElement.lang;

export const valueAt = (draft, path) =>
  path ? path.split(".").reduce((part, step) => part?.[step], draft) : draft;

/** With no value, the place is emptied: a list closes up, and a field goes back to its default. */
export function setAt(draft, path, value) {
  const steps = path.split(".");
  const last = steps.pop();
  let holder = draft;
  for (const step of steps) {
    holder[step] ??= {};
    holder = holder[step];
  }
  if (value !== undefined) holder[last] = value;
  else if (Array.isArray(holder)) holder.splice(Number(last), 1);
  else delete holder[last];
}

export const addAt = (draft, path, value) => setAt(draft, path, [...(valueAt(draft, path) ?? []), value]);

// What the browser cannot read as a number goes as text, for the server to refuse at its field.
const number = (control) =>
  control.validity.badInput ? "?" : control.value === "" ? undefined : Number(control.value);

function coins(control) {
  const fields = [...control.closest(".price-fields").querySelectorAll("input")];
  const counts = fields.map(number);
  if (counts.every((count) => count === undefined)) return undefined;
  const wrong = counts.find((count) => count === "?" || count < 0);
  return wrong ?? counts.reduce((sum, count = 0, place) => sum + count * fields[place].dataset.rate, 0);
}

/** A translated text changes in this page's language only, until it is empty in all. */
function text(control, old) {
  const written =
    old && typeof old === "object" ? { ...old, [language]: control.value } : { all: control.value };
  if (!Object.values(written).some(Boolean)) return "optional" in control.dataset ? undefined : "";
  return written.all ?? written;
}

export const keepOneLanguage = (draft, path) => setAt(draft, path, valueAt(draft, path)[language]);

const READERS = {
  text,
  number,
  coins,
  switch: (control) => control.checked,
  string: (control) => control.value || undefined,
  another: (control, old = []) => (control.value ? [...old, control.value] : old),
  bonus: (control, old = {}) => (control.value ? { ...old, [control.value]: 1 } : old),
};

export function readInto(draft, control) {
  setAt(draft, control.name, READERS[control.dataset.as](control, valueAt(draft, control.name)));
}
