"""Something waits or is offered, and meanwhile someone or something that it needs goes away."""

import pytest

from bot.services.core import references
from tests.play.fight import (
    SABRE,
    THUGS,
    cards,
    enemy_hp,
    now,
    other,
    seat_kades,
    skip_to,
    tap_again,
    tracker,
    turn,
)
from tests.play.table import entry, exported, refusal

HIT, MISS = (4, 4, 4, 3), (1, 1, 1, 2)


@pytest.fixture(autouse=True)
async def party(gm, ana, ben):
    await seat_kades(gm, ana, ben)


async def confirmed(member, command, /, **options):
    reply = await member.run(command, **options)
    return await member.click("Confirm", reply) if "Confirm" in reply.buttons else reply


def aim(gm, *names):
    (menu,) = (each for title, each in tracker(gm).menus.items() if title.startswith("GM: targets"))
    return gm.pick(*(each["value"] for each in menu["options"] if each["label"] in names), menu="GM: targets")


@pytest.mark.parametrize(("leaves", "stays"), [("Kade", "Lark"), ("Lark", "Kade")])
async def test_healing_for_several_reaches_those_who_are_still_here(gm, ana, leaves, stays):
    await gm.run("damage", amount=5, character="party")
    await ana.run("macro save", name="Mend", skill="Medicine", heal="3")
    (card,) = (await ana.run("use", action="Mend", target="Kade, Lark")).messages
    await confirmed(gm, "character delete", character=leaves)
    await gm.click("Apply", card)
    assert (await exported(gm, stays))["hp"] == 16


async def test_a_hit_on_several_offers_nothing_for_one_who_has_left(gm, ana, dice):
    await gm.run("fight start", enemies=THUGS)
    dice.next(*HIT)
    await ana.run("attack", target="thugs")
    await ana.click("Apply")
    await gm.run("fight remove", character="Thug 2")
    await ana.run("undo")
    (card,) = cards(ana, "attacks")
    assert [each for each in card.buttons if "Thug" in each] == [
        "Condition on Thug 1…",
        "Condition on Thug 3…",
    ]
    await ana.click("Apply", card)
    assert await enemy_hp(gm, "Thug 3") == 12


async def test_a_warriors_condition_is_offered_again_when_it_is_undone_late(gm, ana, dice):
    await gm.run("fight start", enemies=THUGS)
    dice.next(*HIT)
    await ana.run("attack", target="thug 1")
    await ana.click("Apply")
    await ana.click("Add a condition")
    inflicted = entry(await ana.fill(condition="dazed"))
    await gm.run("condition remove", condition="dazed", character="Thug 1")
    assert "Undo of entry" in (await gm.run("undo", entry=inflicted)).public
    assert cards(ana, "attacks")[0].button("Add a condition")


async def test_a_hit_no_longer_says_that_it_ends_a_turn_that_is_over(gm, ana, dice):
    await gm.run("fight start", enemies=THUGS)
    dice.next(*HIT)
    await ana.click("Attack Thug 1")
    await gm.run("fight next")
    (card,) = cards(ana, "attacks")
    assert ("ends your turn" in card.text, card.button("Apply, keep turn")) == (False, None)


async def test_an_allys_new_feature_is_offered_on_a_failed_defense(gm, ana, dice):
    dice.next(*MISS)
    (card,) = (await ana.run("roll", skill="Dodge", tn=12, dice="4d4")).messages
    await gm.run("gm set", character="Lark", field="fighter path", value="2")
    assert now(ana, card).button("Resolute Technique (Lark)")


@pytest.mark.parametrize(
    ("command", "options"), [("character retire", {"character": "Kade"}), ("session start", {})]
)
async def test_an_enemys_turn_does_not_wait_for_a_hit_that_is_no_longer_owed(
    gm, ana, ben, dice, command, options
):
    await gm.run("fight start", enemies="rat, TN 12, 9 HP, 3 damage")
    await skip_to(gm, "Rat")
    await aim(gm, "Kade", "Lark")
    dice.next(*MISS, *HIT)
    await ana.click("Defend Kade")
    await confirmed(gm, command, **options)
    await ben.click("Defend Lark")
    assert turn(gm)[0] == 2


async def test_nobody_defends_against_an_attack_that_was_taken_back(gm, ana):
    await gm.run("fight start", enemies="rat, TN 12, 9 HP, 3 damage")
    await skip_to(gm, "Rat")
    await aim(gm, "Kade")
    seen = tracker(ana)
    await aim(gm, "Lark")
    assert "no longer waits" in refusal(await tap_again(ana, "Defend Kade", seen))


async def test_the_same_targets_twice_are_one_attack_beside_another_action(gm):
    await gm.run("fight start", enemies="rat, TN 12, 9 HP, 3 damage")
    await gm.run("macro save", character="Rat", name="Bite", damage="2")
    await skip_to(gm, "Rat")
    await gm.run("use", action="Bite", target="Lark")
    await aim(gm, "Kade")
    assert "targets already" in (await aim(gm, "Kade")).text


async def test_an_attack_that_lapsed_for_good_stays_closed(gm, ana):
    await gm.run("fight start", enemies=THUGS)
    (card,) = (
        each for each in (await gm.run("attack", character="Thug 1", target="Kade")).messages if each.pings
    )
    for each in [entry(await gm.run("scene next")), entry(await gm.run("session start"))][::-1]:
        assert "Undo of entry" in (await gm.run("undo", entry=each)).public
    await ana.click_late("Defend Kade", card)
    assert not now(ana, card).buttons


async def test_again_goes_with_its_weapon(gm, ana):
    await gm.run("fight start", enemies=THUGS)
    await other(ana, "Thug 1", skill="Melee")
    assert tracker(ana).button("Again")
    await ana.run("item remove", item="Sabre")
    assert not tracker(ana).button("Again")


async def test_again_is_only_for_the_enemies_that_it_names(gm, ana):
    await gm.run("npc save", name="Dog", stats="TN 12, 9 HP", game="rbf", ally=True)
    await gm.run("fight start", enemies="rat, TN 12, 9 HP; Dog")
    await other(ana, "Rat", "Dog", skill="Melee")
    await ana.click("Again: Melee on Rat")
    await ana.click("Confirm")
    assert "Dog" not in cards(ana, "attacks")[-1].text


async def test_a_weapon_whose_skill_was_removed_asks_for_another(gm, ana):
    await gm.run("homebrew skill", name="Zazen", category="Combat")
    await gm.run("fight start", enemies="thug, TN 12, 9 HP")
    await ana.run("item edit", item=SABRE["name"], skill="Zazen")
    await other(ana, "Thug", skill="Zazen")
    await gm.run("homebrew remove", name="Zazen")
    assert "Which skill" in (await ana.click("Attack")).text
    assert not tracker(ana).button("Again")
    await ana.pick("Melee")
    await ana.click("Confirm")
    assert (await exported(ana))["items"][0]["skill"] == "Melee"


async def test_a_defense_whose_skill_was_removed_is_a_dodge(gm, ana):
    await gm.run("homebrew skill", name="Zazen", category="Defense")
    await gm.run("fight start", enemies=THUGS)
    await gm.run("macro save", character="Thug 1", name="Stare", damage="2", defense="Zazen")
    await ana.run("defend", attacker="Thug 1", skill="Zazen")
    await gm.run("use", action="Stare", character="Thug 1", target="Kade")
    await gm.run("homebrew remove", name="Zazen")
    assert "Dodge" in (await ana.click("Defend Kade")).public


async def test_a_call_waits_again_for_a_roll_that_was_taken_back(gm, ana):
    await gm.run("condition add", condition="marked", character="Lark", bonus=1, until="used")
    await gm.run("call", skill="Perception", tn=10)
    await gm.click("Roll for the rest")
    assert "Undo of entry" in (await gm.run("undo")).public
    waiting = (await gm.run("waiting")).text
    assert ("Perception" in waiting, str(ana.id) in waiting) == (True, False)
    assert "closed" in (await gm.click("Close")).public


async def test_a_finished_secret_call_follows_a_new_name(gm, ana):
    await gm.run("call", skill="Perception", tn=10, secret=True)
    await gm.click("Roll for the rest")
    await ana.run("character edit", name="Nyx")
    (call,) = (each for each in ana.seen if "Results (GM)" in each.buttons)
    assert "Nyx: rolled" in call.text


async def test_a_macro_is_not_offered_without_its_skill(gm, ana):
    await gm.run("homebrew skill", name="Zazen", category="Combat")
    await ana.run("macro save", name="Lunge", skill="Zazen", damage="2")
    await ana.run("macro save", name="Luck", skill="2d6")
    await gm.run("fight start", enemies=THUGS)
    assert tracker(ana).button("Lunge")
    await gm.run("homebrew remove", name="Zazen")
    assert [each for each in tracker(ana).buttons if each.startswith("Lu")] == ["Luck"]


@pytest.mark.parametrize(
    ("skill", "left"),
    [("Zazen", ["Close (GM)"]), ("Zazen or Melee", ["Roll Melee", "Roll for the rest (GM)", "Close (GM)"])],
)
async def test_a_call_offers_only_the_skills_that_are_left(gm, skill, left):
    await gm.run("homebrew skill", name="Zazen", category="Combat")
    (call,) = (await gm.run("call", skill=skill, tn=10)).messages
    await gm.run("homebrew remove", name="Zazen")
    assert list(now(gm, call).buttons) == left
    await gm.click(left[-2:][0], now(gm, call))
    assert not now(gm, call).buttons


async def off_turn_attack(gm, target):
    await gm.run("fight start", enemies=THUGS)
    reply = await gm.run("attack", character="Thug 1", target=target)
    return next(each for each in reply.messages if each.pings)


async def test_the_attack_of_an_enemy_who_is_down_waits_for_a_gm(gm, ben):
    await off_turn_attack(gm, "Lark")
    await gm.run("damage", amount=30, character="Thug 1")
    waiting = await gm.run("waiting")
    assert str(ben.id) not in waiting.text
    assert "called off" in (await gm.click("Call off", waiting)).public


async def test_an_enemys_turn_does_not_wait_for_one_who_has_left_the_fight(gm, ben, dice):
    await gm.run("fight start", enemies="rat, TN 12, 9 HP, 3 damage")
    await skip_to(gm, "Rat")
    await aim(gm, "Kade", "Lark")
    await gm.run("fight remove", character="Kade")
    assert not tracker(gm).button("Defend Kade")
    await gm.run("undo")
    assert tracker(gm).button("Defend Kade")
    await gm.run("fight remove", character="Kade")
    dice.next(*HIT)
    await ben.click("Defend Lark")
    assert turn(gm)[0] == 2


async def test_a_fight_waits_for_the_player_of_a_bystander_who_is_attacked(gm, ben):
    await gm.run("fight start", enemies="rat, TN 12, 9 HP, 3 damage", character="Kade")
    await skip_to(gm, "Rat")
    await gm.run("attack", character="Rat", target="Lark")
    assert f"Waiting for <@{ben.id}>" in (await gm.run("waiting")).text


async def test_a_lapsed_attack_forgets_a_defender_who_is_erased(gm, ana):
    card = await off_turn_attack(gm, "Kade, Lark")
    await ana.click("Defend Kade")
    await gm.run("scene next")
    await confirmed(ana, "privacy erase")
    assert "Kade" not in now(gm, card).text


async def test_an_old_lapsed_call_follows_the_name_of_one_who_rolled(gm, ana, monkeypatch):
    monkeypatch.setattr(references, "LATEST", 1)
    (call,) = (await gm.run("call", skill="Perception", tn=10)).messages
    await ana.click("Roll", call)
    await gm.run("scene next")
    await ana.run("character edit", name="Nyx")
    assert "Nyx" in now(gm, call).text


async def test_a_call_can_be_closed_after_one_of_its_rolls_is_erased(gm, ana, ben):
    (call,) = (await gm.run("call", skill="Perception", tn=10, character="Kade")).messages
    await ana.click("Roll", call)
    await confirmed(gm, "character transfer", character="Kade", member=ben)
    await confirmed(gm, "character transfer", character="Lark", member=ana)
    await confirmed(ana, "privacy erase")
    assert "closed" in (await gm.click("Close", now(gm, call))).public


async def test_a_double_tap_on_an_attack_with_no_roll_lands_once(gm, ana):
    await ana.run("macro save", name="Zap", weapon="Sabre", damage="2", uses=3, per="reload")
    await gm.run("fight start", enemies="rat, TN 12, 9 HP")
    seen = tracker(ana)
    await ana.click("Attack Rat")
    await tap_again(ana, "Attack Rat", seen)
    assert await enemy_hp(gm, "Rat") == 7


async def test_a_dodge_has_no_damage_to_waive_when_the_attack_is_undone(gm, ana, dice):
    await off_turn_attack(gm, "Kade")
    dice.next(*HIT)
    await ana.click("Defend Kade")
    assert "called off" in (await gm.run("undo")).public
    assert "waived" not in cards(ana, "defends")[0].text
