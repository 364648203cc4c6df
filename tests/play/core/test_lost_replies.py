"""A member who saw no answer sends the same thing again."""

import pytest

from tests.play.table import exported, refusal, seat


@pytest.fixture
async def lost(server, gm, ana):
    """An award of 10 XP that was saved, and that Discord never showed."""
    await seat(gm, ana, "kade", xp=0)
    server.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=None)
    await gm.actor.slash(gm.channel, "award xp", amount=10)
    server.env.backend.faults.clear()
    assert (await exported(ana))["xp"] == 10


@pytest.mark.parametrize(("answer", "xp"), [("Do it again", 20), ("Once is enough", 10)])
async def test_the_saved_one_is_shown_and_the_member_decides(lost, gm, ana, answer, xp):
    (question,) = (await gm.run("award xp", amount=10)).messages
    assert question.private
    assert "0 → 10" in question.text
    assert (await exported(ana))["xp"] == 10
    await gm.click(answer)
    assert "expired" in refusal(await gm.click_late("Do it again", question))
    assert (await exported(ana))["xp"] == xp
    assert f"{xp} → {xp + 10}" in (await gm.run("award xp", amount=10)).public


async def test_anything_else_is_done_at_once(lost, gm):
    other = await gm.run("award xp", amount=1)
    assert "10 → 11" in other.public
    assert "An earlier action of yours was saved" in other.text
    assert "11 → 21" in (await gm.run("award xp", amount=10)).public
