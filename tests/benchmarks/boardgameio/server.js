// boardgame.io with six seats, a closed card each, and one kind of move.
// Given a key with its certificate, and a folder, it uses TLS and saves there. Otherwise it does neither.
const { readFileSync } = require("node:fs");
const { FlatFile, Server } = require("boardgame.io/server");

const seat = (id) => ({ name: `Player ${id}`, chips: 1000000, bet: 0, live: true, last: "call" });

const game = {
  name: "bench",
  setup: ({ ctx }) => ({ pot: 0, seats: ctx.playOrder.map(seat), closed: [2, 3, 4, 5, 6, 7] }),
  turn: { maxMoves: 1 },
  moves: {
    call: ({ G, playerID }) => {
      G.seats[playerID].chips--;
      G.pot++;
    },
  },
  playerView: ({ G, playerID }) => ({ pot: G.pot, seats: G.seats, card: G.closed[playerID] }),
};

const [pem, dir] = process.argv.slice(2);
const https = pem && { key: readFileSync(pem), cert: readFileSync(pem) };
const db = dir && new FlatFile({ dir });

Server({ games: [game], origins: false, https, db })
  .run({ port: { host: "127.0.0.1", port: 0 } })
  .then(({ appServer }) => console.log(`listening on 127.0.0.1:${appServer.address().port}`));
