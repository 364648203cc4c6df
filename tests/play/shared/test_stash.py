"""The stash, shared bounties and the price list."""

import pytest

from tests.play.backstage import table_of
from tests.play.fight import seat_kades
from tests.play.table import entry, exported, refusal, seat


@pytest.fixture(autouse=True)
async def party(gm, ana, ben):
    await seat_kades(gm, ana, ben, money=100)


async def stash(member):
    return (await member.run("stash")).text


async def test_any_player_puts_in_and_takes_out(ana, ben):
    assert "empty" in await stash(ana)
    assert "0 → 60" in (await ana.run("money", change=60, to="stash")).public
    assert "Stash: gains Sabre" in (await ana.run("item give", item="Sabre", to="Stash")).public
    assert "60" in await stash(ben)
    assert list(await ben.suggest("item give", "item", character="Stash")) == ["Sabre"]
    assert "cannot pay 61" in refusal(await ben.run("money", change=61, to="Lark", character="Stash"))
    assert "100 → 160" in (await ben.run("money", change=60, to="Lark", character="Stash")).public
    assert "×1 → ×2" in (await ben.run("item give", item="sab", to="Lark", character="Stash")).public
    assert "empty" in await stash(ana)


async def test_a_deposit_is_undone_by_its_amount(ana, ben):
    first = await ana.run("money", change=60, to="Stash")
    await ben.run("money", change=5, to="Stash")
    assert "65 → 5" in (await ana.click("Undo", first)).public


async def test_nobody_can_undo_their_way_to_more_than_there_was(gm, ana, ben):
    paid = await ana.run("money", change=60, to="Stash")
    given = await ana.run("item give", item="Sabre", to="Stash")
    spent = await ben.run("money", change=-1, character="Stash")
    taken = await ben.run("item give", item="Sabre", to="Lark", character="Stash")
    used = await ben.run("item remove", item="Sabre", quantity=2)
    for author, reply, in_the_way in ((ana, paid, spent), (ana, given, taken), (ben, taken, used)):
        for member in (author, gm):
            said = refusal(await member.run("undo", entry=entry(reply)))
            assert "has only" in said
            assert said.endswith(f"/undo entry:{entry(in_the_way)}")


async def test_the_two_games_money_does_not_mix(gm, ana, cy):
    await seat(gm, cy, "ozen")
    await ana.run("money", change=60, to="Stash")
    assert "has 0" in refusal(await cy.run("money", change=1, to="Ozen", character="Stash"))
    assert "does not mix" in refusal(await gm.run("award money", amount=9, split=True))
    assert "which game" in refusal(await gm.run("award money", amount=9, character="Stash"))


async def test_a_split_leaves_the_remainder_in_the_stash(gm, ana):
    shared = await gm.run("award money", amount=101, split=True)
    assert shared.public.count("100 → 150") == 2
    assert "0 → 1\n" in shared.public
    await gm.click("Undo", shared)
    assert "empty" in await stash(ana)


async def test_the_stash_is_no_character_and_gives_way_to_one(gm, ana, cy):
    await gm.run("award item", name="Rope", character="Stash")
    assert "Stash" not in (await gm.run("party")).text
    assert "Stash" not in await gm.suggest("damage", "character")
    assert "no character" in refusal(await gm.run("damage", amount=1, character="Stash"))
    await seat(gm, cy, "kade", name="Stash")
    await ana.run("item give", item="Sabre", to="Stash")
    assert len((await exported(cy))["items"]) == 2
    assert "Sabre" not in await stash(ana)


async def test_a_full_stash_takes_no_more_and_has_pages(gm, ana):
    for kind in range(10):
        await gm.run("award item", name=f"Probe {kind}", energy=1, quantity=100, character="Stash")
    assert "1,000" in refusal(await ana.run("item give", item="Sabre", to="Stash"))
    assert "Page 2" in (await ana.click("Next", await ana.run("stash"))).text


async def test_the_price_list_fills_in_an_item(gm, ana, ben):
    assert "Only a GM" in refusal(await ana.run("homebrew item", name="Rifle", price=1))
    await gm.run("homebrew item", name="Rifle", price=30, damage=12, skill="shoot")
    assert "(price 30) → (price 40)" in (await gm.run("homebrew item", name="rifle", price=40)).public
    assert "price 40" in (await ana.suggest("item add", "name", "ri"))["Rifle"]
    bought = (await ana.run("item add", name="rifle", quantity=2)).public
    assert "gains Rifle (×2, damage 12, uses Shoot" in bought
    assert "100 → 20" in bought
    assert "needs a GM" in refusal(await ben.run("item add", name="Rifle", pay=False))
    assert (
        "damage 3, uses Shoot"
        in (await gm.run("award item", name="Rifle", damage=3, character="Lark")).public
    )
    assert "drops Rifle" in (await gm.run("homebrew remove", name="Rifle")).public
    assert "adds Rifle" in (await gm.run("undo")).public


async def effects(gm):
    async with table_of(gm) as table:
        eye = table.house.upgrades["Eye"]
        return eye.skill, eye.bonus, eye.armour


async def test_an_upgrades_effects_are_checked_and_kept(gm):
    assert "skill option" in refusal(await gm.run("homebrew upgrade", name="Eye", kind="tech", bonus=1))
    assert "Ballistic" in refusal(await gm.run("homebrew upgrade", name="Eye", kind="tech", skill="Balistik"))
    await gm.run("homebrew upgrade", name="Eye", kind="tech", skill="ballistic", bonus=1)
    await gm.run("homebrew upgrade", name="Eye", armour=2)
    assert await effects(gm) == ("Ballistic", 1, 2)
    await gm.run("homebrew upgrade", name="Eye", skill="-")
    assert await effects(gm) == ("", 0, 2)
