import { html } from "./elements.js";

/** A speech bubble for a pin, on one `side` of it: above, below, left or right. */
export const callout = (side, kind, ...children) =>
  html(
    "div",
    {
      class: kind === "card" || kind === "offer" ? "map-callout" : "map-callout bubble",
      "data-kind": kind,
      "data-side": side,
    },
    ...children,
  );

/** Turn and slide a layer's bubbles so that the edge of the map does not cut them. */
export function keepInView(layer) {
  const bubbles = layer.querySelectorAll(".map-callout");
  if (!bubbles.length) return;
  const view = layer.closest(".map-stage").getBoundingClientRect();
  const spill = (bubble) => {
    const { left, right } = bubble.getBoundingClientRect();
    return Math.max(0, view.left + 6 - left) - Math.max(0, right - view.right + 6);
  };
  for (const bubble of bubbles) {
    const { side } = bubble.dataset;
    const isBeside = side === "left" || side === "right";
    if (isBeside && spill(bubble)) bubble.dataset.side = bubble.dataset.otherwise ?? "above";
    if (bubble.getBoundingClientRect().top < view.top) bubble.dataset.side = "below";
    const room = bubble.offsetWidth / 2 - 12;
    bubble.style.setProperty("--slide", `${Math.max(-room, Math.min(room, spill(bubble)))}px`);
  }
}
