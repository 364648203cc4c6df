"""A fight in few taps and few messages."""

import pytest

from tests.play.coverage import refused
from tests.play.fight import SABRE, THUGS, enemy_hp, other, pinged, rows, seat_kades, tracker, turn
from tests.play.table import exported, refusal, seat, total


def named(message, *names):
    (menu,) = message.menus.values()
    return [each["value"] for each in menu["options"] if each["label"] in names]


@pytest.fixture
async def started(gm, ana, ben):
    await seat_kades(gm, ana, ben)
    await gm.run("fight start", enemies=THUGS)


async def test_a_round_of_four_against_three(server, gm, ana, ben, cy, dice):
    di = server.join("Di")
    await seat_kades(gm, ana, ben, cy)
    await seat(gm, di, "kade", name="Nell", items=[SABRE])
    await gm.run("fight start", enemies=THUGS)
    taps, before, requests = [], len(ana.seen), len(server.env.backend.http_requests)
    server.watchers.append(taps.append)
    for player, thug in zip((ana, ben, cy, di), (1, 2, 3, 1), strict=True):
        dice.next(4, 4, 4, 3)
        await player.click(f"Attack Thug {thug}")
        await player.click("Apply")
        assert ana.seen[-1] == tracker(ana)
    asked = await gm.pick(*named(tracker(gm), "Kade", "Lark", "Moss"))
    assert sorted(pinged(asked)) == sorted([ana.id, ben.id, cy.id])
    for player, name in ((ana, "Kade"), (ben, "Lark"), (cy, "Moss")):
        dice.next(1, 1, 1, 2)
        await player.click(f"Defend {name}")
        await player.click("Take ")
    assert turn(ana) == (2, "Kade")
    assert "▰▰▰▱ 13/18" in rows(ana)["Moss"]
    assert len(taps) <= 16
    assert len(ana.seen) - before <= 7
    assert len(server.env.backend.http_requests) - requests <= 36


async def test_the_turn_can_be_kept_and_a_late_undo_takes_back_only_the_damage(started, gm, ana, ben, dice):
    dice.next(4, 4, 4, 3)
    card = await ana.click("Attack Thug 1")
    await ana.click("Apply, keep turn")
    assert turn(ana) == (1, "Kade")
    await ana.click("End turn")
    await ana.click("Undo", card)
    await ana.click("Apply", card)
    assert (turn(ana), await enemy_hp(gm, "Thug 1")) == ((1, "Lark"), 12)
    dice.next(4, 4, 4, 3)
    await ben.click("Attack Thug 2")
    await ben.click("Apply")
    await ben.run("undo")
    assert await enemy_hp(gm, "Thug 2") == 20


async def test_defenses_are_in_waiting_and_by_post_the_gm_is_pinged(started, gm, ana, ben):
    await gm.run("campaign settings", pace="post")
    await ana.click("End turn")
    assert pinged(await ben.click("End turn")) == [gm.id]
    kade = named(tracker(gm), "Kade")
    assert refused(await ben.pick(*kade))
    await gm.pick(*kade)
    assert (await ana.run("waiting")).text.count("attacks Kade") == 3
    assert refused(await ben.click("Defend Kade"))


async def test_the_same_spell_as_last_round_is_one_tap(gm, ana, dice):
    await seat(gm, ana, "mira")
    await gm.run("fight start", enemies="2 ogres, TN 5, 90 HP")
    skill = "Cryomancy"
    first = await other(ana, "Ogre 2", skill=skill, energy="2", damage="6")
    await ana.click("Save as macro", first)
    await ana.fill(name="Bolt")
    for _ in range(3):
        await gm.click("End turn")
    dice.next(7, 7)
    again = await ana.click(f"Again: {skill} on Ogre 2")
    assert "Apply 6 damage" in again.buttons
    assert "10 → 8" in again.public
    for _ in range(3):
        await gm.click("End turn")
    asked = await ana.click("Bolt", tracker(ana))
    assert "Ogre 1 and Ogre 2" in (await ana.pick(*named(asked.messages[0], "Ogre 1", "Ogre 2"))).public
    assert "Bolt" in (await ana.run("attack", target="Ogre 1", skill="bolt")).public


async def test_one_roll_meets_each_targets_own_tn(started, gm, ana, dice):
    await gm.run("fight add", enemies="boss, TN 30, 50 HP")
    await gm.run("fight add", enemies="rat, TN 31, 5 HP")
    dice.next(4, 4, 4, 3)
    card = await ana.run("attack", target="thugs, boss, rat")
    assert "3 hits of 5" in card.text
    await gm.run("fight remove", character="Rat")
    await ana.click("Apply", card)
    assert [await enemy_hp(gm, name) for name in ("Thug 3", "Boss")] == [12, 46]
    await ana.click("Undo", card)
    assert [await enemy_hp(gm, name) for name in ("Thug 3", "Boss")] == [20, 50]


async def test_a_condition_wears_off_when_its_bearers_turn_ends(started, gm, ana, ben):
    await gm.run("condition add", condition="stunned", character="Lark", rounds=1)
    await ana.click("End turn")
    assert "stunned (1)" in rows(ana)["Lark"]
    assert "“stunned” has worn off" in (await ben.click("End turn")).public
    assert "stunned" not in rows(ana)["Lark"]


async def test_the_gm_is_told_when_the_party_is_down(started, gm, ana, ben):
    assert not pinged(await ana.run("damage", amount=50))
    assert pinged(await ben.run("damage", amount=50)) == [gm.id]
    assert "✕ Lark" in tracker(ana).text
    assert "The whole party is down" in tracker(ana).text


async def test_an_ally_stands_with_the_party_and_is_no_target(gm, ana):
    await seat_kades(gm, ana)
    await gm.run("npc save", name="Voss", stats="TN 12, 20 HP", ally=True)
    await gm.run("fight start", enemies=f"{THUGS}; Voss")
    assert list(rows(ana))[:2] == ["Kade", "Voss"]
    assert not tracker(ana).button("Attack Voss")
    assert "Attack Thug 1" in (await ana.click("End turn")).buttons


async def test_by_post_a_request_pings_the_gm(gm, ana):
    await seat_kades(gm, ana, xp=20)
    await gm.run("campaign settings", pace="post")
    wish = next(iter(await ana.suggest("xp spend", "buy")))
    assert pinged(await ana.run("xp spend", buy=wish, reason="Practice")) == [gm.id]


@pytest.mark.parametrize("typed", [False, True])
async def test_xp_that_saves_the_last_defense_ends_the_enemies_turn(gm, ana, dice, typed):
    await seat_kades(gm, ana, xp=3)
    await gm.run("fight start", enemies="thug, TN 12, 20 HP, 5 damage")
    await ana.click("End turn")
    await gm.pick(*named(tracker(gm), "Kade"))
    dice.next(3, 2, 2, 2)
    assert total(await ana.click("Defend Kade")) == 10
    for expected in [(1, "Thug"), (2, "Kade")]:
        await (ana.run("xp burn", use="plus_one") if typed else ana.click("+1"))
        assert turn(ana) == expected
    await ana.run("undo")
    assert (await exported(ana))["xp"] == 2


async def test_a_defense_takes_a_macro_and_names_a_conditions_advantage(started, gm, ana, dice):
    await ana.run("macro save", name="Duck", skill="Dodge", bonus=2)
    await gm.run("condition add", condition="in cover", character="Kade", advantage=1)
    card = await ana.run("defend", attacker="Thug 1", skill="duck", bonus=1)
    assert "+ 1 Dodge + 3 bonus" in card.public
    assert "in cover: 1 advantage" in card.public


async def test_a_saved_spell_keeps_its_cost_and_only_its_player_can_save_it(gm, ana, ben):
    await seat(gm, ana, "mira")
    await gm.run("fight start", enemies="ogre, TN 5, 90 HP")
    skill = "Cryomancy"
    card = await other(ana, skill=skill, energy="2", damage="6")
    assert refused(await ben.click("Save as macro", card))
    await ana.click("Save as macro", card)
    await ana.fill(name="Bolt")
    saved = (await exported(ana))["macros"]["Bolt"]
    assert (saved["skill"], saved["energy"], saved["damage"]) == (skill, 2, 6)
    assert "Bolt" in tracker(ana).buttons


async def test_a_warriors_hit_brings_one_condition_for_one_turn(started, gm, ana, ben, dice):
    dice.next(4, 4, 4, 3)
    card = await ana.click("Attack Thug 1")
    assert refused(await ben.click("Add a condition", card))
    await ana.click("Add a condition", card)
    await ana.fill(condition="prone")
    assert "prone (1)" in rows(ana)["Thug 1"]
    assert not ana.seen[-1].button("Add a condition")
    assert "has had its condition" in refusal(await ana.click_late("Add a condition", card.messages[-1]))
    for _ in range(3):
        await gm.click("End turn")
    assert "prone" not in rows(ana)["Thug 1"]


async def test_a_roll_with_nothing_to_apply_offers_to_end_its_turn(gm, ana, ben, dice):
    await seat_kades(gm, ana, ben, items=[{"name": "Bow", "damage": 4, "skill": "Shoot"}])
    await gm.run("fight start", enemies="thug, TN 30, 20 HP")
    card = (await ana.click("Attack Thug")).messages[-1]
    await ben.click("End turn", card)
    assert turn(ana) == (1, "Kade")
    await ana.click("End turn", card)
    assert turn(ana) == (1, "Lark")
    await ben.click("Attack Thug")
    await ben.click("End turn", tracker(ben))
    assert [each for each in ana.seen if "End turn" in each.buttons] == [tracker(ana)]
