"""A client that remembers its turns and rejoins, and makes the one mistake that it is told to.

Usage: python flawed_client.py FLAW HOST:PORT
"""

import socket
import sys
import time

import msgpack

FLAW, (HOST, PORT) = sys.argv[1], sys.argv[2].split(":")
RETRY = {"hello_timeout", "busy", "too_slow", "internal"}
KNOWN = RETRY | {"full", "replaced", "host_closed", "stale_turn", "cannot_save"}


class Client:
    name, token, answered, last_act = "Ann", None, None, None

    def connect(self):
        self.socket = socket.create_connection((HOST, int(PORT)))
        if FLAW == "gives its token to any certificate":
            import ssl

            self.socket = ssl._create_unverified_context().wrap_socket(self.socket)
        self.say_hello()

    def say_hello(self):
        token = None if FLAW == "forgets its token" else self.token
        is_bot = FLAW != "is a person"
        self.send({"type": "hello", "protocol": 1, "name": "Ann", "bot": is_bot, "token": token})

    def send(self, message):
        body = msgpack.packb(message)
        order = "little" if FLAW == "little-endian" else "big"
        self.socket.sendall(len(body).to_bytes(4, order) + body)

    def messages(self):
        stream = self.socket.makefile("rb")
        while header := stream.read(4):
            length = int.from_bytes(header)
            if FLAW == "has a small buffer":
                length = min(length, 65536)
            read = stream.read1 if FLAW == "reads a frame at one go" else stream.read
            yield msgpack.unpackb(read(length))
            if FLAW == "drops what follows a frame":
                stream = self.socket.makefile("rb")

    def play(self):
        """Returns when it should connect again."""
        for message in self.messages():
            match message["type"]:
                case "welcome":
                    self.token = message["token"]
                    if FLAW != "keeps the name that it asked for":
                        self.name = message["name"]
                    if FLAW != "remembers its turn after a welcome":
                        self.answered = None
                    if FLAW == "says hello twice":
                        self.say_hello()
                case "state":
                    self.look(message["table"], message["you"], message["events"])
                case "over" if FLAW not in ("comes back after over", "waits for the close"):
                    sys.exit(3 if FLAW == "exits with an error" else 0)
                case "error":
                    self.mind(message)
                    if message["closing"]:
                        return
                case "rules" | "chat" if FLAW == "knows only the types of a plain game":
                    raise KeyError(message["type"])
                case "new_type" if FLAW == "knows only today's types":
                    raise KeyError(message["type"])
        if FLAW == "waits for the close":
            sys.exit()

    def mind(self, error):
        is_unknown = error["code"] not in KNOWN
        if FLAW == "stops at any error" or (is_unknown and FLAW == "stops at an unknown code"):
            sys.exit(error["message"])
        if error["closing"] and error["code"] not in RETRY:
            if FLAW == "hangs after a final error":
                time.sleep(60)
            if f"comes back after {error['code']}" != FLAW:
                sys.exit(error["message"])
        if FLAW != "remembers its turn after an error":
            self.answered = None
        if FLAW == "repeats a refused move":
            self.send(self.last_act)

    def look(self, table, you, events):
        turn, seats = table["turn"], table["seats"]
        assert FLAW != "expects a seat" or you["seat"] < 6
        assert FLAW != "expects a dealer" or table["dealer"] < 6
        assert FLAW != "expects a clock" or not turn or turn["seconds"] > 0
        assert FLAW != "expects a card" or not you or you["card"][0]
        assert FLAW != "indexes seats" or not you or seats[you["seat"]]["name"] == self.name
        assert FLAW != "expects ASCII" or all(seat["name"].encode("ascii") for seat in seats)
        assert FLAW != "has signed 32-bit numbers" or not turn or turn["id"] < 2**31
        for result in (event for event in events if event["kind"] == "result"):
            assert FLAW != "expects a slice" or result["slices"][0]
            assert FLAW != "expects a winner" or all(s["winner"][0] for s in result["slices"])
            assert FLAW != "expects a showdown" or any(o["card"] for o in result["outcomes"])
        mine = [seat["seat"] for seat in seats if seat["name"] == self.name]
        if turn and turn["seat"] in mine and turn["id"] != self.answered:
            self.answered = turn["id"]
            move = self.choose({offer["action"]: offer for offer in turn["legal"]}, seats, mine[0])
            self.last_act = {"type": "act", "turn": turn["id"], **move}
            self.send(self.last_act)

    def choose(self, legal, seats, mine):
        me = next(seat for seat in seats if seat["seat"] == mine)
        if FLAW == "raises when it cannot" and "call" in legal:
            return {"action": "bet", "amount": max(seat["bet"] for seat in seats) + 1}
        if FLAW == "ignores the limit" and "bet" in legal:
            return {"action": "bet", "amount": me["bet"] + me["chips"]}
        if FLAW == "gives a call an amount" and "call" in legal:
            return {"action": "call", "amount": legal["call"]["cost"]}
        action = next(a for a in ("check", "call", "play", "enough", "bet") if a in legal)
        return {"action": action, "amount": legal[action].get("min")}


if __name__ == "__main__":
    client = Client()
    while True:
        client.connect()
        client.play()
        if FLAW == "never rejoins":
            break
