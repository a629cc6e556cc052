// Choosing an icon. The whole set comes in one file, which spares a request for each of hundreds.

import { closeDialog } from "../dialog.js";
import { element, folded, glyph, statics, t } from "../page.js";

function tile(name, body, choose) {
  const button = element("button", "");
  button.title = name.replaceAll("-", " ");
  button.innerHTML = `<svg class="icon" viewBox="0 0 512 512" aria-hidden="true">${body}</svg>`;
  button.addEventListener("click", () => {
    closeDialog();
    choose(name);
  });
  return button;
}

export async function pickIcon(choose) {
  const icons = await (await fetch(`${statics}/vendor/game-icons/icons.json`)).json();
  const tiles = Object.entries(icons).map(([name, body]) => tile(name, body, choose));
  const title = Object.assign(element("h2", "", t("library_icon")), { id: "dialog-title" });
  const label = t("library_icon_search");
  const search = Object.assign(element("input", "grow"), {
    type: "search",
    placeholder: label,
    ariaLabel: label,
  });
  const close = Object.assign(element("button", "icon-button", glyph("close")), {
    ariaLabel: t("library_close"),
  });
  close.addEventListener("click", closeDialog);
  search.addEventListener("input", () => {
    for (const each of tiles) each.hidden = !each.title.includes(folded(search.value.trim()));
  });
  document
    .getElementById("dialog-body")
    .replaceChildren(
      element("header", "dialog-head", title, search, close),
      element("div", "icon-tiles", ...tiles),
    );
}
