// The workers that paint tiles. One is slow to start, so a page runs this early to have the first ready.

const start = () => new Worker(new URL("./paint/worker.js", import.meta.url), { type: "module" });
const ready = [start()];

export const newPainter = () => ready.pop() ?? start();
