"""Connecting again refills no allowance."""

from fifteen_protocol import limits


async def test_a_players_requests_are_counted_across_connections(room):
    await room.open(players=3)
    ann = await room.join("Ann")
    for _ in range(limits.REQUEST_BURST):
        await ann.send("get_standings")
    again = await room.join("Ann", token=ann.token)
    await again.send("get_standings")
    assert (ann.errors, again.errors) == (["replaced"], ["too_fast"])


async def test_new_names_share_their_addresses_requests(room):
    await room.open(players=3)
    for _ in range(5):
        peer = await room.join("Pest", watch=True)
        for _ in range(limits.REQUEST_BURST):
            await peer.send("get_tables")
    assert len(peer.errors) == limits.REQUEST_BURST


async def test_too_many_hellos_are_told_to_retry(room):
    await room.open(players=3)
    ann = await room.join("Ann")
    tries = [await room.join("Ann", token=ann.token) for _ in range(limits.REJOIN_BURST + 1)]
    assert (tries[-2].closed, tries[-1].errors) == (False, ["busy"])
    await room.wait(1)
    assert (await room.join("Ann", token=ann.token)).you


async def test_too_many_newcomers_from_one_address_keep_out_no_other(room):
    await room.open(players=3)
    for _ in range(limits.NEWCOMER_BURST):
        await (await room.join("Pest", watch=True)).drop()
    assert (await room.join("Pest")).errors == ["busy"]
    assert (await room.join("Ann", "192.168.1.2")).you
