// Everything that a campaign's screens run.

import "./site.js";
import "./live.js";
import "./controls.js";
import "./dialog.js";
import "./history.js";
import "./stage.js";
import "./chat/heartbeat.js";
import "./chat/calling.js";
