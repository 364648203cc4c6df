"""What upgrades do to a FAITH character's numbers."""

from dataclasses import replace

from rules.faith import advancement, creation, health, sides
from rules.faith.catalogue import Upgrade
from rules.faith.sheet import Sheet
from rules.house_rules import House
from rules.sheets.sheet import Hit

PLATE = Upgrade("Plate", "tech", 3, skill="CQC", bonus=2, advantage=1, armour=1, physical=2)
SHEET = Sheet(name="Ozen", skills={"CQC": 3}, upgrades=(PLATE,))


def test_effects_reach_the_sheet_a_confrontation_and_damage():
    assert (SHEET.skill("CQC"), SHEET.skill("EVA"), SHEET.maximums) == (5, 0, (4, 2))
    side = sides.acting(1, SHEET, sides.Approach("CQC", "Agility"))
    assert (side.value, side.edge, side.modifiers[0].name) == (5, 1, "Plate")
    hurt, remark = health.damage(SHEET, Hit(3))
    assert hurt.physical == 2
    assert "Plate" in remark
    assert "changes no number" in Upgrade("Tattoo", "bio").facts


def test_effects_that_the_list_lacks_need_a_gm_until_the_sheet_follows_it():
    house = House(upgrades={"Plate": replace(PLATE, bonus=1)})
    assert creation.needs_approval(SHEET, house)
    followed = advancement.adopt(SHEET, "Plate", house)
    assert followed.skill("CQC") == 4
    assert not creation.needs_approval(followed, house)
