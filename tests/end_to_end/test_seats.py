"""Getting a seat back, with the real commands."""

from tests.support.processes import eventually


def test_bots_that_are_started_again_get_their_seats_back(computer):
    host = computer.host("--players", 6, "--style", "tournament")
    watcher = computer.call(host, "Watcher", watch=True)

    def run_two_bots():
        bots = [computer.start("bot", host.address) for _ in range(2)]
        eventually(lambda: all(bot.out for bot in bots))
        for bot in bots:
            bot.kill()

    run_two_bots()
    watcher.until(lambda: [seat["connected"] for seat in watcher.table["seats"]] == [False] * 2)
    run_two_bots()
    names = computer.call(host, "Checker", watch=True).names
    assert names == ["Normal bot", "Normal bot 2"]
