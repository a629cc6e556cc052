// Coordinates to say aloud: of the cell under the pointer, and with the button of every cell.

import { t } from "../../page.js";
import { html } from "../elements.js";
import { toPoint } from "../leaflet.js";
import { tool } from "../tools.js";

export function offerCoordinates(stage) {
  const readout = stage.element.appendChild(html("p", { class: "map-readout", "aria-hidden": "true" }));
  const button = tool("coordinates", () => {
    const numbers = button.ariaPressed !== "true";
    button.ariaPressed = numbers;
    stage.ground.setExtras({ numbers });
  });
  button.ariaPressed = false;
  stage.tools.append(button);
  stage.map.on("mousemove click", ({ latlng }) => {
    const cell = stage.land?.grid.cellAt(toPoint(latlng));
    const text = cell && stage.land.holds(cell) ? t("map_cell", { x: cell[0], y: cell[1] }) : "";
    if (readout.textContent !== text) readout.textContent = text;
  });
}
