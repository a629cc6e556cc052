// Everything that a campaign's screens run.

import "./site.js";
import "./live.js";
import "./controls.js";
import "./dialog.js";
import "./stage.js";
import "./talk/heartbeat.js";
import "./talk/calling.js";
