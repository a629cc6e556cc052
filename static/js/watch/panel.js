// Everything that a stream's panel runs. It has no controls and no dialogs.

import "../site.js";
import "../stage.js";
import "../chat/heartbeat.js";
import "./follow.js";
