"""The stash and the price list in campaign files and lists, and undo in a large stash."""

from tests.play.fight import seat_kades
from tests.play.table import seat


async def test_a_campaign_file_carries_the_stash_prices_and_offers(server, gm, ana, ben, cy):
    await seat_kades(gm, ana, ben)
    await gm.run("homebrew item", name="Rope", price=3)
    await gm.run("award item", name="Rope", character="Stash")
    await gm.run("award money", amount=7, character="Stash")
    await ana.run("heal", amount=1, character="Lark")
    await seat(gm, cy, "kade", name="Stash")
    (file,) = (await gm.run("campaign export")).files.items()
    there = server.neighbour().join("GM", gm=True)
    assert "3 characters" in (await there.run("campaign import", file=file)).public
    for command, words in (("stash", "Rope"), ("homebrew list", "price 3"), ("waiting", "1 healing")):
        said = (await there.run(command)).text
        assert words in said
        assert said == (await gm.run(command)).text


async def test_an_item_goes_back_into_a_stash_that_holds_more_than_a_character_can(gm, ana):
    await seat_kades(gm, ana)
    for _stack in range(2):
        await gm.run("award item", name="Arrow", quantity=100, character="Stash")
    await gm.run("award item", name="Rope", character="Stash")
    await ana.run("item give", item="Rope", to="Kade", character="Stash")
    assert "Stash: gains Rope" in (await ana.run("undo")).public
