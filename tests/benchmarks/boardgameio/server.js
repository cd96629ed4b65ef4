// boardgame.io with nothing saved: six seats, a closed card each, and one kind of move.
const { Server } = require("boardgame.io/server");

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

Server({ games: [game], origins: false })
  .run({ port: { host: "127.0.0.1", port: 0 } })
  .then(({ appServer }) => console.log(`listening on 127.0.0.1:${appServer.address().port}`));
