// boardgame.io as it comes, with its state in memory. That state is a spectator's view of our fight.

const { readFileSync } = require("node:fs");
const { Server } = require("boardgame.io/server");

const state = readFileSync(process.argv[2], "utf8");

const fight = {
  name: "fight",
  setup: () => JSON.parse(state),
  moves: {
    strike: ({ G, random }, place) => {
      const fighters = Object.values(G.characters);
      const target = fighters[place % fighters.length];
      target.hp = (target.hp ?? 1000) - random.Die(12);
    },
  },
};

// `run()` would listen on every interface.
const listener = Server({ games: [fight], origins: [] }).app.listen(0, "127.0.0.1", () => {
  console.log(listener.address().port);
});
