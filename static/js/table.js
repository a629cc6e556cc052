// The table: a screen, and in the same file what its elements ask for. The map is large, and comes beside it.

import "./screen.js";
import "./chat/composer.js";
import "./chat/glance.js";
import "./items/news-card.js";
import "./log.js";
