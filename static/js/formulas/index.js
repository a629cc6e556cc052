// Fields with `data-formula`. What helps with them is fetched when the first one is entered.

import { on } from "../page.js";

on("focusin", "[data-formula]", async (field) => {
  const [{ offerNames }, { showReading }] = await Promise.all([import("./names.js"), import("./reading.js")]);
  offerNames(field);
  showReading(field);
});
