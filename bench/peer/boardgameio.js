// boardgame.io as it comes, with its state in memory. That state is a view of our fight.

const { readFileSync } = require("node:fs");
const { Server } = require("boardgame.io/server");

const views = JSON.parse(readFileSync(process.argv[2], "utf8"));
const GM = "0";

const moves = {
  strike: ({ G, random }, place) => {
    const fighters = Object.values(G.characters);
    const target = fighters[place % fighters.length];
    target.hp = (target.hp ?? 1000) - random.Die(12);
  },
};

// Spectators all see the same, so this game holds no secrets and filters nothing.
const watched = { name: "watched", setup: () => structuredClone(views.spectator), moves };

function seenBy(seat, fighter) {
  if (fighter.side === "party") return { ...fighter, mine: fighter.owner === seat };
  const { hp, max_hp, ap, max_ap, debt, initiative, stats, ...looks } = fighter;
  return looks;
}

// Only the GM sees the foes' numbers and the whole of each quest. A player has buttons on their own turn.
const seated = {
  name: "seated",
  setup: () => structuredClone({ ...views.gm, toldQuests: views.spectator.quests }),
  moves,
  playerView: ({ G: { toldQuests, ...G }, playerID }) => {
    if (playerID === GM) return G;
    const seat = `p${playerID}`;
    const characters = {};
    for (const key in G.characters) characters[key] = seenBy(seat, G.characters[key]);
    const actions = characters[G.actions.actor].mine ? G.actions : null;
    return { ...G, characters, actions, quests: toldQuests, maps: null };
  },
};

// `run()` would listen on every interface.
const listener = Server({ games: [watched, seated], origins: [] }).app.listen(0, "127.0.0.1", () => {
  console.log(listener.address().port);
});
