// Everything that a replay's page runs, beside what its elements ask for. It has no socket and sends nothing.

import "../site.js";
import "../stage.js";
