"""Healing and hindering other people's characters."""

from dataclasses import replace

import pytest

from bot.services.core import ledger
from bot.services.rbf.record_types import CheckRoll
from cogs.rbf.burn_buttons import AskCondition
from cogs.ui.routes import address
from rules import limits
from tests.play.backstage import table_of
from tests.play.fight import THUGS, now, pinged, seat_kades
from tests.play.table import exported, refusal


@pytest.fixture(autouse=True)
async def party(gm, ana, ben, cy):
    await seat_kades(gm, ana, ben, cy, hp=10)


async def hp(*members):
    return [(await exported(each))["hp"] for each in members]


async def test_an_offer_waits_for_the_player_and_is_accepted_once(ana, ben, cy):
    offer = await ana.run("heal", amount=3, character="Lark")
    (message,) = offer.messages
    assert pinged(offer) == [ben.id]
    for other in (ana, cy):
        assert "not waiting for you" in refusal(await other.click("Accept", offer))
    assert await hp(ben) == [10]
    (accepted,) = (await ben.click("Accept", offer)).messages
    assert accepted.id == message.id
    assert accepted.text.startswith("Lark: HP 10 → 13")
    assert "no longer open" in (await ben.click_late("Accept", message)).text
    assert await hp(ben) == [13]


async def test_each_player_answers_for_their_own_and_a_gm_for_the_rest(gm, ana, ben, cy):
    offer = await ana.run("damage", amount=2, character="party")
    assert set(pinged(offer)) == {ben.id, cy.id}
    await ana.click("Accept", offer)
    assert "Declined for Lark" in (await ben.click("Decline", offer)).public
    assert await hp(ana, ben, cy) == [8, 10, 10]
    assert "Accept" not in (await gm.click("Accept", offer)).buttons
    assert await hp(ana, ben, cy) == [8, 10, 8]


async def test_what_could_not_be_accepted_is_refused_at_once(ana):
    assert "neural" in refusal(await ana.run("damage", amount=1, type="neural", character="Lark"))
    assert "no condition" in refusal(await ana.run("condition remove", condition="prone", character="Lark"))


async def test_a_member_has_only_so_many_offers_open(ana):
    for _each in range(limits.OPEN_OFFERS):
        last = await ana.run("heal", amount=1, character="Lark")
    assert "/waiting" in refusal(await ana.run("heal", amount=1, character="Lark"))
    assert "Withdrawn" in (await ana.click("Decline", last)).public
    assert "Accept" in (await ana.run("heal", amount=1, character="Lark")).buttons


async def test_an_offer_for_an_enemy_needs_a_gm_and_shows_no_numbers(gm, ana):
    async with table_of(gm) as table:
        table.campaign.house = replace(table.house, options=replace(table.house.options, pace="post"))
        await ledger.record(table, "Settings")
    await gm.run("fight start", enemies=THUGS)
    offer = await ana.run("damage", amount=7, character="thugs")
    assert pinged(offer) == [gm.id]
    assert refusal(await ana.click("Accept", offer))
    await gm.click("Accept", offer)
    shown = now(ana, offer.messages[0]).text
    assert shown.count("unhurt → hurt") == 3
    assert "13" not in shown


async def attack(member, dice, *faces):
    """An attack's card, with a button for Warrior's condition whether or not it earned one."""
    dice.next(*faces)
    reply = await member.run("attack", target="Thug 1")
    async with table_of(member) as table:
        (roll,) = await table.search(CheckRoll, 1)
        target = address(AskCondition(roll.number, roll.value.foe), table.id)
    button = {"type": 2, "style": 2, "label": "Condition", "custom_id": target}
    return replace(reply.messages[0], components=[{"type": 1, "components": [button]}])


async def test_a_warriors_hit_brings_one_condition(gm, ana, ben, dice):
    await gm.run("fight start", enemies=THUGS)
    card = await attack(ana, dice, 4, 4, 4, 3)
    assert "not yours" in refusal(await ben.click_late("Condition", card))
    await ana.click_late("Condition", card)
    assert "Thug 1: now dazed (1)" in (await ana.fill(condition="dazed")).public
    assert "has had its condition" in refusal(await ana.click_late("Condition", card))
    await ana.run("undo")
    await gm.click_late("Condition", card)
    assert "Thug 1: now prone (1)" in (await gm.fill(condition="prone")).public


async def test_a_miss_brings_no_condition(gm, ana, dice):
    await gm.run("fight start", enemies=THUGS)
    card = await attack(ana, dice, 1, 1, 1, 2)
    assert "Only a Warrior's hit" in refusal(await ana.click_late("Condition", card))


async def test_a_condition_is_offered_with_its_effects_and_so_is_its_removal(ana, ben):
    await ana.run("condition add", condition="dazed", character="Lark", rounds=2, bonus=-1)
    assert "Lark: now dazed (2, -1 to rolls)" in (await ben.click("Accept")).public
    await ana.run("condition remove", condition="dazed", character="Lark")
    assert (await exported(ben))["conditions"] == ["dazed"]
    assert "Lark: no longer dazed" in (await ben.click("Accept")).public
