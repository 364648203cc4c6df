"""Rolls typed as a line, macros, and conditions. Kade has Melee 3."""

from functools import partial

import pytest

from tests.play.fight import now, pinged, seat_kades
from tests.play.table import exported, refusal, seat, total

JAB = {"Quick Jab": {"skill": "Melee", "bonus": 1}, "Blast": {"skill": "2d6+1"}}


@pytest.fixture
async def kade(gm, ana):
    await seat(gm, ana, "kade", macros=JAB, xp=2)
    return ana


async def test_a_check_typed_as_a_line(kade, dice):
    dice.next(2, 7, 5)
    card = (await kade.run("roll", skill="2d8+melee+1 adv vs 12 over the rail")).public
    assert card.startswith("16 · Success")
    assert all(each in card for each in ("TN 12", "+ 1 bonus", "1 advantage", "“over the rail”"))
    assert "given twice" in refusal(await kade.run("roll", skill="melee 14", tn=12))
    assert "given twice" in refusal(await kade.run("roll", skill="2d8+melee", dice="4d4"))
    assert "as a note" in refusal(await kade.run("roll", skill="resilience vs poison 12"))
    assert "2d8, 3d6 or 4d4" in refusal(await kade.run("roll", skill="melee+1d4"))
    assert "Combat Focus" in refusal(await kade.run("roll", skill="3d6+melee"))
    for typed in ("1d6!", "4d6r1", "4dF", "6 4d6"):
        assert "cannot read" in refusal(await kade.run("roll", skill=typed))
    assert "Melee +5 against TN 14" in (await kade.run("odds", skill="quick jab+1 vs 14")).text


@pytest.mark.parametrize("how", ["run", "whisper"])
async def test_plain_dice_typed_as_a_line_here_or_in_a_direct_message(ana, dice, how):
    roll = partial(getattr(ana, how), "roll")
    dice.next(3, 3)
    halved = await roll(skill="(2d6+3)/2 >= 4 [fire]", bonus=1)
    assert halved.text.splitlines()[:2] == ["5 · Success", "( 2d6 (3, 3) + 3 ) \xf7 2 + 1"]
    assert "“fire”" in halved.text
    dice.next(1, 2, 3, 4, 5)
    (both,) = (await roll(skill="2d6; 3d8dl1 # cold")).messages
    assert ("3 · 2d6" in both.text, "9 · 3d8dl1 · “cold”" in both.text) == (True, True)


async def test_a_macro_is_rolled_by_its_name_and_by_its_player_alone(kade, ben, dice):
    dice.next(4, 4)
    assert total(await kade.run("roll", skill="quick jab +2", bonus=4, dice="2d8")) == 8 + 3 + 1 + 2 + 4
    dice.next(3, 4)
    assert total(await kade.run("roll", skill="blast*2")) == 16
    assert "not yours" in refusal(await ben.run("roll", skill="blast", character="Kade"))
    assert "Quick Jab" in refusal(await kade.run("roll", skill="quik jab"))


async def test_a_suggestion_keeps_the_line_and_says_how_it_reads(kade):
    offered = await kade.suggest("roll", "skill", "mel+2 14 adv leap")
    assert offered == {"mel+2 14 adv leap": "mel+2 14 adv leap · Melee +2, TN 14, 1 advantage, “leap”"}
    card = (await kade.run("roll", skill=offered["mel+2 14 adv leap"])).public
    assert ("+ 2 bonus" in card, "“leap”" in card) == (True, True)
    for typed, words in [
        ("melee+", "cannot read"),
        ("meele+2", "Did you mean Melee"),
        ("4d6r1", "cannot read"),
    ]:
        value, label = next(iter((await kade.suggest("roll", "skill", typed)).items()))
        assert (value, words in label) == (typed, True)


async def test_several_rolls_are_made_together_or_not_at_all(gm, ben):
    await seat(gm, ben, "mira", macros={"Bolt": {"skill": "Cryomancy", "energy": 5}})
    assert "energy" in refusal(await ben.run("roll", skill="bolt; bolt; bolt"))
    assert "one roll at a time" in refusal(await ben.run("roll", skill="bolt; d6", energy=1))
    assert (await exported(ben))["energy"] == 12
    (both,) = (await ben.run("roll", skill="bolt; bolt")).messages
    assert ("12 → 7" in both.text, "7 → 2" in both.text) == (True, True)


async def test_ten_secret_checks_fit_a_message(kade, ben):
    reply = await kade.run("roll", skill="melee;" * 10, secret=True)
    assert ("Melee" in reply.public, reply.text.count("+ 3 Melee")) == (False, 10)
    assert "secret" in refusal(await ben.click("Show me"))
    assert "secret" in refusal(await ben.click("Reveal"))


async def test_several_secret_dice_are_revealed_together(kade):
    await kade.run("roll", skill="d6; 2d8", secret=True)
    assert "2d8" in (await kade.click("Reveal")).public


async def test_a_line_for_a_faith_character_leads_to_a_confrontation(gm, ben):
    await seat(gm, ben, "ozen")
    asked = await ben.run("roll", skill="hack+1 adv")
    assert asked.text.splitlines()[:2] == ["Hacking 5", "+ 1 · 1 advantage"]
    assert "Hacking" in (await ben.click("Link")).public
    assert "/confront" in refusal(await ben.run("roll", skill="hacking; d6"))


async def test_a_call_for_some_pings_only_them(gm, ana, ben, cy):
    await seat_kades(gm, ana, ben, cy)
    reply = await gm.run("call", skill="athletics", character="Kade, Moss")
    assert (pinged(reply), "Lark" in reply.public) == ([ana.id, cy.id], False)
    assert "No character of yours" in (await ben.click("Roll")).text
    assert not pinged(await ana.click("Roll"))


async def test_a_secret_call_shows_the_player_nothing_until_it_is_revealed(gm, ana, ben, dice):
    await seat_kades(gm, ana, ben, xp=1)
    await gm.run("call", skill="athletics", tn=15, secret=True)
    call = ana.seen[-1]
    dice.next(7, 7)
    assert "Kade: rolled" in (await ana.click("Roll", on=call)).text
    for button in ("Results", "Reveal"):
        assert "Only a GM" in refusal(await ana.click(button, on=call))
    assert "secret" in refusal(await ana.run("xp burn"))
    await ana.run("waiting")
    assert not any(words in each.text for each in ana.seen for words in ("16", "TN 15", "success", "(7, 7)"))
    assert "Kade: 16 · success" in (await gm.click("Results", on=call)).text
    await gm.click("Reveal", on=call)
    assert "Kade: 16 · success" in now(ana, call).text


async def test_a_macro_is_one_tap_from_the_sheet(kade, dice):
    await kade.run("sheet")
    dice.next(3, 4)
    rolled = await kade.click("Blast")
    assert (total(rolled), "“Blast”" in rolled.public) == (8, True)


async def test_a_condition_reaches_checks_odds_and_calls(gm, kade, dice):
    await kade.run("condition add", condition="dazed", bonus=-2, disadvantage=1)
    dice.next(2, 7, 5)
    rolled = await kade.run("roll", skill="2d8+melee")
    assert (total(rolled), "− 2 dazed" in rolled.public) == (2 + 5 + 3 - 2, True)
    assert "Melee +1 · 1 disadvantage" in (await kade.run("odds", skill="melee")).text
    await gm.run("call", skill="athletics")
    assert "dazed: 1 disadvantage" in (await kade.click("Roll")).public
