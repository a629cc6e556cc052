// Frames bring the board as edits to the last one.

function withValue(whole, [name, ...path], value) {
  return { ...whole, [name]: path.length ? withValue(whole[name], path, value) : value };
}

/** A new board, which shares with the old one whatever these `[path, value]` pairs leave alone. */
export const edited = (board, edits) =>
  edits.reduce((so, [path, value]) => withValue(so, path, value), board);

/** The parts of `after` that are not those of `before`, with null for one that is gone. */
export function changedParts(before, after) {
  const names = Object.keys({ ...before, ...after }).filter(
    (name) => (before[name] ?? null) !== (after[name] ?? null),
  );
  return Object.fromEntries(names.map((name) => [name, after[name] ?? null]));
}
