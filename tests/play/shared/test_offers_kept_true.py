"""An offer's message, when it is answered or undone from somewhere else."""

import pytest

from rules import limits
from tests.play.fight import now, seat_kades
from tests.play.gm import overrule
from tests.play.table import exported, refusal, seat


@pytest.fixture
async def offer(gm, ana, ben):
    await seat_kades(gm, ana, ben, hp=10)
    return (await ana.run("heal", amount=3, character="Lark")).messages[0]


async def test_a_bare_undo_withdraws_it(ana, offer):
    await ana.run("undo")
    assert "Withdrawn for Lark" in now(ana, offer).text
    assert not now(ana, offer).buttons


async def test_it_can_be_accepted_from_the_waiting_list(ben, offer):
    listed = await ben.run("waiting")
    assert "Offer for Lark: 3 healing" in listed.text
    await ben.click("Accept", listed)
    assert now(ben, offer).text.startswith("Lark: HP 10 → 13")
    assert "Nothing is waiting" in now(ben, listed.messages[0]).text


async def test_undoing_the_acceptance_opens_it_again(ben, offer):
    await ben.click("Accept", offer)
    await ben.click("Undo", offer)
    assert (await exported(ben))["hp"] == 10
    assert "→" not in now(ben, offer).text
    assert "Declined" in (await ben.click("Decline", offer)).public


async def test_it_loses_accept_while_that_could_not_work(gm, ana, ben):
    await seat_kades(gm, ana, ben, conditions=["dazed"])
    (offer,) = (await ana.run("condition remove", condition="dazed", character="Lark")).messages
    await ben.run("condition remove", condition="dazed")
    for shown in (now(ben, offer), await ben.run("waiting")):
        assert "no condition" in shown.text
        assert "Accept" not in shown.buttons
    await ben.run("undo")
    assert "Lark: no longer dazed" in (await ben.click("Accept", offer)).public


async def test_one_who_has_died_does_not_hold_up_the_rest(gm, ana, ben, cy):
    for player, name in ((ana, "Ozen"), (ben, "Pell"), (cy, "Wren")):
        await seat(gm, player, "ozen", name=name)
    (offer,) = (await ana.run("damage", amount=1, character="Pell, Wren")).messages
    await overrule(gm, "Pell", "dead", "yes")
    assert "Pell is dead" in refusal(await ben.click("Accept", offer))
    await gm.click("Accept", offer)
    assert now(gm, offer).text.startswith("Wren: ")
    assert "Withdrawn for Pell" in now(gm, offer).text


async def test_it_waits_and_counts_only_while_someone_whom_it_is_for_is_alive(gm, ana, ben, cy, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_OFFERS", 1)
    for player, name in ((ana, "Ozen"), (ben, "Pell"), (cy, "Wren")):
        await seat(gm, player, "ozen", name=name)
    await ana.run("heal", amount=1, character="Pell")
    assert "offers waiting already" in refusal(await ana.run("heal", amount=1, character="Wren"))
    await overrule(gm, "Pell", "dead", "yes")
    assert "Nothing is waiting" in (await gm.run("waiting")).text
    assert "Offer for Wren" in (await ana.run("heal", amount=1, character="Wren")).public
    await gm.run("undo")
    assert "Offer for Pell" in (await gm.run("waiting")).text


async def test_an_undo_does_not_open_it_again_for_someone_who_is_erased(gm, ana, ben, cy):
    await seat_kades(gm, ana, ben, cy, hp=10)
    (offer,) = (await ana.run("heal", amount=1, character="Lark, Moss")).messages
    await gm.click("Accept", offer)
    await ben.click("Confirm", await ben.run("privacy erase"))
    await gm.run("undo")
    await cy.click("Decline", offer)
    assert not now(gm, offer).buttons


async def test_it_shows_a_dash_once_its_only_target_is_erased(ana, ben, offer):
    await ben.click("Confirm", await ben.run("privacy erase"))
    assert now(ana, offer).text.startswith("Offer for —: 3 healing")
