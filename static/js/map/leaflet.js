// Leaflet as a module.

import "../../vendor/leaflet/leaflet.js";

export const L = globalThis.L;

// A point of the plane is [x, y], where Leaflet has [y, x].
export const toLatLng = ([x, y]) => L.latLng(y, x);
export const toPoint = ({ lat, lng }) => [lng, lat];

const USUAL_CELL = 45;
const ZOOMS_TO_DOUBLE = 3;

/** A cell's size in CSS pixels. The steps are small, because a fractional zoom would blur the tiles. */
export const cellSize = (zoom) => USUAL_CELL * 2 ** (zoom / ZOOMS_TO_DOUBLE);

export const CRS = {
  ...L.CRS.Simple,
  transformation: new L.Transformation(1, 0, 1, 0),
  scale: cellSize,
  zoom: (size) => Math.log2(size / USUAL_CELL) * ZOOMS_TO_DOUBLE,
};
