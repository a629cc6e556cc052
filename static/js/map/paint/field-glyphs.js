// What stands on a battlefield, seen from above. Each is drawn around (0, 0), within a cell of it.

import { pick } from "./noise.js";
import { box, ink, LIGHT, line, outline, oval, polar, SHADOW, scallop, shape, TURN, times } from "./pen.js";

const LEAVES = [
  ["#7f9a62", "#9db273", "#b6c486"],
  ["#6f8f66", "#8aa774", "#a6bb85"],
  ["#939f58", "#b2b86c", "#cbca85"],
];

export function canopy(pen, random) {
  const radius = 0.58 + random() * 0.12;
  const [dark, middle, light] = pick(LEAVES, random());
  scallop(pen, random, [0.09, 0.12], radius, 12);
  ink(pen, SHADOW);
  scallop(pen, random, [0, 0], radius, 14);
  ink(pen, dark, 0.028);
  scallop(pen, random, [-0.07, -0.08], radius * 0.72, 10);
  ink(pen, middle);
  scallop(pen, random, [-0.13, -0.15], radius * 0.38, 7);
  ink(pen, light);
  for (let leaf = 0; leaf < 16; leaf++) {
    const angle = leaf * 2.4;
    const [x, y] = polar(angle, Math.sqrt((leaf + 1) / 17) * radius * 0.78);
    pen.beginPath();
    pen.arc(x, y, 0.06 + random() * 0.03, angle - 1, angle + 1);
    outline(pen, 0.014, "#2f3a20a0");
  }
}

export function conifer(pen, random) {
  const radius = 0.56 + random() * 0.1;
  const tier = (share, [x, y], tips) => {
    const turn = random();
    const corners = times(tips * 2, (at) =>
      polar(turn + (at * TURN) / tips / 2, radius * share * (at % 2 ? 0.72 : 0.92 + random() * 0.14)),
    );
    shape(pen, ...corners.map(([across, down]) => [across + x, down + y]));
  };
  tier(1, [0.09, 0.12], 13);
  ink(pen, SHADOW);
  tier(1, [0, 0], 13);
  ink(pen, "#587a5e", 0.028);
  tier(0.68, [-0.03, -0.03], 10);
  ink(pen, "#6f9169", 0.012);
  tier(0.36, [-0.05, -0.06], 7);
  ink(pen, "#93ad7c", 0.012);
}

export function rock(pen, random) {
  const foot = times(7, (corner) => polar(((corner + random() * 0.6) / 7) * TURN, 0.32 + random() * 0.1));
  const top = foot.map(([x, y]) => [x * 0.62 - 0.05, y * 0.62 - 0.06]);
  shape(pen, ...foot.map(([x, y]) => [x + 0.06, y + 0.07]));
  ink(pen, SHADOW);
  shape(pen, ...foot);
  ink(pen, "#aaa38f", 0.028);
  shape(pen, ...top);
  ink(pen, "#d3cdb8", 0.012);
  for (let corner = 0; corner < 4; corner++) {
    line(pen, foot[corner], top[corner]);
    outline(pen, 0.012);
  }
}

export function pebble(pen, random) {
  oval(pen, 0, 0, 0.03 + random() * 0.035, 0.025 + random() * 0.015);
  ink(pen, "#d8ceb2", 0.011, "#3b2f2290");
}

export function flowers(pen, random) {
  for (let flower = 0; flower < 4; flower++) {
    oval(pen, random() * 0.3, random() * 0.25, 0.022);
    ink(pen, LIGHT, 0.008, "#5d5a30");
  }
}

export function crate(pen, random) {
  pen.rotate(random() * 0.6 - 0.3);
  box(pen, -0.24, -0.22, 0.6, 0.6);
  ink(pen, SHADOW);
  box(pen, -0.3, -0.3, 0.6, 0.6);
  ink(pen, "#c39a62", 0.028);
  box(pen, -0.22, -0.22, 0.44, 0.44);
  ink(pen, "#ad834f", 0.014);
  shape(pen, [-0.22, 0.16], [0.16, -0.22], [0.22, -0.16], [-0.16, 0.22]);
  ink(pen, "#c39a62", 0.014);
}

export function fire(pen, random) {
  const glow = pen.createRadialGradient(0, 0, 0, 0, 0, 1);
  glow.addColorStop(0, "#f6a93bb0");
  glow.addColorStop(1, "#f6a93b00");
  oval(pen, 0, 0, 1);
  ink(pen, glow);
  oval(pen, 0, 0, 0.26);
  ink(pen, "#5a4330");
  for (let stone = 0; stone < 10; stone++) {
    oval(pen, ...polar((stone * TURN) / 10, 0.29), 0.07 + random() * 0.02);
    ink(pen, "#c4bca6", 0.016);
  }
  const flame = (size, colour) => {
    shape(
      pen,
      ...times(14, (tip) => polar((tip * TURN) / 14, size * (tip % 2 ? 0.55 : 0.8 + random() * 0.3))),
    );
    ink(pen, colour);
  };
  flame(0.22, "#dd6a2c");
  flame(0.13, "#fbd66b");
}
