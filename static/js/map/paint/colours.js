// One flat colour for each terrain of the world map.

export const TERRAIN_COLOURS = {
  "~": "#a3c4c0",
  ".": "#efe3c3",
  f: "#a9bb78",
  p: "#7c9c7c",
  "^": "#a39682",
  n: "#d6bf90",
  s: "#b3c4a8",
  w: "#dcd08a",
  V: "#c8553d",
  K: "#8c2f5a",
};
