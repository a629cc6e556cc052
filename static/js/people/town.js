// The town's card opens as the party arrives, and is put away when it sets out or the map is touched.

import { onFrame } from "../live.js";
import { on } from "../page.js";

const { classList } = document.body;

onFrame(({ events }) => {
  if (events.some(({ type }) => ["marched", "party_placed", "undone"].includes(type)))
    classList.remove("town-open");
  if (events.some(({ type }) => type === "arrived")) classList.add("town-open");
});
on("pointerdown", "#map", () => classList.remove("town-open"));
