// What every script needs of the page it is on: its addresses, its words, and a way to say something.

const { root, static: statics } = document.documentElement.dataset;
const words = JSON.parse(document.getElementById("words").textContent);
const plurals = new Intl.PluralRules(document.documentElement.lang);
const PLURAL_FORMS = { one: 0, few: 1, other: 1, many: 2 };
const TOAST_MS = 5000;
const LEAVING_MS = 15_000;
const MOMENT_MS = 700;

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

/** For comparing: case and ё make no difference. */
export const folded = (text) => text.toLowerCase().normalize("NFC").replaceAll("ё", "е");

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

/** All that is outside an open dialog lets taps through to the dialog, so the toasts go inside it. */
export function raiseToasts() {
  const toasts = document.getElementById("toasts");
  if (!toasts.popover) return;
  (document.querySelector("dialog[open]") ?? document.body).append(toasts);
  toasts.togglePopover(true);
}

export function toast(text) {
  const note = element("p", "toast bubble", text);
  document.getElementById("toasts").replaceChildren(note);
  raiseToasts();
  setTimeout(() => note.remove(), TOAST_MS);
}

const waits = new Set();
const working = element("p", "toast working", t("working"));

/** Say that the server is at work, if someone waits for this promise for more than a moment. */
export function awaited(promise) {
  const timer = setTimeout(() => {
    waits.add(timer);
    document.getElementById("toasts").append(working);
    raiseToasts();
  }, MOMENT_MS);
  return promise.finally(() => {
    clearTimeout(timer);
    if (waits.delete(timer) && !waits.size) working.remove();
  });
}

// Dialogs, and whatever else htmx fetches.
const fetches = new WeakMap();
document.addEventListener("htmx:before:request", ({ detail }) =>
  awaited(new Promise((done) => fetches.set(detail.ctx, done))),
);
document.addEventListener("htmx:finally:request", ({ detail }) => fetches.get(detail.ctx)?.());

const underWay = new Map();
let lastDone = [];

/** While work of this name is under way, asking for it again gives the same result. */
export function once(name, work) {
  if (!underWay.has(name)) {
    const result = work().finally(() => {
      underWay.delete(name);
      lastDone = [name, result];
    });
    underWay.set(name, result);
  }
  return underWay.get(name);
}

/** Go where the last work leads. This page stays to be tapped for a while, and that work with it. */
export function leaveFor(address) {
  const [name, result] = lastDone;
  underWay.set(name, result);
  setTimeout(() => underWay.delete(name), LEAVING_MS);
  location.assign(address);
}

const failure = (code, message = t(code)) => ({ error: { code, message, fields: {} } });

/** What a reply says. Status 0 is no reply. One that is not our JSON comes from a proxy, which says why. */
export function readReply(status, text) {
  try {
    return JSON.parse(text);
  } catch {
    const isAway = status === 0 || status >= 502;
    return failure(status === 413 ? "proxy_too_large" : isAway ? "server_away" : "server_failed");
  }
}

/** Ask for JSON. It never rejects: a refusal and a lost connection both come back as `{error}`. */
export async function fetchJson(address, options = {}) {
  try {
    const response = await fetch(address, { headers: { Accept: "application/json" }, ...options });
    return readReply(response.status, await response.text());
  } catch {
    return failure("server_away", t(options.body instanceof Blob ? "file_not_sent" : "server_away"));
  }
}

/** Ask for a piece of HTML, or null if it cannot be had. */
export const fetchHtml = (address) =>
  fetch(address)
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);

/** POST JSON, or a file as it is. It replies as `fetchJson` does. */
export const postTo = (address, body = {}) =>
  fetchJson(address, { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) });

/** The same, to an address under the seat's. */
export const post = (path, body) => postTo(`${base}/${path.replace(/^\//, "")}`, body);

/** Call `handle(target, event)` for events on whatever matches, now or after any swap. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(target, event);
  });
}
