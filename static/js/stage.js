// What the table shows: the world or the fight. It follows the game, and the tabs override it.

import { board, onFrame } from "./live.js";
import { element, on, t } from "./page.js";

const OUTCOME_MS = 2600;
const atTable = document.body.dataset.screen === "table";

function show(stage) {
  if (document.body.dataset.stage === stage) return;
  document.body.dataset.stage = stage;
  document.dispatchEvent(new CustomEvent("stage", { detail: stage }));
}

function markTab() {
  for (const tab of document.querySelectorAll(".tabs a")) {
    const here = atTable
      ? tab.dataset.stageTab === document.body.dataset.stage
      : tab.pathname === location.pathname || tab.dataset.also === document.body.dataset.screen;
    tab.classList.toggle("current", here);
  }
}

function announce(outcome) {
  const banner = element("p", "outcome paper bubble", t(`outcome.${outcome}`));
  document.querySelector(".over-map")?.append(banner);
  setTimeout(() => banner.remove(), OUTCOME_MS);
}

function keepTurnInView() {
  const turn = document.querySelector(".order [aria-current]");
  turn?.parentElement.scrollTo({
    left: turn.offsetLeft - (turn.parentElement.clientWidth - turn.offsetWidth) / 2,
  });
}

if (atTable) {
  const sceneNow = () => (board.fight ?? board.exploration)?.started;
  let scene = location.hash === "#world" ? sceneNow() : undefined;
  show("world");
  onFrame(({ events }) => {
    if (sceneNow() !== scene) show(sceneNow() === undefined ? "world" : "fight");
    scene = sceneNow();
    for (const event of events) if (event.type === "fight_ended") announce(event.outcome);
    keepTurnInView();
  });
  on("click", "[data-stage-tab]", (tab, event) => {
    event.preventDefault();
    document.body.classList.remove("log-open");
    show(tab.dataset.stageTab);
  });
}

markTab();
document.addEventListener("stage", markTab);
document.addEventListener("swapped", markTab);
onFrame(markTab);
