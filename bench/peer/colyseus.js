// Colyseus at its quickest: our twelve fighters in its schema, and a patch sent straight after each move.

const { readFileSync } = require("node:fs");
const { Room, Server } = require("@colyseus/core");
const { schema } = require("@colyseus/schema");
const { WebSocketTransport } = require("@colyseus/ws-transport");

const { characters, fight } = JSON.parse(readFileSync(process.argv[2], "utf8")).gm;

const Fighter = schema({ name: "string", side: "string", x: "uint16", y: "uint16", hp: "int32", ap: "int8" });
const Fight = schema({ moves: "uint32", fighters: [Fighter] });

class FightRoom extends Room {
  // No timer, which would hold a patch back for up to 50 ms.
  patchRate = null;
  state = new Fight({ moves: 0 });

  onCreate() {
    const { fighters } = this.state;
    for (const [key, [x, y]] of Object.entries(fight.cells)) {
      const { name, side, hp, ap } = characters[key];
      fighters.push(new Fighter({ name, side, x, y, hp, ap }));
    }
    this.onMessage("strike", () => {
      fighters[this.state.moves++ % fighters.length].hp -= 1 + Math.floor(Math.random() * 12);
      this.broadcastPatch();
    });
  }
}

const transport = new WebSocketTransport({ pingInterval: 0 });
const server = new Server({ transport, greet: false });
server.define("fight", FightRoom);
server.listen(0, "127.0.0.1").then(() => console.log(transport.server.address().port));
