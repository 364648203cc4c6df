"""Items, money and devices."""

import pytest

from tests.play.table import exported, refusal, seat


async def carried(member, fact="quantity", otherwise=1):
    return {item["name"]: item.get(fact, otherwise) for item in (await exported(member))["items"]}


async def test_buying_pays_the_price(gm, ana):
    await seat(gm, ana, "kade")
    assert "300 → 180" in (await ana.run("item add", name="Flare", price=40, quantity=3)).public
    assert "180" in refusal(await ana.run("item add", name="Ship", price=181))
    await ana.run("item add", name="Ship", price=181, pay=False)
    await ana.run("item remove", item="flare", quantity=2)
    assert refusal(await ana.run("item remove", item="flare", quantity=2))
    assert await carried(ana) == {"Sabre": 1, "Flare": 1, "Ship": 1}
    assert (await exported(ana))["money"] == 180


async def test_going_over_the_inventory_limit_warns(gm, ana):
    await seat(gm, ana, "kade")
    assert "limit" not in (await ana.run("item add", name="Ration", quantity=9)).public
    assert "limit" in (await ana.run("item add", name="ration")).public
    assert "11/10" in (await ana.run("sheet")).text


async def test_giving_and_paying(gm, ana, ben, cy):
    for player, stem in [(ana, "kade"), (ben, "mira"), (cy, "ozen")]:
        await seat(gm, player, stem)
    await ana.run("item give", item="sabre", to="mira")
    assert (await carried(ana), await carried(ben, "damage")) == ({}, {"Sabre": 8})
    await ben.run("money", change=50, to="Kade", reason="For the sabre")
    await ana.run("money", change=-25)
    assert "250" in refusal(await ben.run("money", change=251, to="Kade"))
    assert "mix" in refusal(await ben.run("money", change=1, to="Ozen"))
    assert [(await exported(each))["money"] for each in (ana, ben, cy)] == [325, 250, 10_000]


async def test_awards_of_money_and_items(gm, ana, cy):
    await seat(gm, ana, "kade")
    await seat(gm, cy, "ozen")
    await gm.run("award money", amount=100)
    await gm.run("award item", name="Medal")
    await gm.run("award item", name="Rifle", damage=9, character="Kade")
    assert [(await exported(each))["money"] for each in (ana, cy)] == [400, 10_100]
    assert await carried(ana, "damage", 0) == {"Sabre": 8, "Medal": 0, "Rifle": 9}
    assert list(await carried(cy)) == ["Hacking rig", "Medal"]


async def test_armour_counts_only_while_worn(gm, ana):
    await seat(gm, ana, "kade")
    await ana.run("item add", name="Vest", armour=2)
    assert "18 → 15" in (await ana.run("damage", amount=5)).public
    assert "option" in refusal(await ana.run("item edit", item="Vest"))
    await ana.run("item edit", item="Vest", worn=False)
    assert "15 → 10" in (await ana.run("damage", amount=5)).public


async def test_acs_damage_spreads_over_the_cortex_and_shuts_devices_down(gm, cy):
    await seat(gm, cy, "ozen")
    await cy.run("item add", name="Shield", energy=2, armour=3, cortex=True)
    await cy.run("item add", name="Visor", energy=4, cortex=True)
    assert (await cy.run("damage", amount=2, type="acs")).private
    assert "shut down" in (await cy.pick("Visor")).public
    await gm.run("rest", hours=200)
    assert await carried(cy, "acs", 0) == {"Hacking rig": 0, "Shield": 2, "Visor": 2}
    await cy.run("damage", amount=1)
    await cy.run("heal", amount=1, type="acs", device="Shield")
    await cy.run("damage", amount=3)
    assert (await exported(cy))["damage"]["physical"] == 1
    assert await carried(cy, "acs", 0) == {"Hacking rig": 0, "Shield": 1, "Visor": 2}


async def test_price_and_being_worn_do_not_make_items_differ(gm, ana):
    await seat(gm, ana, "kade")
    await ana.run("item add", name="Medkit", price=15, note="Sterile")
    await ana.run("item add", name="medkit", price=12, note="Sterile")
    await ana.run("item add", name="Vest", armour=1)
    await ana.run("item add", name="Vest", armour=1, worn=False)
    assert await carried(ana) == {"Sabre": 1, "Medkit": 2, "Vest": 2}
    assert (await exported(ana))["money"] == 300 - 15 - 12


async def test_different_items_of_one_name_stay_apart(gm, ana, ben):
    await seat(gm, ana, "kade", items=[{"name": "Rifle", "damage": 8}])
    await seat(gm, ben, "mira", items=[{"name": "Rifle", "quantity": 2}])
    await ben.run("item give", item="Rifle", to="Kade")
    await gm.run("award item", name="rifle", character="Kade")
    await ana.run("item add", name="Rifle")
    assert await carried(ana) == {"Rifle": 2, "Rifle (2)": 2}
    assert await carried(ana, "damage", 0) == {"Rifle": 8, "Rifle (2)": 0}
    await ana.run("item give", item="Rifle (2)", to="Mira")
    assert await carried(ben) == {"Rifle": 2}


async def test_each_device_gets_a_name_of_its_own(gm, cy):
    await seat(gm, cy, "ozen")
    await cy.run("damage", amount=1, type="acs", device="Hacking rig")
    await cy.run("item add", name="Hacking rig")
    await gm.run("award item", name="x" * 64, energy=2, quantity=2)
    assert await carried(cy, "acs", 0) == {
        "Hacking rig": 1,
        "Hacking rig (2)": 0,
        "x" * 64: 0,
        "x" * 60 + " (2)": 0,
    }
    assert "already" in refusal(await cy.run("item edit", item="Hacking rig (2)", name="hacking rig"))


async def test_armour_that_is_handed_over_is_not_put_on(gm, ana, ben):
    await seat(gm, ana, "kade", items=[{"name": "Vest", "armour": 2}])
    await seat(gm, ben, "mira")
    await ana.run("item give", item="Vest", to="Mira")
    assert "10 → 7" in (await ben.run("damage", amount=3)).public


async def test_an_item_whose_skill_is_unknown_here_can_be_edited(gm, ana):
    await seat(gm, ana, "kade", items=[{"name": "Whip", "damage": 12, "skill": "Lashing", "note": "Old"}])
    await ana.run("item edit", item="Whip", note="-")
    assert (await exported(ana))["items"] == [{"name": "Whip", "damage": 12, "skill": "Lashing"}]
    await ana.run("item edit", item="Whip", skill="melee")
    assert await carried(ana, "skill") == {"Whip": "Melee"}


async def test_an_awarded_weapon_has_its_skill_where_that_is_known(gm, ana, cy):
    await seat(gm, ana, "kade", items=[])
    await seat(gm, cy, "ozen", items=[])
    assert "Shoot" in await gm.suggest("award item", "skill", "sho")
    assert "CQC" in await gm.suggest("award item", "skill", character="Ozen")
    assert "Shoot" in refusal(await gm.run("award item", name="Rifle", skill="Shot"))
    await gm.run("award item", name="Rifle", damage=10, skill="shoot")
    await gm.run("award item", name="Knife", skill="close quarters combat", character="Ozen")
    assert await carried(ana, "skill", "") == {"Rifle": "Shoot"}
    assert await carried(cy, "skill", "") == {"Rifle": "", "Knife": "CQC"}


async def test_strong_gear_is_paid_for_or_comes_from_a_gm(gm, ana):
    await seat(gm, ana, "kade")
    for options in ({}, {"price": 5, "pay": False}):
        assert "needs a GM" in refusal(await ana.run("item add", name="Plate", armour=99, **options))
    assert "needs a GM" in refusal(await ana.run("item edit", item="Sabre", damage=99))
    await ana.run("item add", name="Cannon", damage=20, price=200)
    await gm.run("item edit", item="Sabre", damage=12, character="Kade")
    await gm.run("campaign settings", approval=False)
    await ana.run("item add", name="Lance", damage=30)
    assert await carried(ana, "damage") == {"Sabre": 12, "Cannon": 20, "Lance": 30}


async def test_another_of_what_is_carried_costs_what_the_first_did(gm, ana):
    await seat(gm, ana, "kade")
    await ana.run("item add", name="Medkit", price=20)
    assert "280 → 240" in (await ana.run("item add", name="medkit", quantity=2)).public
    await ana.run("item add", name="Medkit", pay=False)
    await ana.run("item add", name="Medkit", price=0)
    await ana.run("item add", name="Medkit", price=5)
    assert ((await carried(ana))["Medkit"], (await exported(ana))["money"]) == (6, 235)


async def test_strong_gear_is_not_copied_for_nothing(gm, ana):
    await seat(gm, ana, "kade")
    await gm.run("award item", name="Relic", damage=40, skill="Melee", quantity=2)
    await ana.run("item add", name="Cannon", damage=30, price=100)
    for command, options in [
        ("item add", {"name": "Relic", "quantity": 5}),
        ("item add", {"name": "Relic x5", "worn": True}),
        ("item add", {"name": "Cannon", "pay": False}),
        ("item edit", {"item": "Relic", "quantity": 5}),
    ]:
        assert "needs a GM" in refusal(await ana.run(command, **options))
    await ana.run("item edit", item="Relic", quantity=1, note="Old")
    await gm.run("item add", name="Cannon", pay=False, character="Kade")
    assert await carried(ana) == {"Sabre": 1, "Relic": 1, "Cannon": 2}


@pytest.mark.parametrize("details", [{}, {"armour": 2}])
async def test_armour_that_is_added_as_worn_is_worn(gm, ana, details):
    await seat(gm, ana, "kade", items=[{"name": "Vest", "armour": 2, "worn": False}])
    assert "Armour" not in (await ana.run("item add", name="Vest", **details)).public
    assert "Armour 0 → 2" in (await ana.run("item add", name="Vest", worn=True, **details)).public
    assert await carried(ana) == {"Vest": 3}


async def test_a_count_in_the_name_is_counted_unless_it_may_be_a_name(gm, ana):
    await seat(gm, ana, "kade", items=[])
    assert "300 → 270" in (await ana.run("item add", name="Stim x3", price=10)).public
    for name in ("2x Stim", "Stim ×2", "stim (x2)", "2 x Stim", "Stim 2x", "x2 Stim"):
        await ana.run("item add", name=name, pay=False)
    await gm.run("award item", name="Stim x2")
    for options in ({"name": "Drone X2"}, {"name": "Stim x3", "quantity": 2}):
        assert "quantity:1" in refusal(await ana.run("item add", **options))
    assert refusal(await ana.run("item add", name="Stim x0"))
    await ana.run("item add", name="Drone X2", quantity=1)
    for name in ("Drone X2", "2x4 plank", "Box 3", "9 mm rounds"):
        await ana.run("item add", name=name)
    assert await carried(ana) == {"Stim": 17, "Drone X2": 2, "2x4 plank": 1, "Box 3": 1, "9 mm rounds": 1}


async def test_a_macro_follows_its_weapon_to_a_new_name(gm, ana):
    await seat(gm, ana, "kade", macros={"Cut": {"skill": "Melee", "weapon": "Sabre"}})
    await ana.run("item edit", item="Sabre", name="Old Faithful")
    assert (await exported(ana))["macros"]["Cut"]["weapon"] == "Old Faithful"
