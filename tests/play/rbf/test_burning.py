"""Changing a check: burning XP, and the paths' features."""

import pytest

from tests.play.fight import THUGS, cards, seat_kades
from tests.play.table import exported, refusal, seat, total

PROFESSIONAL = {"paths": {"professional": 2}, "path_skills": {"professional": ["Computers"]}}


async def miss(member, dice, skill="Computers", **options):
    """Throw 2 and 3 against TN 12."""
    dice.next(2, 3)
    return await member.run("roll", skill=skill, tn=12, dice="2d8", **options)


def features(reply):
    return [label for label in reply.buttons if "XP" not in label]


async def test_a_reroll_stands_and_earlier_plus_ones_stay(gm, ana, dice):
    await seat(gm, ana, "kade", xp=3)
    rolled = await miss(ana, dice)
    # Needing 9 on 2d8 is 9/16.
    assert "56%" in next(iter(rolled.buttons))
    plus = await ana.click("+1")
    assert (total(plus), "XP 3 → 2" in plus.public) == (9, True)
    dice.next(1, 2)
    assert total(await ana.click("Reroll")) == 1 + 2 + 3 + 1
    dice.next(4, 4)
    assert (await ana.run("xp burn", use="reroll")).public.startswith("12 · Success")
    await miss(ana, dice)
    assert "has 0" in refusal(await ana.run("xp burn", use="plus_one"))
    assert "3 burnt" in (await ana.run("log", character="Kade")).text


async def test_burn_without_a_use_offers_both(gm, ana, dice):
    await seat(gm, ana, "kade", xp=1)
    assert "/roll" in refusal(await ana.run("xp burn"))
    await miss(ana, dice)
    offer = await ana.run("xp burn")
    assert (offer.private, len(offer.buttons)) == (True, 2)
    assert "8 → 9" in (await ana.click("+1", offer)).public


async def test_only_the_player_or_a_gm_burns(gm, ana, ben, dice):
    await seat(gm, ana, "kade", xp=1)
    await miss(ana, dice)
    assert "not yours" in refusal(await ben.click("+1"))
    assert "XP 1 → 0" in (await gm.click("+1")).public


async def test_a_double_click_burns_once(gm, ana, dice):
    await seat(gm, ana, "kade", xp=5)
    (rolled,) = (await miss(ana, dice)).messages
    await ana.click("+1")
    late = await ana.click_late("+1", rolled)
    assert "cost nothing" in late.text
    assert (total(late), (await exported(ana))["xp"]) == (9, 4)


async def test_one_xp_does_not_pay_for_two_rolls(gm, ana, dice):
    await seat(gm, ana, "kade", xp=1)
    first, second = await miss(ana, dice), await miss(ana, dice)
    await ana.click("+1", first)
    assert not ana.seen[-1].buttons
    assert "has 0" in refusal(await ana.click_late("+1", second.messages[0]))


async def test_after_a_failed_reply_a_click_shows_the_stored_result(server, gm, ana, dice):
    await seat(gm, ana, "kade", xp=5)
    (rolled,) = (await miss(ana, dice)).messages
    dice.next(7, 6, 1, 1)
    server.env.inject_error("POST", "/interactions/*/callback", status=400)
    assert "saved" in (await ana.click("Reroll")).text
    assert total(await ana.click_late("Reroll", rolled)) == 7 + 6 + 3
    assert (list(dice.queued), (await exported(ana))["xp"]) == ([1, 1], 4)


async def test_buttons_outlive_a_wait_and_a_restart_but_not_the_scene(server, gm, ana, dice):
    await seat(gm, ana, "kade", xp=5)
    await miss(ana, dice)
    await server.env.advance_time(20 * 60)
    await server.restart()
    assert total(await ana.click("+1")) == 9
    card = ana.seen[-1]
    await gm.run("scene next")
    assert not server.message(card.channel_id, card.id).buttons
    assert "earlier scene" in refusal(await ana.click_late("+1", card))
    assert (await exported(ana))["xp"] == 4


async def test_undo_returns_a_plus_one_but_never_gives_new_dice(gm, ana, dice):
    await seat(gm, ana, "kade", xp=2)
    await miss(ana, dice)
    await ana.click("+1")
    assert "XP 1 → 2" in (await ana.run("undo")).public
    assert total(await ana.run("xp burn")) == 8
    await ana.run("xp burn", use="reroll")
    assert "dice" in refusal(await ana.run("undo"))


async def test_faith_has_no_burning(gm, ana):
    await seat(gm, ana, "ozen", xp=1)
    assert "/xp spend" in refusal(await ana.run("xp burn", use="reroll"))


async def test_focus_after_the_roll_and_once_a_scene(gm, ana, dice):
    await seat(gm, ana, "kade", **PROFESSIONAL)
    assert features(await miss(ana, dice, "Melee")) == []
    assert "Determination" in (await miss(ana, dice)).public
    dice.next(8)
    focused = await ana.click("Focus")
    assert total(focused) == 3 + 8 + 3
    assert "Determination" not in focused.public
    assert features(await miss(ana, dice)) == []
    assert "scene" in refusal(await ana.run("roll", skill="Computers", feature="focus"))
    assert "Focus used" in (await ana.run("sheet")).text
    await gm.run("scene next")
    assert "Focus ready" in (await ana.run("sheet")).text
    dice.next(1, 4, 5, 6)
    assert total(await ana.run("roll", skill="Computers", feature="focus")) == 4 + 5 + 6 + 3


async def test_focus_under_disadvantage_takes_back_the_last_die(gm, ana, dice):
    await seat(gm, ana, "kade", **PROFESSIONAL)
    dice.next(6, 7, 1)
    assert total(await ana.run("roll", skill="Computers", dice="2d8", disadvantage=1)) == 10
    assert total(await ana.click("Focus")) == 16


@pytest.fixture
async def master(gm, ana):
    await seat(gm, ana, "kade", paths={"fighter": 3, "professional": 1}, path_skills={"fighter": ["Melee"]})
    return ana


async def test_resolute_technique_makes_a_hit_once_a_combat(gm, master, dice):
    missed = await miss(master, dice, "Melee")
    assert features(missed) == ["Resolute Technique"]
    assert "Dangerous" in missed.public
    hit = await master.click("Resolute")
    assert hit.public.startswith("8 · Success")
    assert "Warrior" in hit.public
    again = await miss(master, dice, "Shoot")
    assert (features(again), "Dangerous" in again.public) == ([], False)
    await gm.run("scene next")
    assert "Success" in (await miss(master, dice, "Shoot", feature="resolute_technique")).public


async def test_resolute_technique_shields_an_ally(gm, master, ben, dice):
    await seat(gm, ben, "mira")
    assert features(await miss(ben, dice, "Dodge")) == ["Resolute Technique (Kade)"]
    assert "not yours" in refusal(await ben.click("Resolute"))
    assert "Success" in (await master.click("Resolute")).public
    assert (await exported(master))["used"] == ["resolute_technique"]


async def test_nine_lives_comes_back_only_with_a_session(gm, master, dice):
    assert "defense" in refusal(await master.run("roll", skill="Melee", feature="nine_lives"))
    await miss(master, dice, "Dodge")
    assert "Critical success" in (await master.click("Nine Lives")).public
    await gm.run("scene next")
    assert "Nine Lives used" in (await master.run("sheet")).text
    await gm.run("session start")
    sheet = (await master.run("sheet")).text
    assert "Nine Lives ready" in sheet
    assert "Reactive" in sheet


async def test_a_master_mage_is_critical_one_below_the_maximum(gm, ben, dice):
    await seat(gm, ben, "mira", paths={"mage": 3})
    for skill, outcome in [("Cryomancy", "18 · Critical success"), ("Science", "17 · Success")]:
        dice.next(7, 8)
        assert (await ben.run("roll", skill=skill, tn=10)).public.startswith(outcome)


async def test_only_the_latest_roll_is_burnt_on(gm, ana, ben, dice):
    await seat(gm, ana, "kade", xp=2)
    await miss(ana, dice)
    await ben.run("roll", skill="d20")
    await ana.run("xp burn", use="plus_one")
    await ana.run("roll", skill="2d8+3")
    assert "plain dice" in refusal(await ana.run("xp burn", use="plus_one"))
    assert "plain dice" in refusal(await gm.run("xp burn", use="plus_one", character="Kade"))
    await miss(gm, dice, character="Kade", secret=True)
    assert "secret" in refusal(await ana.run("xp burn", use="plus_one"))
    assert (await exported(ana))["xp"] == 1


@pytest.mark.parametrize(
    ("options", "why"),
    [({"tn": 8}, "succeeded"), ({"tn": 40}, "TN 40"), ({"tn": 12, "feature": "nine_lives"}, "Nine Lives")],
)
async def test_xp_is_not_burnt_for_nothing(gm, ana, dice, options, why):
    await seat(gm, ana, "kade", xp=2, paths={"fighter": 3})
    dice.next(3, 4)
    rolled = await ana.run("roll", skill="dodge", dice="2d8", **options)
    assert not [label for label in rolled.buttons if "XP" in label]
    for use in ({}, {"use": "reroll"}, {"use": "plus_one"}):
        assert why in refusal(await ana.run("xp burn", **use))
    assert (await exported(ana))["xp"] == 2


async def test_a_hit_takes_no_xp_and_a_hopeless_miss_hides_the_tn(gm, ana, dice):
    await seat_kades(gm, ana, xp=2)
    await gm.run("fight start", enemies=f"{THUGS}; god, TN 90, 5 HP")
    await ana.run("attack", target="thug 1", bonus=20)
    assert "succeeded" in refusal(await ana.run("xp burn", use="reroll"))
    assert {"Reroll (1 XP)", "+1 (1 XP)"} <= (await ana.run("attack", target="god")).buttons.keys()


async def test_a_burn_by_command_leaves_one_card(gm, ana, dice):
    await seat(gm, ana, "kade", xp=3)
    await miss(ana, dice)
    await ana.run("xp burn", use="plus_one")
    assert [total(each) for each in cards(ana, "Computers")] == [9]
    await ana.click("+1", on=await ana.run("xp burn"))
    assert [total(each) for each in cards(ana, "Computers")] == [10]


@pytest.mark.parametrize("skill", ["stealth", "2d6"])
@pytest.mark.parametrize("first", [0, 1], ids=["the private card", "the stub"])
async def test_reveal_leaves_one_card_however_often(gm, ana, skill, first):
    await seat(gm, ana, "kade")
    both = (await ana.run("roll", skill=skill, secret=True)).messages
    # A reveal from the private card takes the stub away.
    for message in [both[first], both[first], both[0]]:
        await ana.click_late("Reveal", message)
        assert len(cards(gm, "")) == 1
        assert not any("Reveal" in each.buttons for each in ana.seen)
