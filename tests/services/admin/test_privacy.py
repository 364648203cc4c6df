import asyncio
import json
from dataclasses import replace

import pytest

from bot.services.admin import campaigns, privacy
from bot.services.core import history, undo
from bot.services.core.unit_of_work import StorageError
from bot.services.faith import declarations, hands, milestones
from bot.services.faith.declarations import Action, Stakes
from bot.services.faith.record_types import StandIn
from bot.services.play import awards, characters, fights, gear, tracker
from bot.services.rbf import attacks
from bot.services.rbf.checks import Extras
from bot.storage import bulk
from rules.rbf.checks import Ask
from tests.rules.samples import refused
from tests.services.club import ANN, BEN, CY, GM, GUARDS


async def test_an_export_has_the_members_own_and_nobody_elses_secrets(party):
    await party.do(GM, fights.start, "rbf", "Ogre, TN 777, 888 HP, 999 damage")
    await party.do(ANN, attacks.defend, None, "Ogre", Ask(""), Extras("my parry"))
    await party.roll(CY, "d20", extras=Extras("the vault", secret=True))
    await party.do(ANN, gear.money, None, -5, None, "my lunch")
    [found] = (await party.look(ANN, privacy.export))["campaigns"]
    assert [each["sheet"] for each in found["characters"]] == [await party.look(ANN, characters.export, None)]
    assert [entry["reason"] for entry in found["log"]] == ["my lunch"]
    assert found["last_action"]["number"] == found["log"][0]["number"]
    rolled = json.dumps(found["records"])
    assert "my parry" in rolled
    assert not any(secret in rolled for secret in ("777", "888", "999", "vault"))


@pytest.fixture(autouse=True)
def _short_pages(monkeypatch):
    monkeypatch.setattr(bulk, "PAGE_ROWS", 2)


async def stand_in(table, number):
    table.add_record(StandIn(), await table.character(number))


@pytest.mark.parametrize("in_steps", [True, False])
@pytest.mark.parametrize(("member", "name"), [(ANN, "Kade"), (BEN, "Ozen")])
async def test_erasing_leaves_no_trace_and_a_sound_campaign(party, member, name, in_steps):
    ozen, side = (await party.who("Ozen")).number, replace(member, places=(30,))
    await party.do(GM, campaigns.create, "Side", 30)
    await party.do(side, characters.pregen, "heir", name)
    award = await party.do(GM, awards.xp, None, 3, None)
    await party.roll(member, "2d6", extras=Extras("my words"))
    await party.do(member, gear.money, None, -5, None, "my words")
    [board] = await party.do(GM, milestones.begin)
    await party.do(member, milestones.nominate, board.record.number, ozen, "EVA", "my words")
    await party.do(GM, fights.start, "faith", GUARDS)
    contest = await party.do(BEN, declarations.declare, ozen, Action("Hacking", "Link"), Stakes("Guard 1"))
    await party.do(GM, declarations.answer, contest.record.number, Action("Mental"))
    await party.do(BEN, hands.use_card, ozen, (await party.deck(ozen)).hand[0])
    await party.do(GM, stand_in, ozen)

    assert await (party.erase(member) if in_steps else party.do(member, privacy.erase)) == 2

    files = [await party.export(), await party.export(replace(GM, places=(30,)))]
    assert not any(trace in json.dumps(files) for trace in (name, "my words", str(member.member_id)))
    assert (await party.receive(files[0])).characters == 2
    assert len((await party.look(CY, tracker.view)).combatants) == 2 + (member is ANN)
    await party.do(GM, undo.undo, award.number)
    assert (await party.look(CY, history.log, "Mira")).account == {"earned": 2}
    with refused("nothing to undo"):
        await party.do(member, undo.undo, None)


async def test_an_erasure_that_is_cut_short_leaves_a_sound_campaign_and_can_be_finished(party, monkeypatch):
    for _ in range(3):
        await party.do(GM, awards.xp, None, 3, None)
        await party.roll(ANN, "d6", extras=Extras("my words"))

    async def outage(*_):
        raise StorageError("The disk is full")

    with monkeypatch.context() as patch, refused("again to finish"):
        patch.setattr(bulk.Erasure, "finish", outage)
        await party.erase(ANN)
    assert "my words" not in json.dumps(halfway := await party.export())
    assert (await party.receive(halfway)).characters == 3
    assert await party.erase(ANN) == 1
    assert (await party.receive(await party.export(), "Later")).characters == 2


async def test_what_happens_during_an_erasure_is_erased_too(party, monkeypatch):
    erase_history = privacy._erase_history
    await party.roll(CY, "Art")

    async def busy(*arguments):
        done = await erase_history(*arguments)
        await party.do(ANN, gear.money, None, -5, None, "my words")
        await party.do(GM, characters.transfer, "Mira", ANN.member_id)
        return done

    monkeypatch.setattr(privacy, "_erase_history", busy)
    assert await party.erase(ANN) == 2
    file = await party.export()
    assert not any(trace in json.dumps(file) for trace in ("Kade", "Mira", "my words", str(ANN.member_id)))
    assert (await party.receive(file)).characters == 1


async def test_a_former_owner_is_unnamed(party):
    await party.do(GM, characters.transfer, "Kade", BEN.member_id)
    assert await party.erase(ANN) == 0
    assert str(ANN.member_id) not in json.dumps(await party.export())


async def test_two_erasures_at_once_from_different_campaigns(party):
    await party.do(GM, campaigns.create, "Side", 30)
    for member, name in ((ANN, "Juno"), (BEN, "Vex")):
        await party.do(replace(member, places=(30,)), characters.pregen, "heir", name)
    assert await asyncio.gather(party.erase(ANN), party.erase(replace(BEN, places=(30,)))) == [2, 2]
