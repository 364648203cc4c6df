"""Slips in an RBF fight: a weapon with no skill, second taps, and damage that is left behind."""

import pytest

from tests.play.fight import THUGS, cards, enemy_hp, now, other, seat_kades, skip_to, tap_again, tracker
from tests.play.table import exported, offered, refusal, seat

HIT, MISS = (3, 2, 2, 2), (2, 2, 2, 2)
RIFLE, REVOLVER = {"name": "Auto-rifle", "damage": 10}, {"name": "Revolver", "damage": 6}


@pytest.fixture
async def _brawl(gm, ana, ben):
    await seat_kades(gm, ana, ben, xp=3)
    await gm.run("fight start", enemies=THUGS)


brawl = pytest.mark.usefixtures("_brawl")


async def armed_with(gm, ana, *items):
    await seat_kades(gm, ana, items=list(items))
    await gm.run("fight start", enemies=THUGS)


async def test_a_weapon_with_no_skill_asks_once_and_a_shot_still_misses(gm, ana, dice):
    await armed_with(gm, ana, RIFLE)
    asked = await ana.click("Attack Thug 1")
    assert (asked.private, offered(asked), cards(ana, "attacks")) == (
        True,
        ["Brawl", "Melee", "Shoot", "Athletics"],
        [],
    )
    dice.next(*MISS)
    assert "uses Shoot" in (await ana.pick("Shoot")).public
    (shot,) = cards(ana, "Auto-rifle")
    assert (shot.text.startswith("10 · Miss"), shot.button("Apply")) == (True, None)
    assert "Weapon skill" in (await ana.run("log")).text
    assert "Shoot" in (await ana.run("attack", target="thug 2")).public


async def test_a_second_answer_changes_nothing(gm, ana):
    await armed_with(gm, ana, RIFLE)
    (asked,) = (await ana.click("Attack Thug 1")).messages
    await ana.pick("Shoot")
    ana.server.env.backend.get_message(asked.channel_id, asked.id).components = list(asked.components)
    assert "answered already" in refusal(await ana.pick("Melee", on=asked))
    assert (len(cards(ana, "attacks")), (await exported(ana))["items"][0]["skill"]) == (1, "Shoot")


async def test_melee_never_picks_a_revolver(gm, ana, dice):
    await armed_with(gm, ana, RIFLE, REVOLVER)
    attack = {"target": "thug 1", "skill": "mel", "bonus": -2, "advantage": 1, "dice": "2d8"}
    assert "Which skill does Auto-rifle use" in (await ana.run("attack", **attack)).text
    dice.next(1, 6, 7)
    await ana.pick("Shoot")
    (blow,) = cards(ana, "attacks")
    assert blow.text.startswith("14 · Hit\nKade attacks Thug 1\n")
    assert "Melee" in blow.text


async def test_an_attack_keeps_its_note_through_a_question(gm, ana):
    await armed_with(gm, ana, RIFLE)
    await ana.run("attack", target="thug 1", note="from the hip")
    assert "from the hip" in (await ana.pick("Shoot")).public


async def test_a_late_answer_rolls_nothing(gm, ana):
    await armed_with(gm, ana, RIFLE)
    await ana.click("Attack Thug 1")
    await ana.click("End turn")
    assert "already over" in (await ana.pick("Shoot")).text
    assert not cards(ana, "attacks")


@brawl
async def test_attack_twice_is_one_roll_and_a_further_one_is_marked(ana):
    await ana.click("Attack Thug 1")
    (asked,) = (await ana.click("Attack Thug 2")).messages
    assert (asked.private, "further" in asked.text, len(cards(ana, "attacks"))) == (True, True, 1)
    await ana.click("Confirm")
    assert "answered already" in refusal(await ana.click_late("Confirm", asked))
    await ana.run("attack", target="thug 3")
    assert ["further attack" in each.text for each in cards(ana, "attacks")] == [False, True, True]


@brawl
async def test_the_buttons_are_for_the_one_on_turn_and_a_typed_attack_is_marked(ben):
    assert "not yours" in refusal(await ben.click("Attack Thug 1"))
    assert "out of turn" in (await ben.run("attack", target="Thug 1")).public


@brawl
async def test_a_button_is_for_the_turn_that_it_showed(gm, ana):
    seen = tracker(ana)
    await ana.click("End turn")
    for member in (ana, gm):
        assert "turn is already over" in (await tap_again(member, "Attack Thug 1", seen)).text
    assert not cards(ana, "attacks")


@brawl
async def test_defend_twice_is_one_roll(gm, ana):
    for _ in range(2):
        await gm.run("fight next")
    await ana.click("Defend")
    assert "already" in (await ana.click("Defend")).text
    assert "Say who defends" in refusal(await gm.click("Defend"))
    assert len(cards(ana, "defends")) == 1
    assert "further defense" in (await ana.click("Confirm")).public


@brawl
async def test_defend_twice_answers_one_of_two_attacks_that_were_made_out_of_turn(gm, ana):
    for _ in range(2):
        await gm.run("attack", character="Thug 1", target="Kade")
    await skip_to(gm, "Thug 1")
    seen = tracker(ana)
    await ana.click("Defend", seen)
    asked = await tap_again(ana, "Defend", seen)
    assert ("already" in asked.text, len(cards(ana, "defends"))) == (True, 1)
    await ana.click("Confirm", asked)
    assert len(cards(ana, "defends")) == 2
    assert "attacks Kade" not in (await gm.run("waiting")).text


async def test_the_menu_twice_is_one_roll(gm, ana):
    await seat_kades(gm, ana)
    rat = offered(await gm.run("fight start", enemies="12 rats, TN 12, 9 HP"))[0]
    await ana.pick(rat)
    assert "Confirm" in (await ana.pick(rat)).buttons
    assert len(cards(ana, "attacks")) == 1


async def test_the_spell_form_twice_is_one_roll_and_one_cost(gm, ana):
    await seat(gm, ana, "mira")
    await gm.run("fight start", enemies=THUGS)
    spell = {"skill": "Cryomancy", "energy": "2", "damage": "6"}
    assert "Cryomancy" in (await other(ana, "Thug 1", **spell)).public
    assert (await other(ana, "Thug 1", **spell)).private
    assert (len(cards(ana, "attacks")), (await exported(ana))["energy"]) == (1, 10)
    assert "further attack" in (await ana.click("Confirm")).public


async def test_undoing_a_spells_energy_takes_the_hit_back(gm, ana, dice):
    await seat(gm, ana, "mira")
    await gm.run("fight start", enemies=THUGS)
    dice.next(7, 7)
    await ana.run("attack", target="thug 1", skill="cryomancy", energy=3, damage=6)
    (spell,) = cards(ana, "attacks")
    assert "12 → 9" in spell.text
    await ana.click("Undo", on=spell)
    assert ("taken back" in now(ana, spell).text, now(ana, spell).buttons) == (True, {})
    await ana.click_late("Apply", spell)
    assert "taken back" in refusal(await ana.run("xp burn", use="reroll"))
    assert (await enemy_hp(gm, "Thug 1"), (await exported(ana))["energy"]) == (20, 12)
    assert not (await other(ana, "Thug 1", skill="Cryomancy")).private


async def test_of_two_characters_the_one_on_turn_acts(gm, ana, dice):
    await seat_kades(gm, ana, ana, xp=1)
    await gm.run("fight start", enemies=THUGS)
    assert "Kade rolls" in (await ana.run("roll", skill="athletics")).public
    dice.next(*MISS)
    assert "Kade attacks" in (await ana.run("attack", target="thug 1")).public
    await ana.click("End turn")
    await ana.run("xp burn", use="plus_one")
    assert [(await exported(ana, name))["xp"] for name in ("Kade", "Lark")] == [0, 1]
    await gm.run("fight next")
    assert "Lark defends" in (await ana.click("Defend")).public


async def test_the_card_says_who_took_what(gm, ana, dice):
    await seat_kades(gm, ana)
    await gm.run("fight start", enemies="tank, TN 12, 9 HP, 50 armour, 3 damage; rat, TN 12, 9 HP")
    dice.next(*HIT * 4, *MISS)
    for name in ("tank", "rat", "rat", "rat"):
        await ana.run("attack", target=name)
    hits = cards(ana, "attacks")
    said = [
        "Armour stops it all, so the hit does no harm.",
        "Health unhurt → badly hurt",
        "Health badly hurt → down",
        "Is down already, so the hit changes nothing.",
    ]
    for hit, name, words in zip(hits, ("Tank", "Rat", "Rat", "Rat"), said, strict=True):
        await ana.click("Apply", on=hit)
        line = next(x for x in now(ana, hit).text.splitlines() if x.startswith(f"{name}:"))
        assert line == f"{name}: {words}"
    await ana.run("defend", attacker="tank")
    await ana.click("Take ")
    assert "Kade: HP 18 → 15" in cards(ana, "defends")[0].text


async def test_the_tracker_follows_the_last_enemy_and_a_new_one(gm, ana, ben):
    await seat_kades(gm, ana, ben)
    await gm.run("fight start", enemies="rat, TN 12, 9 HP")
    await ana.click("End turn")
    await gm.run("damage", amount=9, character="Rat")
    assert ("No enemy" in tracker(ben).text, tracker(ben).button("Attack")) == (True, None)
    await gm.run("fight add", enemies="bat, TN 12, 9 HP")
    assert list(tracker(ben).buttons)[:2] == ["Attack Bat (Sabre)", "Other…"]


@brawl
async def test_refusals_give_the_true_reason(gm, ana):
    for command in ("roll", "odds"):
        assert "enemies never roll" in refusal(await gm.run(command, skill="melee", character="Thug 1"))
    assert "Lark is a player character" in refusal(await ana.run("attack", target="Lark"))


@brawl
async def test_a_fights_end_drops_only_the_damage_owed_to_enemies(gm, ana, dice):
    dice.next(*HIT, *MISS)
    await ana.run("attack", target="thug 1")
    await ana.run("defend", attacker="thug 2")
    ended = await gm.click("Confirm", await gm.run("fight end"))
    assert "Thug 1: Damage that was not yet applied is dropped" in ended.public
    (blow,), (parry,) = cards(ana, "attacks"), cards(ana, "defends")
    assert ("Thug 1 left" in blow.text, blow.buttons) == (True, {})
    await ana.click("Take ", on=parry)
    assert (await exported(ana))["hp"] == 13
    await gm.run("undo")
    await ana.click("Apply", on=blow)
    assert await enemy_hp(gm, "Thug 1") == 12


@brawl
async def test_the_attacker_waives_their_own_hit_and_can_undo_that(gm, ana, ben, dice):
    dice.next(*HIT)
    await ana.click("Attack Thug 1")
    (blow,) = cards(ana, "attacks")
    await ana.click("End turn")
    assert "not yours" in refusal(await ben.click("Waive"))
    assert "Thug 1: Takes no damage" in (await ana.click("Waive")).public
    assert "did nothing" in (await ana.click_late("Apply", blow)).text
    blow = now(ana, blow)
    assert ("was waived" in blow.text, blow.buttons, await enemy_hp(gm, "Thug 1")) == (True, {}, 20)
    await ana.click("Undo")
    await ana.click("Apply", on=blow)
    assert await enemy_hp(gm, "Thug 1") == 12


@brawl
async def test_only_a_gm_waives_an_enemys_hit(gm, ana, dice):
    dice.next(*MISS)
    await ana.run("defend", attacker="thug 1")
    await ana.click("End turn")
    assert "Only a GM" in refusal(await ana.click("Waive"))
    await gm.click("Waive")
    assert not cards(ana, "defends")[0].buttons


@brawl
async def test_a_hit_is_applied_from_a_private_list_after_its_attacker_has_gone(gm, ana, dice):
    dice.next(*HIT)
    await ana.click("Attack Thug 1")
    await ana.run("character delete", character="Kade")
    await ana.click("Confirm")
    (listed,) = (await gm.run("waiting")).messages
    await gm.click("Apply", on=listed)
    assert now(gm, listed).text.startswith("1 thing is waiting\nIt is Lark’s turn.")
    (blow,) = cards(ana, "attacks")
    assert ("unhurt → hurt" in blow.text, await enemy_hp(gm, "Thug 1")) == (True, 12)


@brawl
async def test_a_hit_on_several_still_names_them_after_the_fight(gm, ana, dice):
    dice.next(*HIT)
    await ana.run("attack", target="thugs")
    await gm.click("Confirm", await gm.run("fight end"))
    (blow,) = cards(ana, "attacks")
    assert ("3 hits of 3" in blow.text, blow.buttons) == (True, {})
    await gm.run("undo")
    await ana.click("Apply", on=blow)
    assert [await enemy_hp(gm, f"Thug {n}") for n in (1, 2, 3)] == [12, 12, 12]


@brawl
async def test_an_enemys_attack_replaces_its_own_and_not_its_companions(gm):
    await skip_to(gm, "Thug 1")
    await gm.run("attack", character="Thug 1", target="Lark")
    await gm.run("attack", character="Thug 1", target="Kade")
    await gm.run("attack", character="Thug 2", target="Lark")
    defenses = [label for label in tracker(gm).buttons if label.startswith("Defend")]
    assert defenses == ["Defend Kade from Thug 1", "Defend Lark from Thug 2"]
