// One Leaflet map with its ground, its plane and its controls. The world and the fight each have their own.

import { t } from "../page.js";
import { withPointing } from "../pointing/index.js";
import { Camera } from "./camera.js";
import { followDrag } from "./dragging.js";
import { html, isMotionWelcome } from "./elements.js";
import { boxAround } from "./grid.js";
import { Ground } from "./ground.js";
import { listenToKeys } from "./keyboard.js";
import { CRS, L, toPoint } from "./leaflet.js";
import { cellOfPin, Plane } from "./plane.js";
import { tool } from "./tools.js";

// Cells from 14 to 113 pixels. The least bounds how many are ever in view, whatever the size of the map.
const ZOOMS = { minZoom: -5, maxZoom: 4 };

export class Stage {
  // The layer for what people draw, which its owner puts among its own.
  drawings = null;

  constructor(parent, name) {
    const label = t(`map_${name}_label`);
    this.element = html("div", {
      class: `map-stage map-${name}`,
      role: "application",
      "aria-label": label,
      tabindex: 0,
    });
    parent.append(this.element);
    this.map = L.map(this.element, {
      ...ZOOMS,
      crs: CRS,
      attributionControl: false,
      zoomControl: false,
      keyboard: false,
      boxZoom: false,
      doubleClickZoom: false,
      bounceAtZoomLimits: false,
      trackResize: false,
      fadeAnimation: false,
      zoomAnimation: isMotionWelcome(),
      inertia: isMotionWelcome(),
    });
    this.ground = new Ground(this.map);
    this.plane = new Plane(this.map, this.ground);
    this.camera = new Camera(this.map);
    this.tools = this.overlay(html("div", { class: "map-tools" }));
    this.map.setView([0, 0], 0);
    // Focusing a token out of view would scroll the container behind Leaflet's back, which undoes it.
    this.element.addEventListener("focusin", ({ target }) => {
      const cell = target.matches(":focus-visible") && cellOfPin(target);
      if (cell) requestAnimationFrame(() => this.reveal([cell]));
    });
  }

  get land() {
    return this.ground.land;
  }

  get isShown() {
    return this.element.clientWidth > 0 && this.land !== null;
  }

  /** Add something that stays put over the map, and whose clicks are its own. */
  overlay(element) {
    L.DomEvent.disableClickPropagation(element);
    return this.element.appendChild(element);
  }

  zoomBy(steps) {
    this.map.setZoom(this.map.getZoom() + steps);
  }

  reveal(cells, margin = 1) {
    if (this.isShown) this.camera.reveal(this.boxOf(cells, margin));
  }

  fits(cells, margin) {
    return this.camera.zoomToFit(this.boxOf(cells, margin)) >= this.map.getZoom();
  }

  boxOf(cells, margin) {
    return boxAround(cells.map(this.land.grid.centre), margin);
  }

  /**
   * Hand the person's gestures to `play`: `tap(cell, event, point)`, `grab(element, point)` for a drag or nothing,
   * `cursorStart()`, `describe(cell)`, `recentre()`, `resized()` and `cancel()`.
   */
  listen(own) {
    const { element, map } = this;
    this.tools.append(
      tool("zoom_in", () => this.zoomBy(1)),
      tool("zoom_out", () => this.zoomBy(-1)),
      tool("recentre", () => play.recentre()),
    );
    const play = document.body.dataset.screen === "table" ? withPointing(this, own) : own;
    map.on("click", ({ latlng, originalEvent: event }) => {
      if (!this.land || event.target.closest(".map-callout")) return;
      const cell = cellOfPin(event.target) ?? this.land.grid.cellAt(toPoint(latlng));
      if (this.land.holds(cell)) play.tap(cell, event, toPoint(latlng));
    });
    element.addEventListener("pointerdown", (press) => {
      if (
        !press.isPrimary ||
        press.button !== 0 ||
        press.target.closest(".map-tools, .draw-palette, .map-selection")
      )
        return;
      const drag = this.land && play.grab(press.target, toPoint(map.mouseEventToLatLng(press)));
      if (drag) followDrag(map, press, drag);
    });
    document.addEventListener("keydown", (event) => {
      if (event.code === "Escape" && this.isShown && !document.querySelector("dialog[open]")) play.cancel();
    });
    listenToKeys(this, play);
    map.on("moveend", () => this.isShown && this.camera.keepWithin(this.land.box));
    new ResizeObserver(() => {
      if (!element.clientWidth) return;
      // The top left corner stays, so that nothing shifts under a finger when a dock opens.
      const { x: width } = map.getSize();
      map.invalidateSize({ pan: false });
      if (!this.land) return;
      // A phone has been turned, or a window has grown by as much.
      if (width && Math.abs(element.clientWidth - width) > width / 3) play.recentre();
      play.resized();
    }).observe(element);
  }
}
