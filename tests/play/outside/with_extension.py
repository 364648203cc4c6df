"""Play with the extension. `test_outside` runs this in a process of its own, where it is installed."""

import json

from tests.play.table import entry, exported, refusal


async def dared(ana, ben):
    await ana.run("character import", file=("pip.json", b'{"game": "tiny", "name": "Pip"}'))
    return await ben.run("dare", who="Pip", words="Eat the moon")


async def campaign_file(gm):
    (file,) = (await gm.run("campaign export")).files.items()
    return file


async def test_the_game_has_its_own_views_and_hooks(ana, ben):
    await dared(ana, ben)
    assert "♥♥♥" in (await ana.run("sheet")).text
    assert "shake it off" in (await ana.run("condition add", condition="dizzy")).public


async def test_a_dare_waits_is_logged_and_is_undone(gm, ana, ben):
    asked = await dared(ana, ben)
    assert "A dare is made" in (await gm.run("log")).text
    listed = await ana.run("waiting")
    assert f"Dare: Eat the moon\nWaiting for <@{ana.id}>" in listed.text
    assert "not yours" in refusal(await ben.click("Take it", asked))
    taken = await ana.click("Take it", listed)
    assert "XP 0 → 1" in taken.public
    assert "Nothing is waiting" in taken.text
    assert not any(each.button("Take it") for each in ana.seen)
    undone = await ana.run("undo")
    assert entry(undone) > entry(taken)
    assert (await exported(ana))["xp"] == 0
    assert any(each.button("Take it") for each in ben.seen)


async def test_a_dare_moves_with_its_campaign(server, gm, ana, ben):
    await dared(ana, ben)
    far = server.neighbour().join("Far", gm=True)
    await far.run("campaign import", file=await campaign_file(gm))
    assert "XP 0 → 1" in (await far.click("Take it", await far.run("waiting"))).public


async def test_a_dare_is_its_makers_to_read_and_to_erase(gm, ana, ben):
    await dared(ana, ben)
    (own,) = (await ben.run("privacy export")).files.values()
    assert b"Eat the moon" in own
    await ben.click("Confirm", await ben.run("privacy erase"))
    assert "Eat the moon" not in json.dumps(json.loads((await campaign_file(gm))[1]))
    assert "Nothing is waiting" in (await ana.run("waiting")).text
