// What to draw with: the tool, the ink, and whether others see it.

import { html } from "../map/elements.js";
import { outlineIcon } from "../map/tools.js";
import { icon, t } from "../page.js";

const TOOLS = ["pen", "text", "prop", "circle", "cone", "line", "select", "share", "erase"];
const INKS = ["red", "blue", "green", "violet", "black"];
const PROPS = [
  "barrel",
  "wooden-crate",
  "chest",
  "campfire",
  "table",
  "well",
  "mantrap",
  "rope-coil",
  "rock",
  "flying-flag",
  "death-skull",
  "cancel",
];

function choices(name, values, face) {
  const options = values.map((value, place) => {
    const label = t(`draw_${name}.${value}`);
    const radio = html("input", { type: "radio", name, value, checked: !place, "aria-label": label });
    return html("label", { title: label, class: `ink-${value}` }, radio, face(value));
  });
  return html(
    "div",
    { class: `${name}-choices`, role: "radiogroup", "aria-label": t(`draw_${name}.title`) },
    ...options,
  );
}

export function palette({ selects, clear }) {
  const tools = TOOLS.filter((name) => selects || name !== "select");
  const wipe = html("button", { type: "button", class: "text-button" }, t("draw_clear"));
  wipe.addEventListener("click", clear);
  const form = html(
    "form",
    { class: "draw-palette", "aria-label": t("point_draw") },
    choices("tool", tools, outlineIcon),
    html("small", { role: "status" }),
    html("input", {
      name: "text",
      maxlength: 80,
      autocomplete: "off",
      "aria-label": t("draw_tool.text"),
      placeholder: t("draw_tool.text"),
    }),
    choices("prop", PROPS, icon),
    choices("ink", INKS, () => html("i")),
    html(
      "div",
      { class: "row between" },
      html(
        "label",
        { class: "row" },
        html("input", { type: "checkbox", name: "private" }),
        t("draw_private"),
      ),
      wipe,
    ),
  );
  const explain = () => {
    form.dataset.tool = form.elements.tool.value;
    form.querySelector("small").textContent = t(`draw_hint.${form.dataset.tool}`);
  };
  form.addEventListener("change", explain);
  form.addEventListener("submit", (event) => event.preventDefault());
  explain();
  return form;
}
