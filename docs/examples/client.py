"""A whole Fifteen client. The protocol is in ../PROTOCOL.md.

Usage: pip install msgpack
       python client.py HOST[:PORT] [NAME]
"""

import socket
import sys

import msgpack


def send(sock, message):
    body = msgpack.packb(message)
    sock.sendall(len(body).to_bytes(4, "big") + body)


def messages(sock):
    """Yield each whole frame's message, until the host closes the connection."""
    stream = sock.makefile("rb")  # Its read(n) waits for all n bytes.
    while len(header := stream.read(4)) == 4:
        length = int.from_bytes(header, "big")
        if len(body := stream.read(length)) == length:
            yield msgpack.unpackb(body)


def choose(legal, you):
    """Stay in while it is cheap, and draw below 10."""
    moves = {move["action"]: move for move in legal}
    if "draw" in moves and you["total"] < 10:
        return {"action": "draw"}
    if "call" in moves and moves["call"]["cost"] <= 5:
        return {"action": "call"}
    if "bet" in moves and "check" not in moves and "call" not in moves:
        return {"action": "bet", "amount": moves["bet"]["min"]}  # The only way to stay in.
    return {"action": next(a for a in ("play", "check", "enough", "pass") if a in moves)}


def play(sock, name):
    send(sock, {"type": "hello", "protocol": 1, "name": name, "bot": True})
    for message in messages(sock):
        if message["type"] == "welcome":
            name, rules = message["name"], message["rules"]
        elif message["type"] == "state":
            table, you = message["table"], message.get("you")
            for event in message["events"]:
                if event["kind"] == "result":
                    nets = ", ".join(f"{o['name']} {o['net']:+}" for o in event["outcomes"])
                    print(f"Hand {table['hand']}: {nets}", flush=True)
                    broke = any(s["name"] == name and s["chips"] == 0 for s in table["seats"])
                    if broke and rules["rebuy"]:  # Or a table of two would wait.
                        send(sock, {"type": "rebuy"})
            turn = table.get("turn")
            if you and turn and turn["seat"] == you["seat"]:
                send(sock, {"type": "act", "turn": turn["id"], **choose(turn["legal"], you)})
        elif message["type"] == "over":
            for place, player in enumerate(message["standings"], 1):
                print(f"{place}. {player['name']}: {player['chips']} chips ({player['net']:+})")
            return
        elif message["type"] == "error" and message["closing"]:
            sys.exit(message["message"])
    sys.exit("The host closed the connection before the game was over.")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit("Usage: python client.py HOST[:PORT] [NAME]")
    host, _, port = sys.argv[1].partition(":")
    try:
        with socket.create_connection((host, int(port or 1515))) as sock:
            play(sock, sys.argv[2] if len(sys.argv) > 2 else "Python")
    except (OSError, ValueError) as error:
        sys.exit(f"Cannot play at {sys.argv[1]}: {error}.")
