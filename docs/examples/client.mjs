// A whole Fifteen client. The protocol is in ../PROTOCOL.md.
//
// Usage: npm install
//        node client.mjs HOST[:PORT] [NAME]

import { connect } from "node:net";
import { decode, encode } from "@msgpack/msgpack";

function send(socket, message) {
  const body = encode(message);
  const header = Buffer.alloc(4);
  header.writeUInt32BE(body.length);
  socket.write(Buffer.concat([header, body]));
}

// Yield each whole frame's message. A chunk may hold part of a frame, or several.
async function* messages(socket) {
  let unread = Buffer.alloc(0);
  for await (const chunk of socket) {
    unread = Buffer.concat([unread, chunk]);
    while (unread.length >= 4) {
      const end = 4 + unread.readUInt32BE();
      if (unread.length < end) break;
      yield decode(unread.subarray(4, end));
      unread = unread.subarray(end);
    }
  }
}

// Stay in while it is cheap, and draw below 10.
function choose(legal, you) {
  const moves = Object.fromEntries(legal.map((move) => [move.action, move]));
  if (moves.draw && you.total < 10) return { action: "draw" };
  if (moves.call && moves.call.cost <= 5) return { action: "call" };
  if (moves.bet && !moves.check && !moves.call) {
    return { action: "bet", amount: moves.bet.min }; // The only way to stay in.
  }
  return { action: ["play", "check", "enough", "pass"].find((action) => moves[action]) };
}

const signed = (n) => (n < 0 ? `${n}` : `+${n}`);

function fail(sentence) {
  console.error(sentence);
  process.exit(1);
}

async function play(socket, name) {
  send(socket, { type: "hello", protocol: 1, name, bot: true });
  let rules;
  for await (const message of messages(socket)) {
    if (message.type === "welcome") {
      ({ name, rules } = message);
    } else if (message.type === "state") {
      const { events, table, you } = message;
      for (const { outcomes } of events.filter((event) => event.kind === "result")) {
        const nets = outcomes.map((outcome) => `${outcome.name} ${signed(outcome.net)}`);
        console.log(`Hand ${table.hand}: ${nets.join(", ")}`);
        const broke = table.seats.some((seat) => seat.name === name && seat.chips === 0);
        if (broke && rules.rebuy) send(socket, { type: "rebuy" }); // Or a table of two would wait.
      }
      if (you && table.turn && table.turn.seat === you.seat) {
        send(socket, { type: "act", turn: table.turn.id, ...choose(table.turn.legal, you) });
      }
    } else if (message.type === "over") {
      for (const [index, player] of message.standings.entries()) {
        console.log(`${index + 1}. ${player.name}: ${player.chips} chips (${signed(player.net)})`);
      }
      return; // Leaving the loop closes the socket.
    } else if (message.type === "error" && message.closing) {
      fail(message.message);
    }
  }
  fail("The host closed the connection before the game was over.");
}

const [address, name = "Node"] = process.argv.slice(2);
if (!address) fail("Usage: node client.mjs HOST[:PORT] [NAME]");
const [host, port] = address.split(":");
try {
  await play(connect(Number(port || 1515), host), name);
} catch (error) {
  fail(`Cannot play at ${address}: ${error.code ?? error.message}.`);
}
