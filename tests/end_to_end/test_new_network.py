"""A host and three phones move to another network in mid-hand.

Each has a network namespace of our own, and each phone its own Chromium. There is no gateway.
"""

import os
import shlex
import shutil
import subprocess
from contextlib import ExitStack

import pytest

from fifteen_protocol.events import Moved, Result
from fifteen_server.storage.folder import saved_files
from fifteen_server.storage.savefile import read_games, read_hands
from tests.support.browser import agree_on_page, find_chromium, open_tab
from tests.support.processes import Computer, agree_in_plain, eventually

NAMES = "Ann", "Bob", "Cy"
OLD_NETWORK, NEW_NETWORK = "192.168.77", "10.77.0"


def ip(command):
    subprocess.run(["ip", *command.split()], check=True, capture_output=True)


@pytest.fixture
def namespaces():
    """The host's and then each phone's, each with an `eth0` on one bridge."""
    if not shutil.which("ip"):
        pytest.skip("needs the ip command, to make network namespaces")
    host, *phones = names = [f"fifteen-{os.getpid()}-{name}" for name in ("host", *NAMES)]
    with ExitStack() as stack:
        try:
            for name in names:
                ip(f"netns add {name}")
                stack.callback(ip, f"netns delete {name}")
            ip(f"-n {host} link add eth0 type bridge")
            for number, phone in enumerate(phones):
                ip(f"-n {host} link add port{number} type veth peer name eth0 netns {phone}")
                ip(f"-n {host} link set port{number} master eth0 up")
        except subprocess.CalledProcessError:
            pytest.skip("cannot make network namespaces here")
        for name in names:
            ip(f"-n {name} link set lo up")
            # A link-local address would come late, and Chromium would drop its requests for it.
            ip(f"-n {name} link set eth0 addrgenmode none")
            ip(f"-n {name} link set eth0 up")
        yield names


def join_network(namespaces, network):
    """Give everyone an address on this network, and no other. The host's ends in 1."""
    for number, name in enumerate(namespaces, 1):
        ip(f"-n {name} address flush dev eth0")
        ip(f"-n {name} address add {network}.{number}/24 dev eth0")


@pytest.fixture
def tabs(namespaces, tmp_path):
    """A tab for each name, in a browser that runs in that phone's namespace."""
    from playwright.sync_api import sync_playwright

    chromium = find_chromium()
    options = ["--disable-background-networking", "--no-proxy-server", "--disable-gpu"]
    join_network(namespaces, OLD_NETWORK)
    with sync_playwright() as playwright:
        tabs = {}
        for name, namespace in zip(NAMES, namespaces[1:], strict=True):
            launcher = tmp_path / f"chromium-{name}"
            command = shlex.join(["ip", "netns", "exec", namespace, chromium])
            launcher.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
            launcher.chmod(0o700)
            browser = playwright.chromium.launch(executable_path=launcher, args=options)
            tabs[name] = open_tab(browser, reduced_motion="reduce")
        yield tabs


def give_name(tab, network, name):
    from playwright.sync_api import Error

    def is_loaded():
        try:
            tab.goto(f"http://{network}.1:1515/")
            tab.get_by_label("Your name").wait_for(timeout=5000)
        except Error:  # Chromium drops its requests when it notices that the network has changed
            return False
        return True

    eventually(is_loaded)
    tab.get_by_label("Your name").fill(name)
    tab.get_by_role("button", name="Take a seat").click()


def say_yes(tab, name):
    button = tab.get_by_role("button", name=f"Yes, I am {name}")
    button.wait_for()
    tab.locator("#claim-offers:not(.unread)").wait_for()  # a tap before then is not taken as meant
    button.click()


def closed_card(tab):
    return tab.evaluate("document.querySelector('.mine [data-card]')?.dataset.card")


def test_everyone_claims_their_seat_and_card_on_a_new_network(namespaces, tabs, tmp_path):
    with Computer(tmp_path / "host", namespaces[0]) as computer:
        options = "--name", "Hal", "--plain", "--players", 4, "--hands", 1, "--no-ssh"
        hal = computer.start("host", *options, FIFTEEN_NO_DISCOVERY="1")
        hal.expect(rf"{OLD_NETWORK}\.1")
        for name, tab in tabs.items():
            give_name(tab, OLD_NETWORK, name)
            tab.locator("#game").wait_for()

        def play_until(condition):
            def step():
                if condition():
                    return True
                for tab in tabs.values():
                    agree_on_page(tab)
                agree_in_plain(hal)
                return False

            eventually(step, lambda: hal.out + hal.err)

        play_until(lambda: all(map(closed_card, tabs.values())))
        cards = {name: closed_card(tab) for name, tab in tabs.items()}

        join_network(namespaces, NEW_NETWORK)
        for name, tab in tabs.items():
            give_name(tab, NEW_NETWORK, name)
            say_yes(tab, name)
            hal.expect(f"asks for {name}'s seat")
            hal.type("claim")
            hal.expect(f"they are {name}")
            hal.type("yes")
            tab.locator("#game").wait_for()
            assert eventually(lambda tab=tab: closed_card(tab)) == cards[name]

        play_until(lambda: "Final standings" in hal.out)
        assert "Traceback" not in hal.err and not any(tab.faults for tab in tabs.values())

    [path] = saved_files(computer.home, "hosted")
    [game] = read_games(path)
    [hand] = read_hands(game)
    assert list(game.ledger.players) == ["Hal", *NAMES]
    assert not any(event.forced for event in hand.events if isinstance(event, Moved))
    [result] = [event for event in hand.events if isinstance(event, Result)]
    assert cards.items() <= {outcome.name: outcome.card for outcome in result.outcomes}.items()
