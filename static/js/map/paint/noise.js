// All randomness is a hash of position, so tiles meet without seams and everyone sees the same map.

/** From 0 up to 1. `salt` gives one place many unrelated numbers. */
export function hash(x, y, salt = 0) {
  let mixed = Math.imul(x, 374761393) + Math.imul(y, 668265263) + Math.imul(salt + 1, 1442695041);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 1274126177);
  return ((mixed ^ (mixed >>> 16)) >>> 0) / 4294967296;
}

/** Smooth, from -0.5 to 0.5. */
export function noise(x, y, salt) {
  const left = Math.floor(x);
  const top = Math.floor(y);
  const across = (row) => hash(left, row, salt) * (1 - x + left) + hash(left + 1, row, salt) * (x - left);
  return across(top) * (1 - y + top) + across(top + 1) * (y - top) - 0.5;
}

export function seeded(seed) {
  let drawn = 0;
  return () => hash(seed, drawn++, 77);
}

export const pick = (choices, chance) => choices[Math.floor(chance * choices.length)];
