"""A GM prepares NPCs and encounters, and brings them into play."""

import pytest

from bot.services.npcs.record_types import SavedNpc
from rules.fights.npcs import Group
from tests.play.cards import seat_ozens
from tests.play.fight import seat_kades, tracker, trackers
from tests.play.table import entry, every_page, refusal, seat

VOSS = "TN 14, 60 HP, 9 damage"


@pytest.fixture
async def prepared(gm, ana):
    await seat_kades(gm, ana)
    await gm.run("npc save", name="Voss", stats=VOSS, note="owes Kade money")
    await gm.run("npc save", name="Thug", stats="3 thugs, TN 12, 20 HP")


async def sheet(gm, name):
    return (await gm.run("sheet", character=name)).text


async def in_play(ana):
    return set(await ana.suggest("sheet", "character")) - {"Kade", "Ozen"}


async def test_a_villain_keeps_his_wounds_and_copies_do_not(prepared, server, gm, ana):
    await gm.run("fight start", enemies="voss, 2 thugs and 2 dogs, TN 10, 8 HP")
    assert await in_play(ana) == {"Voss", "Thug 1", "Thug 2", "Dog 1", "Dog 2"}
    await gm.run("damage", amount=25, character="Voss")
    await gm.run("damage", amount=5, character="Thug 1")
    assert "in the fight already" in refusal(await gm.run("fight add", enemies="Voss"))
    assert "could be" in refusal(await gm.run("damage", amount=5, character="Thug"))
    await gm.run("fight end")
    assert await in_play(ana) == set()
    await server.restart()
    assert "Voss · away" in (await gm.run("npc list")).text
    numbers = (await gm.run("fight start", enemies="1 Thug; Voss")).text
    assert "HP 35, Max HP 60" in numbers
    assert "HP 20, Max HP 20" in numbers
    assert await in_play(ana) == {"Voss", "Thug 1"}


async def test_he_appears_outside_a_fight_until_that_is_undone_or_he_is_sent_away(prepared, gm, ana):
    assert "HP 60, Max HP 60" in await sheet(gm, "Voss")
    assert "Did you mean Voss?" in refusal(await gm.run("damage", amount=5, character="Vos"))
    assert await in_play(ana) == set()
    assert "unhurt → hurt" in (await gm.run("damage", amount=5, character="Voss")).public
    assert await in_play(ana) == {"Voss"}
    await gm.run("undo")
    assert await in_play(ana) == set()
    await gm.run("damage", amount=7, character="Voss")
    assert "Voss" in await ana.suggest("attack", "target")
    assert "Voss" not in (await ana.run("party")).text
    (listed,) = (await gm.run("npc list")).messages
    assert "leaves" in (await gm.click("Send away")).public
    assert "no longer here" in refusal(await gm.click_late("Send away", listed))
    assert await in_play(ana) == set()
    assert "HP 53, Max HP 60" in await sheet(gm, "Voss")


async def test_a_roll_brings_him_on(prepared, gm, ana):
    assert "Voss" in (await gm.run("attack", target="Voss", character="Kade")).public
    assert await in_play(ana) == {"Voss"}
    await ana.run("attack", target="Voss", bonus=50, damage=10)
    await ana.click("Apply")
    assert "HP 50, Max HP 60" in await sheet(gm, "Voss")
    assert "Voss" in (await ana.run("defend", attacker="Voss")).public


async def test_undoing_his_first_fight(prepared, gm, ana):
    await gm.run("fight start", enemies="Voss")
    await gm.run("undo")
    assert await in_play(ana) == set()
    assert "HP 60, Max HP 60" in (await gm.run("fight start", enemies="Voss")).text


async def test_new_numbers_start_him_afresh_and_a_new_note_does_not(prepared, gm):
    await gm.run("fight start", enemies="Voss")
    await gm.run("damage", amount=25, character="Voss")
    await gm.run("fight end")
    assert "already saved" in refusal(await gm.run("npc save", name="Voss", stats=VOSS))
    await gm.run("npc save", name="Voss", stats="60 hp, 9 dmg, tn 14", note="angry")
    assert "HP 35, Max HP 60" in await sheet(gm, "Voss")
    changed = (await gm.run("npc save", name="Voss", stats="TN 16, 90 HP")).text
    assert f"{VOSS} → TN 16, 90 HP" in changed
    assert "angry" in changed
    assert "HP 90, Max HP 90" in await sheet(gm, "Voss")
    assert (await gm.run("undo")).private
    assert "HP 35, Max HP 60" in await sheet(gm, "Voss")


async def test_one_who_is_down_comes_back_only_afresh(prepared, gm):
    await gm.run("fight start", enemies="Voss")
    await gm.run("damage", amount=99, character="Voss")
    await gm.run("fight end")
    assert "Voss cannot fight" in refusal(await gm.run("fight start", enemies="Voss"))
    listed = await gm.run("npc list")
    await gm.click("Start afresh", listed)
    assert "already" in refusal(await gm.click("Start afresh", listed))
    assert "HP 60, Max HP 60" in (await gm.run("fight start", enemies="Voss")).text


async def test_removing_him_and_taking_that_back(prepared, gm, ana):
    await gm.run("damage", amount=5, character="Voss")
    removed = await gm.run("npc remove", name="voss")
    assert "leaves" in removed.public
    assert "no character called" in refusal(await gm.run("sheet", character="Voss"))
    await gm.click("Undo", removed.messages[0])
    assert "already undone" in refusal(await gm.click_late("Undo", removed.messages[0]))
    assert "HP 55, Max HP 60" in await sheet(gm, "Voss")
    removed = await gm.run("npc remove", name="Voss")
    await gm.run("npc save", name="Voss", stats="TN 10, 5 HP")
    assert "used again" in refusal(await gm.click("Undo", removed))


async def test_an_edit_is_undone_late_unless_the_same_thing_changed_again(prepared, gm):
    noted = await gm.run("npc save", name="Voss", stats=VOSS, note="angry")
    stronger = await gm.run("npc save", name="Voss", stats="TN 16, 90 HP")
    await gm.run("npc save", name="Voss", stats="TN 16, 95 HP")
    await gm.run("damage", amount=5, character="Voss")
    assert "changed again" in refusal(await gm.click("Undo", stronger))
    assert (await gm.click("Undo", noted)).private
    assert "owes Kade money" in (await gm.run("npc list")).text
    assert "HP 90, Max HP 95" in await sheet(gm, "Voss")


async def test_a_characters_name_wins(prepared, gm, ben):
    assert "already a character" in refusal(await gm.run("npc save", name="kade", stats=VOSS))
    await seat(gm, ben, "kade", name="Voss")
    assert "1 Voss" in refusal(await gm.run("fight start", enemies="Voss"))
    assert "Voss 1" in (await gm.run("fight start", enemies="1 Voss")).public


async def test_an_ally_is_no_target_gets_no_award_and_stays(prepared, gm, ana):
    await gm.run("npc save", name="Mira", stats="TN 12, 30 HP", ally=True)
    await gm.run("fight start", enemies="Mira, Voss")
    assert set(await ana.suggest("attack", "target")) == {"Voss"}
    awarded = await gm.run("award xp", amount=1)
    assert ["Mira" in each.text for each in awarded.messages if "Award" in each.text] == [False]
    await gm.run("fight end")
    assert await in_play(ana) == {"Mira"}
    await gm.run("fight start", enemies="Mira")
    assert "Mira" in tracker(ana).text


async def test_a_faith_npc_away_does_not_bleed_and_can_be_confronted(gm, ana):
    await seat_ozens(gm, ana)
    await gm.run("npc save", name="Iz", stats="physical 4, mental 2, 4 health")
    await gm.run("npc save", name="Voss", stats=VOSS)
    assert "saved for RBF" in refusal(await gm.run("fight start", enemies="Voss"))
    await gm.run("fight start", enemies="Iz")
    await gm.run("damage", amount=5, character="Iz")
    await gm.run("fight end")
    before = await sheet(gm, "Iz")
    assert "Iz" not in (await gm.run("scene next")).text
    assert await sheet(gm, "Iz") == before
    await gm.run("npc save", name="Ko", stats="physical 4, mental 2, 4 health")
    declared = await gm.run("confront", skill="Hacking", attribute="Link", against="Ko", character="Ozen")
    assert "Ko" in declared.public
    assert await in_play(ana) == {"Ko"}


async def test_an_encounter_starts_once_from_its_button_or_by_name(prepared, gm, ana):
    await gm.run("encounter save", name="Dock ambush", enemies="Voss; 2 Thug", note="at night")
    assert list(await gm.suggest("encounter remove", "name")) == ["Dock ambush"]
    (listed,) = (await gm.run("encounter list")).messages
    await gm.click("Start")
    assert "on already" in refusal(await gm.click_late("Start", listed))
    assert len(trackers(ana)) == 1
    assert await in_play(ana) == {"Voss", "Thug 1", "Thug 2"}
    await gm.run("fight end")
    await gm.run("fight start", enemies="dock AMBUSH; rat, TN 8, 1 HP")
    assert await in_play(ana) == {"Voss", "Thug 1", "Thug 2", "Rat"}
    await gm.run("fight end")
    listed = await gm.run("encounter list")
    await gm.run("encounter remove", name="dock")
    await gm.run("encounter save", name="Other", enemies="Voss")
    assert "removed" in refusal(await gm.click("Start", listed))


async def test_mistakes_are_refused_when_saving(prepared, gm):
    for stats, cause in {
        "TN 12": "needs a TN and HP",
        "physical 4, 4 health": "mental",
        "speed 5, TN 12, 20 HP": "speed",
        "TN 12, 20 HP; dog, TN 9, 3 HP": "one NPC",
    }.items():
        assert cause in refusal(await gm.run("npc save", name="Rook", stats=stats))
    for enemies, cause in {
        "Vos; 2 Thug": "Did you mean Voss?",
        "Voss, Voss": "twice",
        "30 Thug; 30 Thug": "combatants",
        "dog, TN 9": "needs a TN and HP",
        ";": "needs enemies",
    }.items():
        assert cause in refusal(await gm.run("encounter save", name="Raid", enemies=enemies))
    assert "comma" in refusal(await gm.run("npc save", name="Rook, Jr", stats=VOSS))
    assert "saved NPC is called" in refusal(await gm.run("encounter save", name="Voss", enemies="Voss"))
    assert "No encounters" in (await gm.run("encounter list")).text


async def test_the_lists_and_the_log_have_pages_and_a_limit(gm, monkeypatch):
    names = [f"Rook {letter}" + "_" * 57 for letter in "ABCDEFGHI"]
    monkeypatch.setattr(SavedNpc, "limit", (len(names), SavedNpc.limit[1]))
    for name in names:
        await gm.run("npc save", name=name, stats=VOSS, note="n" * 200)
    for name in names[:6]:
        await gm.run("encounter save", name=name[:6], enemies=name)
    assert "can save 9 NPCs" in refusal(await gm.run("npc save", name="Extra", stats=VOSS))
    listed = await every_page(gm, await gm.run("npc list"))
    assert all(name[:6] in listed for name in names)
    assert "Rook A" in await every_page(gm, await gm.run("encounter list"))
    logged = await every_page(gm, await gm.run("log"), "Older")
    assert (logged.count("NPC saved"), logged.count("Encounter saved")) == (9, 6)


async def test_preparing_leaves_no_gap_in_the_log(gm, ana):
    await seat_kades(gm, ana)
    first = entry(await gm.run("damage", amount=1, character="Kade"))
    await gm.run("npc save", name="Voss", stats=VOSS)
    assert entry(await gm.run("damage", amount=1, character="Kade")) == first + 1


async def test_what_is_prepared_moves_to_another_server(prepared, server, gm):
    await gm.run("encounter save", name="Raid", enemies="Voss; 2 Thug")
    await gm.run("damage", amount=25, character="Voss")
    (file,) = (await gm.run("campaign export")).files.items()
    other = server.neighbour().join("Other", gm=True)
    await other.run("campaign import", file=file)
    assert "HP 35, Max HP 60" in (await other.run("fight start", enemies="Raid")).text


async def test_an_undone_note_is_struck_out(ana):
    (announced,) = (await ana.run("note add", text="The vault is empty")).messages
    await ana.run("undo")
    (now,) = [each for each in ana.seen if each.id == announced.id]
    assert "undone" in now.text
    assert not now.buttons


async def test_a_fight_that_he_returns_to_leads_with_its_beginning(prepared, gm):
    await gm.run("fight start", enemies="Voss")
    await gm.run("fight end")
    assert (await gm.run("fight start", enemies="Voss")).public.startswith("Fight begins\nVoss: enters")


async def test_a_public_look_up_shows_nothing_of_him(prepared, gm, ana):
    before = list(ana.seen)
    assert "HP 60" in (await gm.run("sheet", character="Voss", public=True)).text
    refusal(await gm.run("stats", character="Voss"))
    assert list(ana.seen) == before


async def test_the_undo_of_a_note_can_be_undone(ana):
    await ana.run("note add", text="The vault is empty")
    assert "Undo of entry 1 (Note added)" in (await ana.run("undo")).public
    assert "vault" not in (await ana.run("note list")).text
    await ana.click("Undo this undo")
    assert "vault" in (await ana.run("note list")).text


async def test_a_saved_name_with_some_numbers_keeps_the_others(prepared, gm):
    await gm.run("npc save", name="Dog", stats="TN 9, 5 HP, 3 damage")
    numbers = (await gm.run("fight start", enemies="Voss, 11 HP; dog, TN 8, 4 HP")).text
    assert "HP 11, Max HP 11, TN 14, Damage 9" in numbers
    assert "HP 4, Max HP 4, TN 8, Damage 3" in numbers
    assert "how many" in refusal(await gm.run("fight add", enemies="Rats 3, TN 8, 1 HP"))


async def test_removing_an_npc_names_the_encounters_that_need_it(prepared, gm):
    for name, enemies in (("Ambush", "3 thugs"), ("Brawl", "3 thugs, TN 9, 5 HP"), ("Duel", "Voss")):
        await gm.run("encounter save", name=name, enemies=enemies)
    assert "The encounter Ambush cannot start" in (await gm.run("npc remove", name="Thug")).text
    assert "“3 thugs” is not a saved NPC" in refusal(await gm.run("fight start", enemies="Ambush"))


async def test_an_encounter_that_is_already_saved_is_not_asked_about(prepared, gm, ana, monkeypatch):
    with monkeypatch.context() as unasked:
        unasked.setattr(Group, "require_clear", lambda group: None)
        await gm.run("encounter save", name="Gate", enemies="Level 3 Guards, TN 9, 5 HP")
    await gm.click("Start", await gm.run("encounter list"))
    assert await in_play(ana) == {"Level 3 Guards"}
