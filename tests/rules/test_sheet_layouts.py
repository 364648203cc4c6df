"""A line of a sheet is read only on evidence, and all else is named."""

import io
from dataclasses import replace
from random import Random

import openpyxl
import pytest

from rules import games
from rules.house_rules import House
from rules.typed_sheet import reading, sheet_update
from rules.words import vocabulary
from tests.rules import layouts
from tests.rules.samples import refused

KADE = "Name: Kade\nPaths: Core Fighter\nSkills: Melee 3\n"
IN_CELLS = "Name,Kade\nPaths,Core Fighter\nMelee,3\n"
OZEN = "Name: Ozen\nGod: Hexia\nSkills: Hacking 5\n"
SABRE, ROPE = {"name": "Sabre", "damage": 8}, {"name": "Rope"}


def read(typed):
    upload = reading.read(typed if isinstance(typed, bytes) else typed.encode(), House())
    assert upload.problems == []
    return upload


def character(upload):
    return games.read(upload.document | {"overruled": True}, House())[1]


@pytest.mark.parametrize(
    ("typed", "items", "unread"),
    [
        ("Gear\nRope\n\nHabits\nHums, whistles", [ROPE], ["“Habits”", "under Habits: “Hums, whistles”"]),
        ("Gear\nRope\nHABITS\nHums", [ROPE], ["HABITS", "Hums"]),
        ("Gear\n● Rope\nHabits\n● Hums", [ROPE], ["Habits", "Hums"]),
        ("Gear\n\n- Rope\n\n- Sabre (8 dmg)\nPage 1 of 2", [ROPE, SABRE], ["Page 1"]),
        ("Gear\nRope\nHe keeps all of it in a locker at the port.", [ROPE], ["He keeps"]),
        ("Gear: Rope\n\nWishlist\nRifle (damage 9)\nShoot 4", [ROPE], ["Wishlist", "Rifle", "Shoot 4"]),
        ("Gear\nSabre (damage\n8)\nRope", [SABRE, ROPE], []),
        ("Gear: Sabre, 8 damage,\nand a Rope.", [SABRE, ROPE], []),
        ("Weapon: Sabre\nReach: long\nDamage: 8", [SABRE], ["Reach"]),
        ("Weapon: Sabre, 8 damage, an heirloom", [SABRE], ["Sabre: an heirloom"]),
        ("Weapons: Sabre (8)", [{"name": "Sabre"}], ["Say what the number is"]),
        ("Gear\no\tSabre – damage 8\n•\tRope", [SABRE, ROPE], []),
        ("Item 1: Sabre dmg 8\nOther items: Rope", [SABRE, ROPE], []),
        ("Gear\nItem Qty Notes\nName Tag", [{"name": "Name Tag"}], ["Item Qty Notes"]),
        ("Item | Notes\nSabre | old, 8 dmg", [SABRE | {"note": "old"}], []),
        ("Gear: 50 ft rope, Rope (hemp)", [{"name": "50 ft rope"}, {"name": "Rope (hemp)"}], []),
        ("Gear: Medkit 3, 300 nails", [{"name": "Medkit 3"}], ["Say what the number is", "at most 100"]),
        ("Gear\nRope\nShip\nThe Magpie", [ROPE], ["Ship", "The Magpie"]),
        ("Gear: Rope, no weapons, ~~Shield~~", [ROPE], ["no weapons", "Shield"]),
        ("Gear\n- Rope\n- ~~Shield~~\n- Gun (lost at sea)", [ROPE], ["Shield", "Gun (lost"]),
        ("Gear\n☑ Rope\n☐ Scope\n☑ Sabre (8 dmg)", [ROPE, SABRE], ["☐ Scope"]),
        ("Gear\n- [ ] Scope\n- [x] Rope", [ROPE], ["Scope"]),
        ("Gear\n☑\tRope\n☐\tScope", [ROPE], ["Scope"]),
        ("Gear: Rope\nWeapons: ☑ Sabre, ☐ Rifle", [ROPE], ["☑ Sabre, ☐ Rifle"]),
        ('Item: Rope (note "☑ dry ☐ long")', [ROPE | {"note": "☑ dry ☐ long"}], []),
        ("Gear\n• ☑ Rope\n• ☐ Scope", [ROPE], ["Scope"]),
        ("Gear\n1. [x] Rope\n2. [ ] Scope", [ROPE], ["Scope"]),
        ("Gear\n☐ Rope\n☐ Sabre (8 dmg)", [ROPE, SABRE], []),
        ("Gear: Old rope. Gave the rest away", [{"name": "Old rope"}], ["Gave the rest away"]),
        ("Weapons: Sword 1d8+2", [{"name": "Sword 1d8+2"}], ["Say what the number is"]),
        ("Carrying: Sabre (8 dmg each)", [SABRE], []),
        *(
            (f"Gear: {each}", [{"name": "Darts", "quantity": 3}], [])
            for each in ("3 Darts", "three Darts", "Darts (3)", "Darts x3", "(3x) Darts", "Darts - 3")
        ),
        ("| Item | Weight | Dmg |\n|---|---|---|\n| Sabre | 2 | 8 |", [SABRE], ["under Weight: “Sabre: 2”"]),
    ],
)
def test_gear_in_text(typed, items, unread):
    upload = read(KADE + typed)
    assert (upload.document["items"], upload.document["skills"]) == (items, {"Melee": 3})
    assert all(words in said for words, said in zip(unread, upload.unread, strict=True))


@pytest.mark.parametrize(
    ("typed", "key", "value"),
    [
        (KADE + "Conditions: none\n\nLanguages\nTrade", "conditions", None),
        (KADE + "Conditions: none right now", "conditions", None),
        (KADE + "~~Shoot 2~~\nDodge 1", "skills", {"Melee": 3, "Dodge": 1}),
        (KADE + "Notes: ~~alive~~ dead", "notes", "~~alive~~ dead"),
        ("My sheet\n> Name: Kade\n> Skills: Melee 3", "skills", {"Melee": 3}),
        (KADE + "Conditions: stunned (2 rounds)", "effects", {"stunned": {"rounds": 2}}),
        (KADE + "Species: ______\nStar sign: Crab", "species", None),
        (KADE + "Species: Aldar Player: Ann", "species", "Aldar"),
        (KADE + "**Hit Points:** 9/12 | **XP:** 4 (9 in all)", "xp", 4),
        (
            KADE + "Shoot-2, Dodge ●○○\nLevel 2: Art, Charm",
            "skills",
            {"Melee": 3, "Shoot": 2, "Dodge": 1, "Art": 2, "Charm": 2},
        ),
        (KADE + "Talents: Melee Expert, Sword\nExpert", "talents", ["Melee Expert", "Sword Expert"]),
        (KADE.replace("Name: Kade", "# Kade"), "name", "Kade"),
        (KADE + "Art: **1**\nShoot and Dodge: 2", "skills", {"Melee": 3, "Art": 1, "Shoot": 2, "Dodge": 2}),
        (KADE + "Level 2 skills: Shoot", "skills", {"Melee": 3, "Shoot": 2}),
        (KADE + "Path: Mage (core and advanced)", "paths", {"fighter": 1, "mage": 2}),
        (KADE + "Gear: Rope, $120 in the bank", "money", 120),
        (KADE + "\nOwing\n500 credits", "money", None),
        ("---\ntags: pc\n---\n# Kade\nAn Aldar Core Mage\nMelee 3", "name", "Kade"),
        ("# Kade\nAn Aldar Core Mage\nMelee 3", "paths", {"mage": 1}),
        ("NAME Ozen SPECIES Raag\nGod Hexia", "species", "Raag"),
        (OZEN + "AGI LINK MIND\n1 3 2", "attributes", {"Agility": 1, "Link": 3, "Mind": 2}),
        ("God,Hexia\nSkills,,Upgrades,Type,XP\nEVA 1,,Gills,bio,3", "xp", None),
        (IN_CELLS + "Other,,\nName,Qty\nRope,2", "items", [ROPE | {"quantity": 2}]),
        (IN_CELLS + "#,Gear,#\n1,Rope,2", "items", [ROPE | {"quantity": 2}]),
        (KADE + "\nCompanion: Rex\nHP: 5", "hp", None),
        (KADE + "Pet: Rex\nHP: 5", "hp", 5),
        (OZEN + "Gear\nFirst aid\nRope", "items", [{"name": "First aid"}, ROPE]),
        ("FAITH 2\n\n" + OZEN, "attributes", None),
        (OZEN + "Weapon: Pistol\nDamage: 2 physical", "damage", None),
        (OZEN + "Gear\nPistol\nDamage: 2 physical", "damage", None),
        (OZEN + "Gear: Rope\nDamage: 2 physical", "damage", {"physical": 2}),
        (OZEN + "Bio upgrades: Gills", "upgrades", [{"name": "Gills", "kind": "bio"}]),
        (IN_CELLS + "Species,,Star sign,Crab", "species", None),
        (IN_CELLS + "Item,Worn\nRope,TRUE\n,FALSE", "items", [ROPE | {"worn": True}]),
        (
            IN_CELLS + "Weapon,Damage\nSabre,8\nArmour,Rating\nVest,2",
            "items",
            [SABRE, {"name": "Vest", "armour": 2}],
        ),
        (IN_CELLS + "Gear,,Owing\nRope,,Harbour guild", "items", [ROPE]),
        ("Timestamp,Name,Paths,Melee\n1/2/2026 10:00,Kade,Core Fighter,3", "skills", {"Melee": 3}),
    ],
)
def test_a_value_goes_to_its_own_label(typed, key, value):
    assert read(typed).document.get(key) == value


@pytest.mark.parametrize(
    ("typed", "warned"),
    [
        (KADE + "Pet: Rex\nHP: 5", True),
        (KADE + "\nMy wolf Ash\nBrawl 2", True),
        (KADE + "Pet: Rex\n\nNothing else to say here", False),
        ("Campaign two\n" + KADE, False),
    ],
)
def test_a_heading_that_may_be_someone_elses_says_that_what_is_under_it_was_read(typed, warned):
    assert ("as the character's own" in " ".join(read(typed).unread)) == warned


def test_a_full_pack_is_read_and_a_far_longer_list_is_refused():
    def listing(count):
        return KADE + "Gear\n" + "\n".join(f"- Tool{'s' * (n % 20)}{'t' * (n // 20)}" for n in range(count))

    assert len(character(read(listing(100))).items) == 100
    with refused("far more items than the 100"):
        read(listing(400))


def test_a_table_of_several_characters_is_not_made_into_one():
    typed = b"Name,Paths,Melee,Gear\nKade,Core Fighter,3,Rope\nBram,Core Mage,1,Staff"
    assert "Line 3: Name is given twice" in reading.read(typed, House()).problems[0]


def test_a_tab_is_a_heading_and_one_that_is_hidden_or_for_reference_is_only_named():
    book, out = openpyxl.Workbook(), io.BytesIO()
    for line in IN_CELLS.splitlines():
        book.active.append(line.split(","))
    for title in ("Gear", "Price list", "Old"):
        book.create_sheet(title).append(["Rope"] if title == "Gear" else ["Item", "Rifle"])
    book["Old"].sheet_state = "hidden"
    book.save(out)
    upload = read(out.getvalue())
    assert upload.document["items"] == [ROPE]
    assert all(words in said for words, said in zip(["Price list", "hidden"], upload.unread, strict=True))


@pytest.mark.parametrize("typed", ["1250", "$1,250.00", "1.250,00 €", "1 250", "£1'250", "1,250 créditos"])
def test_money_as_it_is_written_anywhere(typed):
    assert vocabulary.number("Money", typed) == 1_250


@pytest.mark.parametrize("typed", ["12,50 €", "1e3", "1 2"])
def test_money_that_is_not_one_whole_number_is_refused(typed):
    with refused("whole number"):
        vocabulary.number("Money", typed)


@pytest.mark.parametrize(
    "gear",
    ["Dagger, Dagger", "Drone (energy 3) x2", "Rifle (damage 5), Rifle", "Axe, Axe, Axe (damage 3)"],
)
def test_the_same_sheet_again_changes_nothing(gear):
    upload = read(f"{KADE}Gear: {gear}")
    kade = character(upload)
    assert sheet_update.updated(games.GAMES["rbf"], kade, upload.document, House()) == kade


@pytest.mark.parametrize(("typed", "quantity"), [("Medkit", 1), ("2 medkits", 2), ("Medkit, Medkit x4", 5)])
def test_an_update_sets_the_quantity_that_it_lists(typed, quantity):
    kade = character(read(KADE + "Item: Medkit (x3, price 5)"))
    now = sheet_update.updated(games.GAMES["rbf"], kade, read(f"{KADE}Gear: {typed}").document, House())
    assert now.items == (replace(kade.items[0], quantity=quantity),)


def facts(sheet):
    found = {
        (key, getattr(sheet, key, "")) for key in ("name", "species", "money", "goal", "god", "affinity")
    }
    found |= {
        *sheet.skills.items(),
        *getattr(sheet, "attributes", {}).items(),
        *getattr(sheet, "paths", {}).items(),
    }
    entries = (*getattr(sheet, "talents", ()), *getattr(sheet, "upgrades", ()))
    found |= {(item.name, item.details) for item in sheet.items}
    return found | {(name, "") for name in (*sheet.conditions, *(each.name for each in entries))}


@pytest.mark.parametrize("game", ["rbf", "faith"])
def test_in_any_layout_a_character_is_itself_or_what_is_lost_is_named(game):
    meant, whole = facts(character(read(layouts.plain(game)))), 0
    for seed in range(60):
        upload = read(typed := layouts.Writer(Random(seed)).sheet(game))
        found, unread = facts(character(upload)), " ".join(upload.unread).lower()
        assert found <= meant, typed
        assert all(name.lower() in unread for name, _value in meant - found), typed
        whole += found == meant
    assert whole >= 57


def test_notes_keep_their_unticked_lines():
    notes = "- [x] find the map\n- [ ] warn the duke"
    upload = read(f"{KADE}Notes\n{notes}\n- [ ] Shoot 4")
    assert (upload.document["notes"], upload.document["skills"]) == (notes, {"Melee": 3})


@pytest.mark.parametrize("gap", ["\n", "\t"])
def test_an_unticked_choice_is_not_a_labels_value(gap):
    upload = read(KADE + gap.join(["Species", "☐ Human", "☑ Aldar"]))
    assert "species" not in upload.document
    assert "☐ Human" in upload.unread[0]


@pytest.mark.parametrize(
    ("typed", "known", "game"),
    [
        (
            "Paths: Core Mage\nWeapon: Sabre\nDamage: 8\nWeapon: Axe\nDamage: 9\nGender: f\nMelee 2",
            None,
            "rbf",
        ),
        ("Level 2 skills: Shoot", None, "rbf"),
        ("Skills: Survival 2, Hacking 3, EVA 1", None, "faith"),
        ("Skills: **Ballistic** 5, **CQC** 3", None, "faith"),
        ("Skills: Melee 3 (sword), Shoot 2 (bow)", None, "rbf"),
        ("Class: Soldier\nHP: 4\nSkills: Ballistic 5, CQC 3", None, "faith"),
        ("Gear\nFirst aid\nRope", None, ""),
        ("Gear\nRope\nMedicine", "faith", "faith"),
        ("God: Hexia\nLink 3\nMind 2\nSkills: EVA 2", "rbf", "faith"),
        ("Skills: Melee 3, Shoot 2, Dodge 1\nGame: FAITH", "rbf", "faith"),
    ],
)
def test_a_sheet_is_of_the_game_whose_words_it_uses(typed, known, game):
    upload = reading.read(f"Name: Kade\n{typed}".encode(), House(), known=known and {"game": known})
    is_asked = any("which game" in each for each in upload.problems)
    assert ("" if is_asked else upload.document["game"]) == game


@pytest.mark.parametrize("typed", ["Skills\nTech: Hacking 3", "Skills: Tech - Hacking 3"])
def test_a_word_that_sorts_skills_is_not_short_for_another(typed):
    assert read(f"Name: Ozen\nGod: Hexia\n{typed}").document["skills"] == {"Hacking": 3}
