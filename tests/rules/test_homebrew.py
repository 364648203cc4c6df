from rules import games, homebrew
from rules.rbf import checks
from rules.rbf.checks import Ask
from rules.rbf.game import RBF
from rules.sheets.purchase import Wish
from tests.rules.samples import HOUSE, brew, exported_and_imported, refused, sheet

KADE = sheet("kade", xp=20)


def bought(who, house, *wish):
    return RBF.quote(who, Wish(*wish), house).take()


def check(who, house, skill):
    return checks.options(who, Ask(skill), house)[0]


def test_a_talents_effects_reach_the_sheet_and_the_roll_and_outlive_its_entry():
    effects = {"skill": "shooting", "bonus": 1, "advantage": 1, "health": 2, "energy": 3}
    house, _ = brew(HOUSE, homebrew.talent, "Deadeye", effects)
    who = bought(KADE, house, "deadeye")
    house, _ = homebrew.remove(house, "DEADEYE")
    shot = check(who, house, "Shoot")
    assert (house, who.max_hp, who.max_energy, shot.modifier, shot.edge) == (HOUSE, 20, 3, 3, 1)
    assert exported_and_imported(RBF, who) == who


def test_a_hidden_skill_stays_with_those_who_have_it():
    house, _ = homebrew.remove(homebrew.remove(HOUSE, "Stealth")[0], "art")
    assert check(KADE, house, "Stealth").modifier == 1
    with refused("no skill called"):
        check(KADE, house, "Art")
    assert bought(KADE, house, "art", "Professional skill").level("Art") == 1
    assert brew(house, homebrew.skill, "ART", {"category": "Professional"})[0].hidden == ("Stealth",)


def test_a_write_in_keeps_its_level_when_the_gm_adds_it_in_another_spelling():
    who = bought(KADE, HOUSE, "Whips", "Social skill")
    house, name = brew(HOUSE, homebrew.skill, "whips", {"category": "Combat"})
    house, _ = brew(house, homebrew.talent, "Crack", {"skill": "whips", "level": 1, "bonus": 2})
    who = bought(RBF.adopt(who, name, house), house, "Crack")
    assert (check(who, house, "WHIPS").modifier, who.max_hp) == (3, 19)
    assert bought(who, house, "whips").level("Whips") == 2


def test_a_campaigns_own_skill_wins_over_an_alias():
    house, _ = brew(HOUSE, homebrew.skill, "hacking", {"category": "Professional"})
    assert bought(KADE, house, "Hacking").skills == {**KADE.skills, "hacking": 1}


def test_a_write_in_needs_approval_unless_the_campaign_lists_it():
    who = bought(KADE, HOUSE, "Cooking", "Professional skill")
    assert "written in" in games.objections(RBF, who, HOUSE)[-1]
    assert (
        RBF.needs_approval(who, brew(HOUSE, homebrew.skill, "Cooking", {"category": "Professional"})[0]) == []
    )


def test_an_effect_on_dice_needs_a_skill():
    with refused("needs the skill"):
        brew(HOUSE, homebrew.talent, "Lucky", {"bonus": 1})
