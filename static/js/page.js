// What every script needs of the page it is on: its addresses, its words, and a way to say something.

const { root, static: statics } = document.documentElement.dataset;
const words = JSON.parse(document.getElementById("words").textContent);
const plurals = new Intl.PluralRules(document.documentElement.lang);
const PLURAL_FORMS = { one: 0, few: 1, other: 1, many: 2 };
const TOAST_MS = 5000;

export { root, statics };

/** The seat's address. Every screen lies directly under it. */
export const base = location.pathname.replace(/\/[^/]*$/, "");

export function t(key, values = {}) {
  return (words[key] ?? key).replace(/\{(\w+)(?::([^{}]*))?\}/g, (_, name, forms) => {
    if (!forms) return values[name];
    const choices = forms.split("|");
    return choices[Math.min(PLURAL_FORMS[plurals.select(values[name])], choices.length - 1)];
  });
}

function picture(className, address) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("class", className);
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "use")).setAttribute("href", `${statics}/${address}`);
  return svg;
}

export const icon = (name) => picture("icon", `icons/${encodeURIComponent(name)}.svg#i`);
export const glyph = (name) => picture("glyph", `glyphs.svg#${name}`);

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function toast(text) {
  const toasts = document.getElementById("toasts");
  const note = element("p", "toast", text);
  toasts.replaceChildren(note);
  if (toasts.popover) {
    // Shown anew, it rises above a dialog that was opened since.
    toasts.togglePopover(false);
    toasts.togglePopover(true);
  }
  setTimeout(() => note.remove(), TOAST_MS);
}

/** POST JSON, or a file as it is, to an address under the seat's. A refusal comes back as `{error}`. */
export async function post(path, body = {}) {
  const response = await fetch(`${base}/${path.replace(/^\//, "")}`, {
    method: "POST",
    headers: { Accept: "application/json" },
    body: body instanceof Blob ? body : JSON.stringify(body),
  });
  const failed = { error: { code: "server", message: t("server_failed"), fields: {} } };
  return response.json().catch(() => failed);
}

/** Call `handle(target, event)` for events on whatever matches, now or after any swap. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(target, event);
  });
}
