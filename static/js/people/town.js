// The town's card opens as the party arrives, and is put away when it sets out again.

import { onFrame } from "../live.js";

const { classList } = document.body;

onFrame(({ events }) => {
  if (events.some(({ type }) => ["marched", "party_placed", "undone"].includes(type)))
    classList.remove("town-open");
  if (events.some(({ type }) => type === "arrived")) classList.add("town-open");
});
document.addEventListener("plan-route", () => classList.remove("town-open"));
