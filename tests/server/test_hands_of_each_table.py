"""A host's tables share one file, and `get_hands` gives only the hands of the asker's table."""


async def test_each_table_reads_back_its_own_hands(room, saving):
    await saving.start(tables=2)
    ann = await room.join("Ann", table="red")
    await room.join("Bob", table="red")
    cy = await room.join("Cy", table="blue")
    await room.join("Dee", table="blue")
    await room.play_until(lambda: ann.events("result") and cy.events("result"))
    assert ann.events("result")[0] != cy.events("result")[0]

    for peer in (ann, cy):
        await peer.send("get_hands", last=1)
        [hand] = peer.all("hands")[-1]["hands"]
        assert hand["events"][-1] == peer.events("result")[0]
