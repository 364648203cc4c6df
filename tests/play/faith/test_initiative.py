"""FAITH's rounds. The characters have Initiative 2, and the guards Physical 4."""

import pytest

from tests.play.cards import card_names, deal, held, in_deck, public, seat_ozens, suit
from tests.play.coverage import refused
from tests.play.fight import GUARDS, pinged, rows, tap_again, tool, tracker, turn
from tests.play.table import exported


@pytest.fixture(autouse=True)
async def _laying(gm, ana, ben, dice):
    await seat_ozens(gm, ana, ben)
    await deal(dice, ana, *suit("Space", *range(1, 11)))
    await deal(dice, ben, *suit("OS", *range(6, 14), 1))
    await deal(dice, gm, *suit("Urban", *range(1, 11)))
    await gm.run("scene ambience", ambience="Space")
    await gm.run("fight start", enemies=GUARDS)


async def test_cards_stay_face_down_until_all_are_laid_and_draw_nothing(gm, ana, ben):
    assert "Ozen’s hand" in (await ana.click("My hand")).text
    laid = await ana.click("Space 1")
    assert (len(held(laid)), in_deck(laid)) == (6, 45)
    assert refused(await ana.click("Space 2"))
    assert refused(await ana.click("Lay top card"))
    assert "GM’s hand" in (await gm.click("My hand")).text
    await gm.click("Urban 2")
    assert not card_names(" ".join(each.text for each in ben.seen if not each.private))
    assert "from Pell." in tracker(ben).text
    turned = await ben.click("Lay top card")
    assert card_names(turned.public) == {"Space 1", "OS 13"}
    assert pinged(turned) == [ben.id]
    assert list(rows(ana)) == ["Pell", "Guard 1", "Guard 2", "Ozen"]
    assert "initiative 15" in rows(ana)["Pell"]


async def test_characters_win_ties_with_npcs(gm, ana, ben):
    await gm.run("fight move", character="Ozen", position=4)
    await gm.click("Urban 5")
    await ana.click("Space 7")
    await ben.click("OS 6")
    assert list(rows(ana)) == ["Ozen", "Guard 1", "Guard 2", "Pell"]


async def test_only_a_gm_starts_the_round_for_the_absent(gm, ana):
    assert refused(await ana.click("GM tools"))
    await tool(gm, "Start the round")
    assert turn(ana) == (1, "Pell")
    assert len(held(await ana.run("hand"))) == 7
    assert refused(await ana.click("Other…"))


async def test_the_traumatised_are_not_waited_for(gm, ana, ben):
    await ana.click("Space 7")
    await gm.click("Urban 1")
    await gm.run("damage", amount=5, type="neural", character="Pell")
    assert "nobody" not in tracker(ana).text
    await gm.click("Start the round")
    assert turn(ana) == (1, "Ozen")
    for _ in range(3):
        await gm.click("End turn")
    assert turn(ana) == (2, None)
    assert "Pell" not in tracker(ana).text.splitlines()[1]
    laid = await ana.click("Lay top card")
    assert "Ozen" not in tracker(ana).text.splitlines()[1]
    assert [each.id for each in public(laid)] == [tracker(ana).id]


async def test_maintenance_runs_exactly_once_a_round(gm, ana):
    await ana.run("damage", amount=3, type="neural")
    for counters, said in ((3, "No recovery"), (2, "Recovers 1")):
        await tool(gm, "Start the round")
        for _ in range(3):
            await gm.click("End turn")
        assert refused(await gm.run("maintenance"))
        last = tracker(gm)
        assert said in (await gm.click("End turn", on=last)).public
        assert refused(await tap_again(gm, "End turn", last))
        assert refused(await gm.run("maintenance"))
        assert (await exported(ana))["damage"]["neural"] == counters
    assert turn(ana) == (3, None)
