// What works on every page: the language, copying a link, confirming, and scripts that an element asks for.

import { on, root, t, toast } from "./page.js";

const YEAR_SECONDS = 365 * 24 * 3600;
const started = new WeakSet();

on("click", "[data-language]", (button) => {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS, and a LAN has none.
  document.cookie = `waytable_language=${button.dataset.language}; path=${root}/; max-age=${YEAR_SECONDS}; samesite=lax`;
  const address = new URL(location.href);
  address.searchParams.delete("lang");
  history.replaceState(null, "", address);
  location.reload();
});

on("change", ".file-field:has(output)", (field) => {
  field.querySelector("output").value = field.control.files[0]?.name ?? "";
});

on("click", "[data-copy]", async (button) => {
  const input = button.previousElementSibling;
  input.select();
  // Plain HTTP has no clipboard API.
  if (navigator.clipboard)
    await navigator.clipboard.writeText(input.value).catch(() => document.execCommand("copy"));
  else document.execCommand("copy");
  toast(t("copied"));
});

document.addEventListener(
  "click",
  (event) => {
    const question = event.target.closest?.("[data-confirm]")?.dataset.confirm;
    if (question && !confirm(question)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  },
  { capture: true },
);

// Whatever floats over the page takes a tap, which would otherwise press something unseen, and goes away.
// The click must reach any link in it first, and the map must still find it there.
on("click", ".bubble", (bubble) => setTimeout(() => bubble.remove()));

/** A browser never tries a failed import again, so a page that lost the server while loading starts afresh. */
function reloadWhenBack(error) {
  if (!(error instanceof TypeError)) throw error;
  document.addEventListener("htmx:ws:close", () =>
    document.addEventListener("swapped", () => location.reload()),
  );
}

/** `data-module="name"` runs the default export of `name.js` on that element, once. */
function startModules(node) {
  if (!(node instanceof Element)) return;
  for (const host of [node, ...node.querySelectorAll("[data-module]")]) {
    if (!host.dataset.module || started.has(host)) continue;
    started.add(host);
    import(`./${host.dataset.module}.js`)
      .then((module) => module.default(host), reloadWhenBack)
      .finally(() => host.dispatchEvent(new Event("started")));
  }
}

startModules(document.body);
// A morph may add the element, or only give the attribute to one that was there.
new MutationObserver((changes) => {
  for (const { type, target, addedNodes } of changes) {
    for (const node of type === "attributes" ? [target] : addedNodes) startModules(node);
  }
}).observe(document.body, { childList: true, subtree: true, attributeFilter: ["data-module"] });
