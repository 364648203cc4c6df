"""Kade attacks with 4d4+3 and an 8-damage sabre, and defends with Resilience or Dodge at +1."""

import pytest

from tests.play.cards import offered
from tests.play.coverage import refused
from tests.play.fight import THUGS, enemy_hp, other, rows, seat_kades, tracker
from tests.play.table import exported, refusal, seat

HIT, ONE_SHORT, FUMBLE = (3, 2, 2, 2), (2, 2, 2, 2), (1, 1, 1, 1)


@pytest.fixture
async def _brawl(gm, ana):
    await seat_kades(gm, ana, xp=3)
    await gm.run("fight start", enemies=THUGS)


brawl = pytest.mark.usefixtures("_brawl")


async def attack(member, dice, faces, /, **options):
    dice.next(*faces)
    return await member.run("attack", **{"target": "thug 1", **options})


@brawl
async def test_an_attack_is_one_command_and_one_click(gm, ana, dice):
    rolled = await attack(ana, dice, HIT)
    assert rolled.public.startswith("12 · Hit")
    assert "Sabre" in rolled.public
    assert await enemy_hp(gm, "Thug 1") == 20
    await ana.click("Apply 8 damage")
    assert await enemy_hp(gm, "Thug 1") == 12
    assert rows(ana)["Thug 1"] == "hurt"


@brawl
@pytest.mark.parametrize(
    ("faces", "options", "offer"),
    [
        (ONE_SHORT, {}, ["Apply 4 damage"]),
        (ONE_SHORT, {"damage": 7}, ["Apply 3 damage"]),
        (FUMBLE, {}, []),
        ((2, 2), {"skill": "shoot", "dice": "2d8"}, []),
    ],
    ids=["half", "rounded down", "not on a critical failure", "shots still miss"],
)
async def test_dangerous(ana, dice, faces, options, offer):
    rolled = await attack(ana, dice, faces, **options)
    assert "miss" in rolled.public.splitlines()[0].lower()
    assert [label for label in rolled.buttons if label.startswith("Apply")] == offer


@brawl
async def test_a_burn_turns_a_miss_into_a_hit_and_the_old_damage_is_not_applied(gm, ana, dice):
    (miss,) = (await attack(ana, dice, ONE_SHORT)).messages
    assert "12 · Hit" in (await ana.click("+1")).public
    await ana.click_late("Apply 4", miss)
    assert await enemy_hp(gm, "Thug 1") == 20
    await ana.click("Apply 8")
    assert await enemy_hp(gm, "Thug 1") == 12
    assert (await exported(ana))["xp"] == 2


@brawl
async def test_damage_is_applied_once_and_closes_the_roll(gm, ana, dice):
    (miss,) = (await attack(ana, dice, ONE_SHORT)).messages
    applied = await ana.click("Apply")
    assert not any(label.startswith(("Apply", "Reroll", "+1")) for label in applied.buttons)
    await ana.click_late("Apply", miss)
    await gm.click_late("Apply", miss)
    await ana.click_late("Reroll", miss)
    assert refused(await ana.run("xp burn", use="plus_one"))
    assert await enemy_hp(gm, "Thug 1") == 16
    assert (await exported(ana))["xp"] == 3


@brawl
@pytest.mark.parametrize("by_button", [True, False])
async def test_undoing_damage_reopens_the_roll(gm, ana, dice, by_button):
    rolled = await attack(ana, dice, ONE_SHORT)
    await ana.click("Apply")
    await (ana.click("Undo") if by_button else ana.run("undo"))
    assert await enemy_hp(gm, "Thug 1") == 20
    assert not any("unhurt →" in each.text and "Sabre" in each.text for each in ana.seen)
    await ana.click("+1", on=rolled)
    await ana.click("Apply 8", on=rolled)
    assert await enemy_hp(gm, "Thug 1") == 12


@brawl
async def test_only_the_roller_or_a_gm_applies_damage(gm, ana, ben, dice):
    await attack(ana, dice, HIT)
    assert refused(await ben.click("Apply"))
    assert await enemy_hp(gm, "Thug 1") == 20
    await gm.click("Apply")
    assert await enemy_hp(gm, "Thug 1") == 12


@brawl
async def test_an_attack_with_no_known_damage_asks_for_it(gm, ana, ben, dice):
    await attack(ana, dice, (8, 7), skill="brawl", dice="2d8")
    assert refused(await ben.click("Apply damage…"))
    await ana.click("Apply damage…")
    assert refused(await ana.fill(amount="lots"))
    await ana.click("Apply damage…")
    await ana.fill(amount="3")
    assert await enemy_hp(gm, "Thug 1") == 17


@brawl
async def test_an_enemy_that_is_down_is_no_longer_a_target(ana, dice):
    await attack(ana, dice, HIT, damage=20)
    await ana.click("Apply")
    assert rows(ana)["Thug 1"] == "down"
    assert tracker(ana).button("Attack Thug 1") is None
    assert list(await ana.suggest("attack", "target")) == ["Thug 2", "Thug 3"]
    assert refused(await ana.run("attack", target="thug 1"))
    for thug in ("thug 2", "thug 3"):
        assert "No enemy" not in tracker(ana).text
        await attack(ana, dice, HIT, target=thug, damage=20)
        await ana.click("Apply")
    assert "No enemy" in tracker(ana).text


@brawl
async def test_a_failed_defense_offers_the_enemys_damage_and_a_good_one_none(ana, dice):
    dice.next(6, 5)
    parried = await ana.run("defend", attacker="thug 2", dice="2d8")
    assert parried.public.startswith("12 · Success")
    assert not parried.buttons
    dice.next(5, 5)
    assert (await ana.run("defend", attacker="thug 2", dice="2d8")).public.startswith("11 · Failure")
    await ana.click("Take ")
    assert (await exported(ana))["hp"] == 18 - 5
    assert "13/18" in rows(ana)["Kade"]


@brawl
async def test_an_attack_on_no_enemy_is_refused(ana):
    for target in ("thug", "Kade", "dragon"):
        assert refused(await ana.run("attack", target=target))


async def test_resolute_technique_makes_a_hit_once_a_fight(gm, ana, dice):
    await seat_kades(gm, ana, paths={"fighter": 2})
    await gm.run("fight start", enemies=THUGS)
    await attack(ana, dice, FUMBLE, dice="4d4")
    await ana.click("Resolute Technique")
    await ana.click("Apply 8")
    assert await enemy_hp(gm, "Thug 1") == 12
    assert "Resolute Technique" not in (await attack(ana, dice, FUMBLE, dice="4d4")).buttons
    await gm.run("fight end")
    assert "Resolute Technique" in (await gm.run("fight start", enemies=THUGS)).public
    assert "Resolute Technique" in (await attack(ana, dice, FUMBLE, dice="4d4")).buttons


async def test_an_ally_and_nine_lives_each_turn_a_blow_aside(gm, ana, ben, dice):
    await seat(gm, ana, "kade", paths={"fighter": 3})
    await seat(gm, ben, "mira")
    await gm.run("fight start", enemies=THUGS)
    for member, feature in ((ben, "Resolute Technique (Kade)"), (ana, "Nine Lives")):
        dice.next(2, 1)
        rolled = await member.run("defend", attacker="thug 1", dice="2d8")
        assert "Take 5 damage" in rolled.buttons
        assert refused(await ben.click(feature, on=rolled))
        saved = await ana.click(feature, on=rolled)
        assert "success" in saved.public.lower()
        assert "Take 5 damage" not in saved.buttons


async def test_many_enemies_are_attacked_from_a_menu(gm, ana, dice):
    await seat_kades(gm, ana)
    await gm.run("fight start", enemies="12 rats, TN 12, 9 HP")
    options = tracker(ana).menus["Attack with Sabre…"]["options"]
    dice.next(*HIT)
    await ana.pick(next(each["value"] for each in options if each["label"] == "Rat 11"))
    await ana.click("Apply")
    assert await enemy_hp(gm, "Rat 11") == 1


async def test_a_mage_with_no_combat_skill_is_asked_for_the_spell(gm, ana, dice):
    await seat(gm, ana, "mira")
    await gm.run("fight start", enemies=THUGS)
    assert not tracker(ana).button("Attack")
    assert offered((await ana.click("Other…")).form)["skill"][1:3] == ["Metaphysics", "Cryomancy"]
    dice.next(5, 4)
    assert (await other(ana, "Thug 2", skill="Cryomancy", energy="2", damage="6")).public.count(
        "12 · Hit"
    ) == 1
    await ana.click("Apply 6 damage")
    assert (await enemy_hp(gm, "Thug 2"), (await exported(ana))["energy"]) == (14, 10)


async def test_such_a_mage_can_still_swing_a_weapon(gm, ana, dice):
    await ana.run("character pregen", template="psychic")
    await gm.run("fight start", enemies=THUGS)
    dice.next(7, 7)
    assert "Apply 4 damage" in (await other(ana, "Thug 1", skill="Rock hammer")).buttons


@brawl
async def test_damage_can_be_applied_after_its_turn_and_scene(gm, ana, dice):
    rolled = await attack(ana, dice, HIT)
    await ana.click("End turn")
    await gm.run("scene next")
    await ana.click("Apply", on=rolled)
    assert await enemy_hp(gm, "Thug 1") == 12


@brawl
async def test_an_enemy_who_joins_ahead_of_the_turn_is_said_to_wait(gm):
    assert "acts from the next round" in (await gm.run("fight add", enemies=THUGS, position=1)).public
    assert "next round" not in (await gm.run("fight add", enemies=THUGS)).public


@brawl
async def test_a_refused_undo_names_the_entry_and_the_ones_before_it(gm, ana):
    await ana.run("damage", amount=3)
    await ana.click("End turn")
    await gm.click("End turn")
    said = refusal(await ana.run("undo"))
    assert "(Next turn) cannot be undone" in said
    assert "3 damage" in said
    assert "/gm set" not in said
