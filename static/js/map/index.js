// The map: the world and the battlefield, of which the page shows one at a time.

import { board, onFrame } from "../live.js";
import { Battle } from "./combat/battle.js";
import { World } from "./world/world.js";

export default function mountMap(element) {
  const world = new World(element);
  let battle = null;

  const showStage = () => {
    element.dataset.shows = document.body.dataset.stage === "fight" && board.field ? "fight" : "world";
  };

  const update = (frame) => {
    showStage();
    world.update(frame);
    if (board.field) battle ??= new Battle(element);
    battle?.update(frame);
  };

  document.addEventListener("stage", showStage);
  onFrame(update);
}
