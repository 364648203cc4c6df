"""Spells, gear, allies and villains in RBF. Kade has 18 HP, and 4d4+3 with a sabre of 8 damage."""

import re
from contextlib import contextmanager

import pytest

from tests.play.coverage import refused
from tests.play.fight import SABRE, THUGS, enemy_hp, other, rows, seat_kades, skip_to, tracker, turn
from tests.play.table import entry, exported, refusal, seat, total

VOSS = "Voss, TN 14, 40 HP, 5 damage"
PISTOL = {"name": "Pistol", "damage": 4, "skill": "Shoot"}


@contextmanager
def counted(server):
    """Collect each command, tap, pick and form."""
    steps = []
    server.watchers.append(steps.append)
    yield steps
    server.watchers.remove(steps.append)


def hp(member, name):
    return int(re.search(r"(\d+)/\d+", rows(member)[name])[1])


async def pick(member, reply, menu, *names):
    (title, found) = next(each for m in reply.messages for each in m.menus.items() if menu in each[0])
    values = [each["value"] for each in found["options"] if each["label"] in names]
    assert len(values) == len(names)
    return await member.pick(*values, menu=title, on=reply)


@pytest.fixture
async def duel(gm, ana, ben):
    await seat_kades(gm, ana, ben, items=[SABRE, PISTOL])
    await gm.run("fight start", enemies=VOSS)


async def test_a_trick_that_works_once_a_fight_leaves_its_weapon_free(gm, ana):
    await ana.run("character pregen", template="pilot")
    await gm.run("fight start", enemies=VOSS)
    assert "Snap shot" not in (await ana.run("attack", target="Voss", skill="Shoot")).messages[-1].text
    assert "1/1 → 0/1" in (await ana.run("use", action="Snap shot")).public
    assert "Scuffed blaster" in (await ana.run("attack", target="Voss")).public


async def test_a_medkit_on_a_friend_is_one_command(duel, gm, ana, ben, dice):
    await ana.run("item add", name="Medkit", heal="1d6+medicine", single_use=True)
    await ben.run("damage", amount=10)
    dice.next(4)
    used = await ana.run("use", action="medkit", target="Lark")
    assert hp(ana, "Lark") == 13
    assert "Medkit" not in str(await exported(ana))
    assert refused(await ana.run("use", action="medkit", target="Lark"))
    await ben.run("damage", amount=2)
    await ben.run("undo", entry=entry(used))
    assert hp(ana, "Lark") == 6
    assert "Medkit" in str(await exported(ana))


async def test_haste_is_three_taps_and_lasts_two_turns(duel, server, gm, ana, ben):
    await gm.run("homebrew condition", name="hasted", bonus=2)
    await ana.run("macro save", name="Haste", target="allies", condition="hasted", rounds=2)
    with counted(server) as steps:
        await pick(ana, await ana.click("Haste", tracker(ana)), "", "Lark")
        await ana.click("End turn")
    assert (len(steps), turn(ana)) == (3, (1, "Lark"))
    assert "hasted" in (await ben.run("roll", skill="Melee")).public
    await ben.click("End turn")
    await skip_to(gm, "Lark")
    assert "hasted" in rows(ana)["Lark"]
    await skip_to(gm, "Kade")
    assert "hasted" not in rows(ana)["Lark"]
    cast = await ana.run("use", action="Haste", target="Lark")
    await skip_to(gm, "Voss")
    await ben.run("undo", entry=entry(cast))
    assert "hasted" not in rows(ana)["Lark"]


async def test_a_condition_taken_on_ones_own_turn_outlasts_that_turn(duel, gm, ana):
    await ana.run("condition add", condition="guarding", rounds=1)
    await skip_to(gm, "Kade")
    assert "guarding" in rows(ana)["Kade"]
    await ana.click("End turn")
    assert "guarding" not in rows(ana)["Kade"]


async def test_the_villains_pistol_is_two_private_taps(duel, server, gm, ana, dice):
    saved = await gm.run("macro save", character="Voss", name="Sabre", damage=6)
    assert saved.private
    await gm.run("macro save", character="Voss", name="Pistol", damage=3, uses=1, per="reload")
    await skip_to(gm, "Voss")
    assert "Pistol" not in "".join(each.text + str(each.buttons) for each in ana.seen)
    assert refused(await ana.run("macro list", character="Voss"))
    with counted(server) as steps:
        shot = await pick(gm, await gm.click("GM tools"), "Pistol", "Kade")
    assert len(steps) == 2
    assert all(each.private or "GM tools" in each.buttons for step in steps for each in step.reply.messages)
    dice.next(1, 1)
    await ana.click("Defend Kade from Pistol")
    hit = await ana.click("Take 3 damage")
    await ana.run("damage", amount=1)
    assert "Pistol 0/1" in (await gm.click("GM tools")).text
    await ana.run("undo", entry=entry(hit))
    assert hp(ana, "Kade") == 17
    await gm.run("undo", entry=int(re.search(r"entry (\d+)", shot.text)[1]))
    assert "Pistol 1/1" in (await gm.click("GM tools")).text


async def test_an_area_spell_with_a_save(server, gm, ana, ben, cy, dice):
    await seat_kades(gm, ana, ben, cy)
    await gm.run("npc save", name="Voss", stats="TN 14, 40 HP")
    spell = {"damage": "1d6+1", "condition": "stunned", "rounds": 2, "defense": "Resilience", "tn": 9}
    assert (await gm.run("macro save", character="Voss", name="Scream", **spell)).private
    await gm.run("fight start", enemies="Voss")
    await skip_to(gm, "Voss")
    dice.next(3)
    with counted(server) as steps:
        await pick(gm, await gm.click("GM tools"), "Scream", "Kade", "Lark", "Moss")
        dice.next(4, 4, 4, 3)
        assert "Resilience" in (await cy.click("Defend Moss")).public
        for player, name in ((ana, "Kade"), (ben, "Lark")):
            dice.next(1, 2, 1, 2)
            await player.click(f"Defend {name}")
            hit = await player.click("Take 4 damage")
    assert [step.member for step in steps] == [gm, gm, cy, ana, ana, ben, ben]
    assert [hp(ana, name) for name in ("Kade", "Lark", "Moss")] == [14, 14, 18]
    assert "stunned" in rows(ana)["Lark"]
    await ben.run("damage", amount=1)
    await ben.run("undo", entry=entry(hit))
    assert (hp(ana, "Lark"), "stunned" in rows(ana)["Lark"]) == (17, False)


async def test_another_weapon_with_an_advantage_needs_no_typing(duel, server, gm, ana, dice):
    dice.next(4, 4, 4, 3, 1)
    with counted(server) as steps:
        rolled = await other(ana, "Voss", skill="Pistol", edge=["1"])
    assert (len(steps), total(rolled)) == (2, 17)
    hit = await ana.click("Apply 4 damage")
    await gm.run("damage", character="Voss", amount=1)
    await skip_to(gm, "Kade")
    assert "Attack Voss (Pistol)" in tracker(ana).buttons
    await gm.run("undo", entry=entry(hit))
    assert await enemy_hp(gm, "Voss") == 39


async def test_the_tracker_does_what_each_action_says(gm, ana, dice):
    await ana.run("character pregen", template="blade")
    await ana.run("item add", name="Grenade", damage="2d6", skill="Athletics", single_use=True)
    await gm.run("fight start", enemies=VOSS)
    assert not any("Attack" in each and "Grenade" in each for each in tracker(ana).buttons)
    await ana.run("use", action="Blink")
    assert "Voss" not in (await ana.run("waiting")).text
    await ana.run("damage", amount=5)
    await ana.run("macro save", name="Mend", skill="Medicine", heal=4, tn=5)
    dice.next(6, 5)
    await ana.run("use", action="Mend")
    assert "11 → 15" in (await ana.click("Apply")).public
    assert await enemy_hp(gm, "Voss") == 40


async def test_an_enemys_conditions_are_mirrored_and_cover_helps_only_a_defense(duel, gm, ana, dice):
    await gm.run("condition add", character="Voss", condition="blinded", bonus=-5)
    await ana.run("condition add", condition="cover", advantage=1)
    dice.next(1, 2, 1, 2)
    attack = await ana.click("Attack Voss")
    assert (total(attack), "blinded" in attack.public, "cover" in attack.public) == (14, True, False)
    assert "cover" in (await ana.run("defend", attacker="Voss")).public
    assert "ends cover" in (await gm.run("fight end")).text or await gm.click("Confirm")
    assert "cover" not in (await ana.run("sheet")).text


async def test_a_macro_is_the_same_by_every_way_in(duel, gm, ana, dice):
    await ana.run("macro save", name="Smash", weapon="Sabre", skill="Melee")
    dice.next(4, 4, 4, 3)
    assert "Apply 8 damage" in (await ana.run("roll", skill="Smash")).buttons
    dice.next(4, 4, 4, 3)
    assert "Apply 10 damage" in (await ana.run("attack", target="Voss", skill="Smash", damage=2)).buttons
    dice.next(8, 7)
    sneaking = await ana.run("roll", skill="stealth vs Voss")
    assert "uccess" in sneaking.public
    assert "14" not in sneaking.public
    assert not any(each.startswith(("Apply", "Reroll", "+1")) for each in sneaking.buttons)


async def test_only_the_gm_says_what_an_enemy_deals(gm, ana, dice):
    await seat(gm, ana, "mira", skills={"Meditation": 4, "Dodge": 1}, talents=[])
    await gm.run("fight start", enemies="Ogre, TN 14, 20 HP")
    dice.next(1, 2)
    assert "Dodge" in (card := await ana.run("defend", attacker="Ogre")).public
    assert refused(await ana.click(next(each for each in card.buttons if "(GM)" in each), card))
    changed = await gm.run("gm set", character="Ogre", field="damage", value="6")
    assert "→ 6" not in changed.public
    dice.next(1, 2)
    card = await ana.run("defend", attacker="Ogre", skill="Meditation")
    await gm.run("gm set", character="Ogre", field="damage", value="2")
    assert "6 damage" in (await ana.click("Take 6 damage", card)).public
    assert "Meditation" in (await ana.run("defend", attacker="Ogre")).public


async def test_a_burn_says_whom_a_spell_now_hits(gm, ana, dice):
    await seat(gm, ana, "kade")
    await gm.run("award xp", amount=2)
    await ana.run("macro save", name="Sweep", skill="Stealth", damage=2)
    await gm.run("fight start", enemies="Ape, TN 5, 9 HP; Bat, TN 9, 9 HP; Cat, TN 20, 9 HP")
    dice.next(3, 4)
    await ana.run("use", action="Sweep", target="Ape, Bat, Cat")
    burnt = await ana.click("+1")
    assert "Bat" in burnt.text
    assert "failure" not in burnt.text.lower()


async def test_uses_run_out_and_come_back(duel, gm, ana):
    await ana.run("macro save", name="Burst", weapon="Pistol", uses=1, per="reload")
    await ana.run("use", action="Burst")
    assert "Reload" in refusal(await ana.run("use", action="Burst"))
    await ana.run("use", action="Reload")
    assert "Burst 1/1" in (await ana.run("macro list")).text


async def test_an_ally_attacks_and_defends(gm, ana, dice):
    await seat_kades(gm, ana)
    await gm.run("fight start", enemies=THUGS)
    await gm.run("npc save", name="Rook", stats="TN 12, 10 HP, 4 damage", ally=True)
    await gm.run("fight add", enemies="Rook")
    await skip_to(gm, "Rook")
    assert refused(await ana.click("Attack Thug 1"))
    dice.next(5, 4)
    await gm.click("Attack Thug 1")
    await gm.click("Apply")
    assert await enemy_hp(gm, "Thug 1") == 16
    dice.next(5, 3)
    await gm.run("defend", attacker="Thug 1", character="Rook")
    await gm.click("Take 5 damage")
    assert await enemy_hp(gm, "Rook") == 5


async def test_an_action_out_of_turn_can_be_called_off(duel, gm, ana):
    await gm.run("macro save", character="Voss", name="Riposte", damage=2)
    asked = await gm.run("use", action="Riposte", character="Voss", target="Kade")
    assert "Defend Kade from Riposte" in asked.buttons
    assert refused(await ana.click("Call off", asked))
    await gm.click("Call off", asked)
    assert "Riposte" not in (await ana.run("waiting")).text


async def test_the_list_uses_edits_and_removes(gm, ana, ben):
    await seat_kades(gm, ana, ben)
    await ana.run("damage", amount=9)
    await ana.run("macro save", name="Breathe", heal=2, target="self")
    await ana.run("macro save", name="breathe", uses=2, per="scene")
    listed = await ana.run("macro list")
    assert "Breathe 2/2" in listed.text
    assert "9 → 11" in (await ana.click("Use", listed)).public
    await ana.click("Edit", listed)
    await ana.fill(options="heal: 3\ntarget: self")
    assert "11 → 14" in (await ana.run("use", action="Breathe")).public
    assert "Edit" not in (await ben.run("macro list", character="Kade")).buttons
    await ana.click("Remove", await ana.run("macro list"))
    assert refused(await ana.run("use", action="Breathe"))


@pytest.mark.parametrize("kind", ["json", "text", "csv"])
async def test_a_sheet_file_keeps_actions(gm, ana, ben, kind):
    await seat(gm, ana, "kade", items=[{"name": "Medkit", "heal": "1d6+2", "single_use": True, "range": 1}])
    await ana.run("macro save", name="Cry 2", target="allies", condition="bold", rounds=2, uses=2, per="rest")
    await ana.run("macro save", name="Mend", skill="Medicine", heal="1d6+medicine", tn=9, range=3)
    await ana.run("use", action="Cry 2")
    await ana.run("condition add", condition="marked", bonus=1, on="attackers", until="used")
    before = await exported(ana)
    (file,) = (await ana.run("character export", format=kind)).files.items()
    await gm.run("gm set", character="Kade", field="name", value="Old")
    if (preview := await gm.run("character import", file=file, owner=ben)).private:
        await gm.click(next(iter(preview.buttons)), preview)
    assert await exported(ben) == before
