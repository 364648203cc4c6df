"""Erasing a member in mid-play, in several pages, and while other things happen."""

import asyncio
import json

import pytest

from bot.services.core.game_table import Caller
from bot.services.core.unit_of_work import StorageError
from bot.services.privacy import privacy
from bot.storage import bulk
from tests.play.fight import GUARDS, rows
from tests.play.gm import bring_in, campaign, far_gm
from tests.play.table import entry, exported, refusal


@pytest.fixture(autouse=True)
def _short_pages(mixed_party, monkeypatch):
    monkeypatch.setattr(bulk, "PAGE_ROWS", 2)


async def erase(member):
    return await member.click("Confirm", await member.run("privacy erase"))


async def assert_gone(gm, *traces, left):
    """The campaign's file has none of these words, and imports with so many characters."""
    file = await campaign(gm)
    assert [trace for trace in traces if str(trace) in json.dumps(file)] == []
    assert f"{left} character" in (await bring_in(far_gm(gm.server), file)).public


@pytest.mark.parametrize("name", ["Kade", "Ozen"])
async def test_erasing_in_mid_confrontation(gm, ana, ben, cy, name):
    member = ana if name == "Kade" else ben
    award = entry(await gm.run("award xp", amount=3))
    await member.run("roll", skill="2d6", note="my words")
    await member.run("money", change=-5, reason="my words")
    await gm.run("award milestone")
    await member.click("Nominate Ozen")
    await member.fill(moment="my words", skill="EVA")
    await gm.run("fight start", game="faith", enemies=GUARDS)
    await ben.run("confront", skill="Hacking", attribute="Link", against="Guard 1")
    await gm.click("Mental")
    hand = await ben.run("hand")
    await ben.click(next(iter(hand.buttons)), hand)
    await gm.click("Confirm", await gm.run("hand", character="Ozen"))

    assert "1 character" in (await erase(member)).text
    await assert_gone(gm, name, "my words", member.id, left=2)
    await cy.run("fight show")
    assert ("Ozen" in rows(cy)) == (member is ana)
    await gm.run("undo", entry=award)
    assert (await exported(cy))["xp"] == 2
    assert "nothing to undo" in refusal(await member.run("undo"))


async def test_an_erasure_that_is_cut_short_leaves_a_sound_campaign_and_can_be_finished(gm, ana, monkeypatch):
    for _ in range(3):
        await gm.run("award xp", amount=3)
        await ana.run("roll", skill="d6", note="my words")

    async def outage(*_):
        raise StorageError("The disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(bulk.Erasure, "finish", outage)
        patch.setattr(privacy.log, "disabled", True)
        assert "again to finish" in refusal(await erase(ana))
    await assert_gone(gm, "my words", left=3)
    assert "1 character" in (await erase(ana)).text
    await assert_gone(gm, "Kade", ana.id, left=2)


def caller(member):
    return Caller(member.server.guild.id, member.id, (member.channel.id,))


async def test_what_happens_during_an_erasure_is_erased_too(server, gm, ana, cy, monkeypatch):
    erase_history = privacy._erase_history
    await cy.run("roll", skill="Art")

    async def busy(*arguments):
        done = await erase_history(*arguments)
        await ana.run("money", change=-5, reason="my words")
        await gm.run("character transfer", character="Mira", member=ana)
        return done

    monkeypatch.setattr(privacy, "_erase_history", busy)
    await privacy.erase_in_steps(server.bot.tables, caller(ana))
    await assert_gone(gm, "Kade", "Mira", "my words", ana.id, left=1)


async def test_a_former_owner_is_unnamed(gm, ana, ben):
    await gm.run("character transfer", character="Kade", member=ben)
    assert "0 characters" in (await erase(ana)).text
    await assert_gone(gm, ana.id, left=3)


async def test_two_erasures_at_once_from_different_campaigns(server, gm, ana, ben):
    side = server.guild.create_text_channel("side")
    await gm.run("campaign create", name="Side", channel=side)
    for member, name in ((ana, "Juno"), (ben, "Vex")):
        await member.at(side).run("character pregen", template="heir", name=name)
    await asyncio.gather(*(privacy.erase_in_steps(server.bot.tables, caller(m)) for m in (ana, ben.at(side))))
    await assert_gone(gm, "Kade", "Ozen", left=1)
    await assert_gone(gm.at(side), "Juno", "Vex", left=0)


async def test_damage_that_an_erased_roll_owed_leaves_the_list(gm, ana, dice):
    await gm.run("fight start", game="rbf", enemies="ogre, TN 5, 30 HP")
    dice.next(4, 4, 4, 4)
    await ana.run("attack", target="Ogre", skill="Melee", damage="3")
    assert "still to apply" in (await gm.run("fight next")).public
    await erase(ana)
    assert not [each for each in gm.seen if "still to apply" in each.text]


@pytest.mark.parametrize("applied", [False, True])
async def test_erasing_the_target_of_someone_elses_roll(gm, ana, ben, dice, applied):
    await ben.run("character pregen", template="guard", name="Lark")
    await gm.run("damage", amount=6, character="Kade, Lark")
    await ben.run("macro save", name="Mend", skill="Medicine", heal=2, target="allies", tn=3)
    dice.next(4, 4, 4, 3)
    rolled = await ben.run("use", action="Mend", target="Kade, Lark")
    assert "Kade" in rolled.public
    if applied:
        healed = entry(await ben.click("Apply", rolled))
    await erase(ana)
    await assert_gone(gm, "Kade", left=3)
    if applied:
        assert "Lark: HP" in (await gm.run("undo", entry=healed)).public
