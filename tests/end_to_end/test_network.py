"""Two computers: network namespaces of our own, joined by a veth pair, with no gateway."""

import os
import re
import shutil
import subprocess
import time
from contextlib import ExitStack

import pytest

from tests.support.openssh import OpenSsh
from tests.support.processes import Computer, eventually, play_until


def ip(command, computer=None):
    where = ["-n", computer.prefix[-1]] if computer else []
    subprocess.run(["ip", *where, *command.split()], check=True, capture_output=True)


@pytest.fixture
def lan(tmp_path):
    if not shutil.which("ip"):
        pytest.skip("needs the ip command, to make network namespaces")
    names = [f"fifteen-{os.getpid()}-{side}" for side in "ab"]
    with ExitStack() as stack:
        try:
            for name in names:
                ip(f"netns add {name}")
                stack.callback(ip, f"netns delete {name}")
            ip(f"link add eth0 netns {names[0]} type veth peer name eth0 netns {names[1]}")
        except subprocess.CalledProcessError:
            pytest.skip("cannot make network namespaces here")
        computers = [stack.enter_context(Computer(tmp_path / name, name)) for name in names]
        for number, computer in enumerate(computers, 20):
            ip(f"address add 192.168.77.{number}/24 dev eth0", computer)
            ip("link set eth0 up", computer)
            ip("link set lo up", computer)
        yield computers


def test_a_game_is_found_joined_and_played_with_no_address(lan):
    here, there = lan
    ip("link add docker0 type bridge", here)
    ip("address add 172.17.0.1/16 dev docker0", here)
    ip("link set docker0 up", here)
    ip("link add eth1 type veth peer name unplugged", here)
    ip("address add 192.168.1.5/24 dev eth1", here)
    ip("link set eth1 up", here)
    bob = there.screen(is_first_time=True, LOGNAME="bob")
    bob.expect(r"type the address on\s+the host's screen")
    ann = here.screen("host", "--name", "Ann", "--hands", 1, "--pace", 0.1)
    ann.expect(r"fifteen join 192\.168\.77\.20\s")
    ann.expect(r"ssh -p 1515 play@192\.168\.77\.20\s")
    assert "192.168.1.5" not in ann.text
    ann.expect(r"172\.17\.0\.1:1515 \(docker0, virtual\)")
    bob.expect(r"▶ \[1\] Join 192\.168\.77\.20:1515 +Ann's game, 1 player")
    bob.press("\r")
    bob.expect("Name: Bob")
    bob.enter()
    ann.expect("Bob sits down")
    for person in (ann, bob):
        person.give("=")
    bob.expect(ann.expect(r"\w{4}-\w{4}-\w{4}")[0])
    ann.give("s")
    play_until(lambda: not (ann.child.isalive() or bob.child.isalive()), ann, bob)
    assert (ann.wait(), bob.wait()) == (0, 0)
    bob.expect("the game")


def test_a_host_with_no_network_says_so_and_shows_its_code_when_one_comes(lan):
    here, _ = lan
    ip("address delete 192.168.77.20/24 dev eth0", here)
    ann = here.screen("host", size=(120, 36))
    ann.expect("This computer has no network")
    assert "http://" not in ann.text
    ip("address add 192.168.77.20/24 dev eth0", here)
    ann.expect(r"http://192\.168\.77\.20:1515")
    eventually(lambda: "no network" not in ann.text, lambda: ann.text)


def test_a_party_from_the_start_screen_opens_its_room_and_follows_the_address(lan, tmp_path):
    here, there = lan
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o700)
    party = here.screen(BROWSER=str(browser))
    party.expect("Start a party")
    party.press("a")
    party.expect(r"http://192\.168\.77\.20:1515/room")
    assert eventually(lambda: opened.exists() and opened.read_text()) == (
        "http://127.0.0.1:1515/room\n"
    )
    ip("address delete 192.168.77.20/24 dev eth0", here)
    party.expect("no network")
    ip("address add 192.168.77.99/24 dev eth0", here)
    party.expect(r"open http://192\.168\.77\.99:1515")
    there.start("join", "192.168.77.99", "--name", "Bob").expect("Waiting to start")


def test_list_shows_a_game_without_its_password_and_honours_the_switch(lan):
    here, there = lan
    here.host("--password", "sesame", "--bots", 1, port=1515)
    here.host("--new", "--bind", "127.0.0.1", port=1516)
    here.host("--new", port=1517, FIFTEEN_NO_DISCOVERY="1")
    listed = eventually(lambda: there.run("list").out)
    assert re.fullmatch(r"192\.168\.77\.20:1515  .*, 1 player, password\n", listed)
    assert there.run("list", FIFTEEN_NO_DISCOVERY="1").out == ""


def test_a_game_hosted_from_the_start_screen_takes_its_password_from_the_environment(lan):
    here, there = lan
    host = here.start(FIFTEEN_PASSWORD="sesame")
    host.type("host\n")
    host.expect("Friends join")
    assert "has a password" in there.run("join", "192.168.77.20").err


def test_the_start_screen_offers_another_port_when_the_usual_one_is_in_use(lan):
    here, there = lan
    here.host("--data-dir", here.home / "other", port=1515)
    ann = here.screen()
    ann.expect("Play against bots")
    ann.press("h")
    ann.enter()
    ann.expect(r"Port 1515 is in use(.|\n)*1516\?")
    assert "--port" not in ann.text
    ann.choose("y")
    ann.expect(r"fifteen join 192\.168\.77\.20:1516")
    there.start("join", "192.168.77.20:1516", "--name", "Bob")
    ann.expect("Bob sits down")


def test_a_host_that_comes_back_at_a_new_address_is_found_again(lan):
    here, there = lan
    host = here.host("--bots", 1, port=1515)
    ann = there.start("join", "192.168.77.20", "--name", "Ann")
    ann.expect("Your turn")
    host.kill()
    ann.expect("Reconnecting")
    ip("address delete 192.168.77.20/24 dev eth0", here)
    ip("address add 192.168.77.99/24 dev eth0", here)
    here.host("--bots", 1, port=1515)
    ann.expect("Connected again", patience=60)
    ann.expect("Your turn")


def test_both_ends_notice_a_cut_cable_and_the_game_goes_on_after_it(lan):
    here, there = lan
    host = here.host("--bots", 1, port=1515)
    ann = there.start("join", "192.168.77.20", "--name", "Ann")
    ann.expect("Your turn")
    ip("address delete 192.168.77.21/24 dev eth0", there)
    cut = time.monotonic()
    ann.expect("Reconnecting", patience=10)
    eventually(lambda: "Ann has lost" in host.err, patience=30 - (time.monotonic() - cut))
    ip("address add 192.168.77.21/24 dev eth0", there)
    ann.expect("Connected again")
    ann.expect("Your turn")


def test_a_failed_join_tells_refused_from_no_answer(lan):
    _, there = lan
    silence = there.start("join", "192.168.77.200")
    assert "refused" in there.run("join", "192.168.77.20").err
    assert "no route" in there.run("join", "192.168.78.1").err
    assert silence.wait() == 1 and re.search("No answer.*firewall.*guest Wi-Fi", silence.err)


def test_a_peer_from_outside_is_told_that_the_host_needs_a_password(lan):
    here, there = lan
    ip("address flush dev eth0", there)
    ip("address add 203.0.113.9/32 dev eth0", there)
    ip("route add 192.168.77.0/24 dev eth0", there)
    ip("route add 203.0.113.9/32 dev eth0", here)
    host = here.host(port=1515)
    assert "must set a --password" in there.run("join", "192.168.77.20").err
    guest = OpenSsh(there).plain(host, "Eve")
    assert guest.wait() == 255 and "must set a --password" in guest.err


def test_a_host_shows_its_new_address_and_logs_no_traceback(lan):
    here, there = lan
    headless = here.host(port=1516)
    ann = here.start("host", "--new", "--name", "Ann")
    ann.expect(r"play@192\.168\.77\.20\n")
    eventually(lambda: there.run("list").out.count("192.168.77.20") == 2)
    ip("address delete 192.168.77.20/24 dev eth0", here)
    ip("address add 192.168.77.99/24 dev eth0", here)
    ann.expect(r"fifteen join 192\.168\.77\.99\n.*play@192\.168\.77\.99\n", patience=10)
    eventually(lambda: there.run("list").out.count("192.168.77.99") == 2)
    assert "now 192.168.77.99" in headless.err and "Traceback" not in headless.err


def test_the_start_screen_finds_a_game_on_a_network_joined_later_and_forgets_a_killed_one(lan):
    here, there = lan
    ip("address flush dev eth0", there)
    host = here.host(port=1515)
    bob = there.screen(is_first_time=True, LOGNAME="bob")
    bob.expect(r"type the address on\s+the host's screen")
    time.sleep(1)  # it has begun to look
    ip("address add 192.168.77.21/24 dev eth0", there)
    bob.expect(r"Join 192\.168\.77\.20", patience=6)
    host.kill()
    eventually(lambda: "192.168.77.20" not in bob.text, lambda: bob.text, patience=30)


def test_hosting_works_with_no_network_at_all(lan):
    here, _ = lan
    ip("link delete eth0", here)
    host = here.host("--bots", 1, "--hands", 1)
    assert host.address.startswith("127.0.0.1:")
    assert (here.run("bot", host.address).status, host.wait()) == (0, 0)
    assert here.run("list").err.startswith("No game was found")
