// Fields with `data-formula`. The chat is one, so this loads with the page: a later fetch could meet a restart.

import { on } from "../page.js";
import "./names.js";
import { showReading } from "./reading.js";

on("focusin", "[data-formula]", (field) => showReading(field));
