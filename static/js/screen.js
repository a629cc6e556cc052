// Everything that a campaign's screens run.

import "./site.js";
import "./live.js";
import "./controls.js";
import "./dialog.js";
import "./formulas/index.js";
import "./history.js";
import "./stage.js";
import "./taps.js";
import "./people/town.js";
import "./tokens/menu.js";
import "./chat/heartbeat.js";
import "./chat/calling.js";
// What elements of every screen ask for, so that it comes in the same file.
import "./atmosphere/picture.js";
import "./imported.js";
import "./items/echo.js";
import "./notes/handouts.js";
import "./notes/recap.js";

// A link into a campaign can name only a fragment, and a new game of one's own begins with its rules.
if (location.hash === "#rules") location.replace("rules");

// No sound plays before this. The script that plays them is fetched only when there is one, maybe much later.
for (const gesture of ["click", "keydown"])
  addEventListener(gesture, () => (document.body.dataset.touched = ""), { capture: true, once: true });
