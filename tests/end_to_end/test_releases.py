"""Each release plays with today's code, as host and as guest, and its files keep working."""

import subprocess

import pytest

from tests.support.commits import unpack
from tests.support.openssh import OpenSsh
from tests.support.processes import Computer, play_until

RELEASES = {"0.1.0": "03bb0bd", "0.2.0": "f339be9", "0.3.0": "7de8c9e"}


@pytest.fixture(params=RELEASES)
def released(request, tmp_path):
    """The environment in which `fifteen` is that release."""
    try:
        return unpack(RELEASES[request.param], tmp_path / "release")
    except subprocess.CalledProcessError:
        pytest.skip("needs the git history")


@pytest.mark.parametrize("host_is_old", [True, False])
def test_old_and_new_clients_play_together(computer, released, host_is_old):
    options = "--players", 3, "--hands", 4, "--chips", 1000, "--ante", 1
    host = computer.host(*options, **released if host_is_old else {})
    old = computer.start("join", host.address, "--name", "Old", **released)
    new = computer.start("join", host.address, "--name", "New")
    bot = computer.start("bot", host.address)
    play_until(lambda: "Final standings" in old.out and "Final standings" in new.out, old, new)
    assert "With no answer" not in old.out + new.out
    assert "does not check out" not in old.out + old.err + new.out + new.err
    assert ("does not seal your card" in new.out) == host_is_old
    assert "not seal" not in old.out  # neither "does not seal" nor "is not sealed"
    assert [program.wait() for program in (new, bot, host)] == [0] * 3
    # A released host may send a state after `over`, and its own client then waits for it for ever.
    assert host_is_old or old.wait() == 0


def test_a_game_its_certificate_and_a_guests_token_outlast_an_upgrade(computer, released, tmp_path):
    host = computer.host("--bots", 1, **released)
    with Computer(tmp_path / "guest") as guest:
        ann = guest.start("join", host.address, "--name", "Ann", **released)
        play_until(lambda: "Your closed card" in ann.out, ann)
        card = ann.expect(r"closed card is the \w+ of \w+")[0]
        host.kill()
        ann.kill()
        was_sealed = any((tmp_path / "guest").rglob("*.deal"))  # 0.1.0 had no sealed deal
        ann = guest.start("join", computer.host().address, "--name", "Ann")
        ann.expect("You are Ann,")
        ann.expect(card)
        play_until(lambda: "Hand 2" in ann.out, ann)
        assert "does not check out" not in ann.out and "Your computer refused" not in ann.out
        assert not was_sealed or "has no note of" not in ann.out


@pytest.mark.parametrize("released", ["0.2.0", "0.3.0"], indirect=True)
def test_an_ssh_seat_outlasts_an_upgrade_and_another_game(computer, released):
    ssh = OpenSsh(computer)
    for options, release in (["--bots", 1], released), (["--new"], {}), (["--game", 1], {}):
        host = computer.host(*options, **release)
        ann = ssh.plain(host, "Ann", key="ann")
        ann.expect("You are Ann,")
        ann.expect("Seated" if "--new" in options else "Your turn")
        host.kill()
    assert "Resumed the saved game" in ann.out
