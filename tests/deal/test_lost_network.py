"""A host that loses its network in a sealed hand wins nothing by it."""

from tests.deal.test_dealer import evening  # noqa: F401


async def test_all_in_guests_do_not_forfeit_while_all_of_them_are_cut_off(evening):  # noqa: F811
    await evening.begin("bet 100, call, call, play, play, play, enough, enough")
    evening.game.ledger.players["Ann"].is_host = True
    for guest in (evening.bob, evening.cy):
        await guest.kill()
    await evening.play("enough")
    await evening.room.wait(600)
    assert (evening.missed, evening.game.absences.awaited) == ([], ("Bob", "Cy"))
    for guest in (evening.bob, evening.cy):
        await guest.start()
    await evening.room.wait(1)
    assert all(outcome.card for outcome in evening.result.outcomes)
