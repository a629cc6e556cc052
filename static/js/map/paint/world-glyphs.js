// The world's ink drawings. Each is drawn around (0, 0), within a cell of it.

import { pick } from "./noise.js";
import { box, INK, ink, LIGHT, line, outline, oval, scallop, shape, TURN } from "./pen.js";

const ROOF = "#b9603f";

function house(pen, x, y, half, height) {
  const eaves = y - height;
  box(pen, x - half, eaves, half * 2, height);
  ink(pen, LIGHT, 0.024);
  const ridge = [-0.45, 0.45].map((share) => [x + half * share, eaves - 0.16]);
  shape(pen, [x - half - 0.04, eaves], ...ridge, [x + half + 0.04, eaves]);
  ink(pen, ROOF, 0.024);
  box(pen, x - 0.025, y - 0.09, 0.05, 0.09);
  ink(pen, INK);
}

function tower(pen, x, y, half, height) {
  const eaves = y - height;
  box(pen, x - half, eaves, half * 2, height);
  ink(pen, LIGHT, 0.026);
  box(pen, x + half * 0.3, eaves, half * 0.7, height);
  ink(pen, "#3b2f2230");
  shape(pen, [x - half - 0.04, eaves], [x, eaves - half * 2.6], [x + half + 0.04, eaves]);
  ink(pen, ROOF, 0.026);
  box(pen, x - 0.02, eaves + 0.07, 0.04, 0.09);
  ink(pen, INK);
}

export function mountain(pen, random) {
  const height = 0.72 + random() * 0.42;
  const half = 0.58 + random() * 0.16;
  const [peakX, peakY] = [(random() - 0.5) * 0.2, 0.3 - height];
  const slope = (foot) =>
    [0, 0.22, 0.36, 0.6, 0.76, 1].map((down, index) => {
      const crag = index % 5 ? (index % 2 ? -1 : 1) * Math.sign(foot) * random() * 0.06 : 0;
      return [peakX + (foot - peakX) * down ** 1.15 + crag, peakY + height * down];
    });
  const [left, right] = [slope(-half).reverse(), slope(half)];
  const ridge = [0.2, 0.42, 0.62, 0.82, 1.06].map((down, index) => [
    peakX + (index % 2 ? 0.07 : -0.06) * (0.6 + random()),
    peakY + height * down,
  ]);
  line(pen, ...left, ...right, [0, 0.38]);
  ink(pen, "#f3ead2");
  line(pen, ...right, ...ridge.toReversed());
  ink(pen, "#b9aa8c");
  pen.save();
  pen.clip();
  for (let y = peakY; y < 0.3; y += 0.07) {
    line(pen, [-0.1, y], [0.2 + random() * 0.3, y + 0.36]);
    outline(pen, 0.014, "#3b2f22aa");
  }
  pen.restore();
  line(pen, [peakX, peakY], ...ridge.slice(0, 4));
  outline(pen, 0.022);
  line(pen, ...left, ...right);
  outline(pen, 0.034);
  for (const [x, y] of left.slice(1, 4)) {
    line(pen, [x + 0.09, y + 0.04], [x + 0.04, y + 0.14]);
    outline(pen, 0.014);
  }
}

export function pine(pen, random) {
  const height = 0.4 + random() * 0.14;
  const tip = [0, 0.1 - height];
  const ups = [0.62, 0.62, 0.32, 0.32, 0];
  const boughs = (side) =>
    [0.07, 0.035, 0.11, 0.06, 0.145].map((out, at) => [out * side, 0.1 - height * ups[at]]);
  line(pen, [0, 0.1], [0, 0.19]);
  outline(pen, 0.03);
  shape(pen, tip, ...boughs(1), ...boughs(-1).reverse());
  ink(pen, pick(["#7f9c78", "#6f9072", "#92a980"], random()), 0.021);
  line(pen, tip, ...boughs(1), [0.01, 0.1]);
  ink(pen, "#1f3a2c44");
}

export function oak(pen, random) {
  oval(pen, 0.04, 0.19, 0.14, 0.04);
  ink(pen, "#3b2f2226");
  line(pen, [0, 0], [0, 0.19]);
  outline(pen, 0.036);
  scallop(pen, random, [0, -0.06], 0.153, 7);
  ink(pen, pick(["#a9b872", "#98ad6a", "#bcc07a", "#a9b872", "#cfb768"], random()), 0.022);
  pen.clip();
  oval(pen, 0.1, 0.07, 0.17, 0.13);
  ink(pen, "#2f4a2238");
}

export function hill(pen, random) {
  const half = 0.32 + random() * 0.12;
  const crown = -0.25 - random() * 0.12;
  line(pen, [-half, 0.12]);
  pen.bezierCurveTo(-half * 0.4, crown, half * 0.3, crown, half, 0.12);
  ink(pen, "#e3d09e", 0.026);
  pen.clip();
  for (let hatch = 0; hatch < 5; hatch++) {
    line(pen, [0.06 + hatch * 0.06, -0.2], [-0.02 + hatch * 0.06, -0.02 + hatch * 0.035]);
    outline(pen, 0.013, "#3b2f2299");
  }
}

export function tuft(pen, random) {
  for (const lean of [-1, 0, 1]) {
    line(pen, [lean * 0.035, 0], [lean * 0.07, -0.05 - random() * 0.06]);
    outline(pen, 0.015, "#5d5a30a0");
  }
}

export function reed(pen, random) {
  line(pen, [-0.17, 0.02], [0.17, 0.02]);
  outline(pen, 0.018, "#3f6660");
  line(pen, [-0.07, 0.08], [0.11, 0.08]);
  outline(pen, 0.016, "#3f6660");
  for (const lean of [-2, -1, 0, 1, 2]) {
    line(pen, [lean * 0.03, 0], [lean * 0.06, -0.17 + Math.abs(lean) * 0.04 - random() * 0.04]);
    outline(pen, 0.017);
  }
}

export function wave(pen) {
  line(pen, [-0.21, 0]);
  for (const trough of [-0.14, 0, 0.14]) pen.quadraticCurveTo(trough, 0.08, trough + 0.07, 0);
  outline(pen, 0.019, "#4f7c80a0");
}

export function farmland(pen, random) {
  pen.rotate((random() < 0.5 ? 0 : TURN / 4) - 0.2);
  box(pen, -0.36, -0.3, 0.72, 0.6);
  ink(pen, random() < 0.6 ? "#e6cb80" : "#cfcd8c", 0.016, "#7a6538");
  for (const furrow of [-0.2, -0.1, 0, 0.1, 0.2]) {
    line(pen, [-0.3, furrow], [0.3, furrow]);
    outline(pen, 0.014, "#7a653880");
  }
}

export function village(pen) {
  tower(pen, 0.04, 0.05, 0.075, 0.36);
  house(pen, -0.25, 0.14, 0.14, 0.15);
  house(pen, 0.3, 0.17, 0.13, 0.14);
  house(pen, 0, 0.35, 0.16, 0.16);
}

export function keep(pen) {
  tower(pen, 0, 0.2, 0.12, 0.5);
  box(pen, -0.3, 0.05, 0.6, 0.28);
  ink(pen, LIGHT, 0.026);
  tower(pen, -0.3, 0.35, 0.085, 0.4);
  tower(pen, 0.3, 0.35, 0.085, 0.4);
  pen.beginPath();
  pen.roundRect(-0.06, 0.16, 0.12, 0.17, [0.06, 0.06, 0, 0]);
  ink(pen, INK);
}

/** For an impassable cell whose terrain does not say so. */
export function barrier(pen) {
  for (const side of [-0.2, 0.2]) {
    line(pen, [side, -0.2], [-side, 0.2]);
    outline(pen, 0.05, "#8c3b2bb0");
  }
}
