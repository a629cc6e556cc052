// The editor's tools. Each turns the points of a gesture into an edit, which also serves as its preview.

import { apart, sameCell } from "../../grid.js";
import { wall } from "./plan.js";

// In cells: how near a press must be to take hold of something.
const GRIP = 0.3;
const ON_THE_LINE = 0.04;

const endsOf = ([, [x1, y1, x2, y2]]) => [
  [x1, y1],
  [x2, y2],
];
const along = ([from, to], share) => from.map((at, axis) => at + (to[axis] - at) * share);
const shareOf = ([from, to], point) =>
  ((point[0] - from[0]) * (to[0] - from[0]) + (point[1] - from[1]) * (to[1] - from[1])) /
  apart(from, to) ** 2;
const gapTo = (line, point) => apart(point, along(line, Math.max(0, Math.min(1, shareOf(line, point)))));
const hasLength = (each) => !sameCell(...endsOf(each));

function nearest(things, gapOf, reach = GRIP) {
  let [best, least] = [undefined, reach];
  for (const thing of things) if (gapOf(thing) < least) [best, least] = [thing, gapOf(thing)];
  return best;
}

const wallAt = (walls, point) => nearest(walls, (each) => gapTo(endsOf(each), point));
const jointAt = (walls, point) => nearest(walls.flatMap(endsOf), (end) => apart(end, point));
const onGrid = (point, step) => (step ? point.map((at) => Math.round(at / step) * step) : point);
const within = (plan, point) =>
  point.map((at, axis) => Math.max(0, Math.min(axis ? plan.height : plan.width, at)));

/** To the end of a wall if one is near, so that rooms close, and otherwise to the grid. */
export const snapped = (plan, point, { snap }, walls = plan.walls) =>
  jointAt(walls, point) ?? within(plan, onGrid(point, snap));

/** The gesture with no gaps in it, however fast the hand was. */
const traced = (points) =>
  points.flatMap((point, index) => {
    const from = points[index - 1] ?? point;
    const steps = Math.max(1, Math.ceil(apart(from, point) / GRIP));
    return Array.from({ length: steps }, (_, step) => along([from, point], (step + 1) / steps));
  });

function cellsUnder(plan, points) {
  const cells = points.map((point) => point.map(Math.floor)).filter(([x, y]) => plan.terrain[y]?.[x]);
  return [...new Map(cells.map((cell) => [String(cell), cell])).values()];
}

/** What is drawn along an old wall takes the place of that stretch, so that a door can be put into it. */
function drawn(plan, kind, line) {
  const edit = { erase: [], draw: [wall(kind, ...line)] };
  for (const old of plan.walls) {
    const ends = endsOf(old);
    const [from, to] = line.map((point) => shareOf(ends, point)).sort((a, b) => a - b);
    const isAlong = line.every((point) => apart(point, along(ends, shareOf(ends, point))) < ON_THE_LINE);
    if (!isAlong || to < 0.001 || from > 0.999) continue;
    edit.erase.push(old);
    if (from > 0) edit.draw.push(wall(old[0], ends[0], along(ends, from)));
    if (to < 1) edit.draw.push(wall(old[0], along(ends, to), ends[1]));
  }
  return { ...edit, draw: edit.draw.filter(hasLength) };
}

const liner = (kind) => ({
  takesTwoTaps: true,
  goesOn: kind === "wall",
  edit(plan, points, options) {
    const line = [points[0], points.at(-1)].map((point) => snapped(plan, point, options));
    return sameCell(...line) ? null : drawn(plan, kind, line);
  },
});

/** A joint takes along every wall that ends in it. A wall held by its middle goes alone. */
function moved(plan, points, options) {
  const [from, to, walls] = [points[0], points.at(-1), plan.walls];
  const joint = jointAt(walls, from);
  const isHeld = (end) => !joint || sameCell(end, joint);
  const erase = joint
    ? walls.filter((each) => endsOf(each).some(isHeld))
    : [wallAt(walls, from)].filter(Boolean);
  const others = walls.filter((each) => !erase.includes(each));
  const shift = onGrid([to[0] - from[0], to[1] - from[1]], options.snap);
  const place = (end) =>
    joint ? snapped(plan, to, options, others) : within(plan, [end[0] + shift[0], end[1] + shift[1]]);
  const draw = erase.map((each) =>
    wall(each[0], ...endsOf(each).map((end) => (isHeld(end) ? place(end) : end))),
  );
  // A door takes its lock along.
  const doors = erase.flatMap(([, ends], at) => {
    const traits = plan.doors.find(({ door }) => String(door) === String(ends));
    return traits && draw[at][0] === "door" && hasLength(draw[at]) ? [{ ...traits, door: draw[at][1] }] : [];
  });
  return String(draw) === String(erase) ? null : { erase, draw: draw.filter(hasLength), doors };
}

function erased(plan, points) {
  const [path, walls] = [traced(points), plan.walls];
  const erase = [...new Set(path.map((point) => wallAt(walls, point)))].filter(Boolean);
  if (erase.length) return { erase };
  const cells = cellsUnder(plan, path);
  const isSpared = (cell) => !cells.some((under) => sameCell(under, cell));
  const remove = plan.fixtures.filter(({ cell }) => !isSpared(cell)).map(({ kind, cell }) => [kind, cell]);
  if (remove.length) return { remove };
  const posts = plan.posts.filter(({ cell }) => isSpared(cell));
  const starts = Object.entries(plan.starts).filter(([, cell]) => isSpared(cell));
  const isSame = posts.length === plan.posts.length && starts.length === Object.keys(plan.starts).length;
  return isSame ? null : { posts, starts: Object.fromEntries(starts) };
}

function painted(plan, cells, letter) {
  const fresh = cells.filter(([x, y]) => plan.terrain[y][x] !== letter);
  return fresh.length ? { paint: { [letter]: fresh } } : null;
}

function filled(plan, points, { letter }) {
  const [xs, ys] = [0, 1].map((axis) => [points[0][axis], points.at(-1)[axis]].map(Math.floor));
  const isBetween = (at, ends) => Math.min(...ends) <= at && at <= Math.max(...ends);
  const cells = plan.terrain.flatMap((row, y) => (isBetween(y, ys) ? row.map((_, x) => [x, y]) : []));
  return painted(
    plan,
    cells.filter(([x]) => isBetween(x, xs)),
    letter,
  );
}

const marker = (edit) => ({
  holds: () => false,
  edit: (plan, points, options) => cellsUnder(plan, points).map((cell) => edit(plan, cell, options))[0],
});

const fixtureAt = (plan, kind, cell) =>
  plan.fixtures.find((it) => it.kind === kind && sameCell(it.cell, cell));

const covers = ({ cell, to }, under) =>
  under.every((at, axis) => cell[axis] <= at && at <= (to ?? cell)[axis]);

/** A tap places one and opens its form, as a tap on one that is there does. One that `stretches` can be dragged out. */
function furnisher(kind, starts = () => ({}), { stretches = false, opensNew = true, look } = {}) {
  const corners = (plan, points) => {
    const cells = cellsUnder(plan, [points[0], points.at(-1)]);
    return [Math.min, Math.max].map((end) => [0, 1].map((axis) => end(...cells.map((cell) => cell[axis]))));
  };
  // A wide trap is tapped anywhere, but a trap may be laid within a trigger, and a room within a room.
  const tapped = (plan, [cell, to]) =>
    fixtureAt(plan, kind, cell) ??
    plan.fixtures.find((it) => look && it.look === look && sameCell(cell, to) && covers(it, cell));
  return {
    takesTwoTaps: kind === "room",
    holds: () => stretches,
    edit(plan, points, options) {
      const [cell, to] = corners(plan, points);
      if (!Number.isFinite(cell[0]) || tapped(plan, [cell, to])) return null;
      return {
        place: [{ [kind]: { cell, ...(look && { look }), ...(stretches && { to }), ...starts(options) } }],
      };
    },
    opens(plan, points) {
      const box = corners(plan, points);
      const cell = tapped(plan, box)?.cell ?? (opensNew && Number.isFinite(box[0][0]) && box[0]);
      return cell && `${kind}/${cell.join("-")}`;
    },
    isAt: (plan, point) => fixtureAt(plan, kind, point.map(Math.floor)),
  };
}

/** From anywhere in a cell beside it, since the keyboard chooses cells and a finger is wide. */
function doorAt(plan, point) {
  const doors = plan.walls.filter(([kind]) => kind === "door");
  return nearest(doors, (door) => gapTo(endsOf(door), point), 1);
}

const SPIKES = () => ({ hidden: true, effects: [{ kind: "damage", amount: "1d6" }] });

export const TOOLS = {
  lock: {
    holds: () => false,
    edit: () => null,
    opens: (plan, [point]) => doorAt(plan, point) && `door/${doorAt(plan, point)[1]}`,
  },
  light: furnisher("light", ({ radius }) => ({ radius }), { opensNew: false }),
  trap: furnisher("trap", SPIKES, { stretches: true, look: "trap" }),
  trigger: furnisher("trap", undefined, { stretches: true, look: "trigger" }),
  chest: furnisher("chest"),
  pile: furnisher("chest", undefined, { look: "pile" }),
  room: furnisher("room", undefined, { stretches: true }),
  stairs: furnisher("stairs"),
  pin: furnisher("pin"),
  move: { takesTwoTaps: true, holds: (plan, point) => Boolean(wallAt(plan.walls, point)), edit: moved },
  wall: liner("wall"),
  door: liner("door"),
  window: liner("window"),
  erase: { edit: erased },
  brush: { edit: (plan, points, { letter }) => painted(plan, cellsUnder(plan, traced(points)), letter) },
  fill: { takesTwoTaps: true, edit: filled },
  party: marker((plan, cell) => ({ starts: { ...plan.starts, party: cell } })),
  foes: marker((plan, cell) => ({ starts: { ...plan.starts, foes: cell } })),
  monster: marker((plan, cell, { monster, hidden }) => ({
    posts: [...plan.posts.filter((post) => !sameCell(post.cell, cell)), { monster, cell, hidden }],
  })),
};
