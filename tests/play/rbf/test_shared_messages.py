"""Messages that hold several rolls stay true."""

from tests.play.fight import now, seat_kades
from tests.play.table import seat


async def test_a_burn_on_one_of_several_rolls_shows_in_their_message(gm, ana, dice):
    await seat_kades(gm, ana, xp=1)
    dice.next(6, 6, 4)
    (both,) = (await ana.run("roll", skill="athletics 15; d6")).messages
    assert "14 · failure" in both.text
    await ana.click("Open")
    await ana.click("+1")
    assert ("15 · success" in now(ana, both).text, "4 · d6" in now(ana, both).text) == (True, True)


async def test_undoing_the_cost_of_one_of_several_rolls_takes_it_back(gm, ben):
    await seat(gm, ben, "mira", macros={"Bolt": {"skill": "Cryomancy", "energy": 5}})
    (both,) = (await ben.run("roll", skill="bolt; d6")).messages
    await ben.run("undo")
    assert "taken back" in now(ben, both).text


async def test_several_secret_rolls_are_revealed_together(gm, ana, ben, dice):
    dice.next(3, 7)
    await ana.run("roll", skill="d6; d8", secret=True)
    stub = ben.seen[-1]
    assert "d6" not in stub.text
    assert "7 · d8" in (await gm.click("Show me", on=stub)).text
    await ana.click("Reveal", on=stub)
    assert ("7 · d8" in now(ben, stub).text, now(ben, stub).buttons) == (True, {})
    assert "revealed already" in (await ana.use(stub, stub.controls[-1])).messages[-1].text


async def test_the_gm_watches_the_results_of_a_secret_call_come_in(gm, ana, dice):
    await seat_kades(gm, ana)
    (own,) = (
        each
        for each in (await gm.run("call", skill="athletics", tn=15, secret=True)).messages
        if each.private
    )
    dice.next(7, 7)
    await ana.click("Roll")
    assert "Kade: 16 · success" in now(gm, own).text
