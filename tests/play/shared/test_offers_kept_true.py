"""An offer's message, when it is answered or undone from somewhere else."""

import pytest

from tests.play.fight import now, seat_kades
from tests.play.table import exported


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
