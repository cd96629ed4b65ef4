"""What a browser is served, and how a bad request is refused."""

import gzip
import ssl
from contextlib import suppress

import pytest
import trio

from fifteen.guests.web import http, serve, tabs
from fifteen_server.net import admission
from fifteen_server.net.certificate import load_certificate
from tests.support.web_guests import exchange, request

ELSEWHERE = "192.168.1.77"


async def test_a_file_comes_with_its_type_and_the_safety_headers(room, web):
    await web.open()
    phone = web.phone()
    plain = await phone.send(request("/link.js?from=scanner"))
    assert b"export function connect" in plain.body and "text/javascript" in plain.head
    for header in ("default-src 'self'", "frame-ancestors 'none'", "nosniff"):
        assert header in plain.head
    packed = await phone.send(request("/link.js", Accept_Encoding="gzip, deflate"))
    assert gzip.decompress(packed.body) == plain.body


@pytest.mark.parametrize(
    "host", ["10.0.0.1", "[fe80::1]:1515", "localhost:1515", "Anns-Mac.local.:1515"]
)
async def test_an_address_or_a_local_name_is_served(room, web, host):
    await web.open()
    response = await web.phone().send(request("/link.js", Host=host, Origin=f"http://{host}"))
    assert response.status == 200


@pytest.mark.parametrize(
    ("data", "status", "says"),
    [
        (request("/../console.py"), 404, "no such page"),
        (request("/link.js", method="DELETE"), 404, "no such page"),
        (request(Host="rebound.example:1515"), 403, "not by a name"),
        (request(Host="10.0.0.1.example"), 403, "not by a name"),
        (request(Host="game.local.example"), 403, "not by a name"),
        (request(Host="localhost.example"), 403, "not by a name"),
        (request("/hello", bytes(32), Origin="http://other.example"), 403, "Another site"),
        (request("/hello", bytes(32), Origin="null"), 403, "Another site"),
        (request(Host=None), 400, "not a valid"),
        (b"GET \x00\xff\r\n\r\n", 400, "not a valid"),
        (request(Cookie="x" * 30_000), 431, "cookies"),
        (request("/box", b"", Content_Length=10**9), 413, "16384 bytes"),
        (request("/box", b"", Content_Length=None, Transfer_Encoding="chunked"), 411, "length"),
        (request()[:-1], 408, "too slowly"),
        (request("/box", b"x", Content_Length=2), 408, "too slowly"),
        (request("/hello", b"short"), 400, "public key"),
        (request("/hello", bytes(32)), 400, "public key"),  # a point of low order
        (request("/box", bytes(100)), 410, "load it again"),
    ],
    ids=lambda value: str(value)[:24],
)
async def test_a_bad_request_gets_a_readable_refusal(room, web, data, status, says, caplog):
    await web.open()
    began, response = trio.current_time(), await web.phone().send(data)
    assert response.status == status and says in response.body.decode()
    assert trio.current_time() - began == (http.REQUEST_SECONDS if status == 408 else 0)
    assert not caplog.records


@pytest.mark.parametrize(
    "message",
    [
        b"",
        b"[]",
        b'{"type": "poll"}',
        b'{"type": "join", "secret": "short", "name": "Ann"}',
        b'{"type": "tap", "serial": 1, "tap": {"id": "\xff"}}',
        b'{"type": "tap", "serial": 1, "tap": {"id": ' + b"[" * 15_000,
    ],
    ids=lambda message: str(message[:48]),
)
async def test_a_box_that_holds_rubbish_is_refused(room, web, message, caplog):
    await web.open()
    phone = await web.join("Ann")
    assert (await phone.send(phone.boxed(message))).status == 400
    assert "view" in await phone.ask("poll", after=-1) and not caplog.records


async def test_a_recorded_or_altered_request_does_nothing(room, web):
    await web.open()
    phone = await web.join("Ann")
    phone.lock()
    stale, overtaken, *later = (phone.boxed({"type": "poll", "after": -1}) for _ in range(65))
    altered = later[-1][:-1] + bytes([later[-1][-1] ^ 1])
    requests = altered, later[-1], later[-1], overtaken, overtaken, stale
    statuses = [(await phone.send(each)).status for each in requests]
    assert statuses == [409, 200, 409, 200, 409, 409]
    _, hello, answer = phone.traffic[0]
    assert (await phone.send(hello)).body != answer.body


async def test_a_tap_that_is_sent_again_counts_once(room, web, monkeypatch):
    await web.open()
    phone, taps = await web.join("Ann"), []
    monkeypatch.setattr("fifteen_client.web.console.WebConsole.tap", lambda _, t: taps.append(t))
    for serial in (1, 1, 2):
        await phone.ask("tap", serial=serial, tap={"id": serial})
    assert taps == [{"id": 1}, {"id": 2}]


async def test_a_flood_of_requests_or_taps_costs_only_its_sender(room, web):
    await web.open()
    flooder, bob = await web.join("Ann"), await web.join("Bob", ELSEWHERE)
    flooder.lock()
    tap = {"type": "tap", "serial": 1, "tap": {}}
    statuses = [(await flooder.send(flooder.boxed(tap))).status for _ in range(tabs.TAP_BURST + 1)]
    assert statuses[-2:] == [200, 429]
    hello = request("/hello", bytes([9]) + bytes(31))
    statuses = [(await flooder.send(hello)).status for _ in range(serve.REQUEST_BURST)]
    assert statuses.count(200) > tabs.MOST_TABS and statuses[-1] == 429
    assert "view" in await bob.ask("poll", after=-1)


async def test_a_flood_of_connections_costs_only_its_sender(room, web):
    await web.open()
    other = await web.connect(ELSEWHERE)
    await other.send_all(request("/link.js")[:-1])
    slow = []
    for _ in range(admission.BROWSER_CONNECTION_BURST):
        slow.append(await web.connect())
        await slow[-1].send_all(request("/link.js")[:-1])
        await room.wait(0)
    assert (await web.phone().send(request("/link.js"))).status == 429
    with pytest.raises(EOFError):
        await exchange(slow[-serve.CONNECTIONS_FROM_ONE_ADDRESS - 1], b"\n")
    for stream in (other, slow[-serve.CONNECTIONS_FROM_ONE_ADDRESS]):
        assert (await exchange(stream, b"\n")).status == 200


async def test_an_outsider_and_a_host_without_browsers_get_a_page_that_says_so(room, web):
    await web.open()
    refusal = await web.phone("203.0.113.9").send(request())
    assert refusal.status == 403 and b"must set a --password" in refusal.body
    await room.open()
    refusal = await web.phone().send(request())
    assert refusal.status == 403 and b"browsers turned off" in refusal.body


def tls_hello(protocols):
    context, sent = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT), ssl.MemoryBIO()
    context.check_hostname = False
    context.set_alpn_protocols(protocols)
    with suppress(ssl.SSLWantReadError):
        context.wrap_bio(ssl.MemoryBIO(), sent).do_handshake()
    return sent.read()


@pytest.mark.parametrize(
    ("protocols", "has_web", "answer"),
    [
        (["h2", "http/1.1"], True, b"HTTP/1.1 400"),
        (["h2", "http/1.1"], False, b"\x16\x03"),
        (["http/1.1"], True, b"\x16\x03"),
        (["h2"], True, b"\x16\x03"),
        ([], True, b"\x16\x03"),
    ],
)
async def test_only_a_browser_is_turned_from_https(room, web, tmp_path, protocols, has_web, answer):
    await web.open(certificate=load_certificate(tmp_path))
    if not has_web:
        room.host.admission.take_browser = None
    stream, hello = await web.connect(), tls_hello(protocols)
    for piece in (hello[:1], hello[1:60], hello[60:]):
        await stream.send_all(piece)
        await room.wait(0.1)
    assert (await stream.receive_some()).startswith(answer)
