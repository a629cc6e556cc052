// The routes that players suggest: everyone sees them, and the GM opens one in the route preview.

import { send } from "../command.js";
import { board, onFrame } from "../live.js";
import { on } from "../page.js";
import { draw, labelledLine } from "./marks.js";

/** Returns the tool, for a player. */
export function suggesting(stage) {
  const layer = stage.plane.layer("map-suggested");

  function show() {
    const routes = stage.land && !board.fight ? (board.suggestions ?? []) : [];
    draw(
      layer,
      routes.flatMap(({ path, player }) => labelledLine(stage.plane, [board.party.cell, ...path], player)),
    );
  }

  // The stage takes in the same frame after this listener, and may not have its land yet.
  onFrame(
    ({ changed }) =>
      ["suggestions", "fight", "map"].some((part) => changed.has(part)) && queueMicrotask(show),
  );
  on("click", "[data-preview-suggestion]", ({ dataset }) => {
    const { path } = board.suggestions.find(({ seat }) => seat === dataset.previewSuggestion);
    document.dispatchEvent(new CustomEvent("plan-route", { detail: path }));
  });
  if (board.seat.role !== "player") return null;
  return {
    name: "suggest",
    choose(cell) {
      send({ type: "suggest_route", to: cell });
      return true;
    },
  };
}
