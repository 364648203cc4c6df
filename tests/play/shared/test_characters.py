"""Getting a character, looking at it, and looking after it."""

import json

import pytest

from rules import limits
from tests.play.table import SHEETS, every_page, exported, offered, refusal, seat, sheet_file


async def test_every_ready_character_is_a_legal_start(ana):
    templates = await ana.suggest("character pregen", "template")
    games = []
    for template in templates:
        assert "joins the party" in (await ana.run("character pregen", template=template)).public
        games.append((await exported(ana))["game"])
    assert (games.count("rbf"), games.count("faith")) == (6, 4)


async def test_two_players_can_take_the_same_ready_character(ana, ben, cy):
    await ana.run("character pregen", template="pilot")
    assert "Rook 2 joins" in (await ben.run("character pregen", template="pilot")).public
    assert "pilot" in refusal(await cy.run("character pregen", template="pilto"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_a_legal_start_joins_at_once_in_any_encoding(ana, encoding):
    for stem in ("kade", "ozen"):
        data = (SHEETS / f"{stem}.json").read_text().replace("\n", "\r\n").encode(encoding)
        reply = await ana.run("character import", file=("sheet.txt", data))
        assert f"{stem.title()} joins the party" in reply.public


async def test_a_character_past_the_start_waits_for_a_gm(server, gm, ana):
    asked = await ana.run("character import", file=sheet_file("mira"))
    assert "Mira" not in (await ana.run("party")).text
    assert "Metaphysics 4" in (await gm.click("Sheet", asked)).text
    assert "GM" in refusal(await ana.click("Approve"))
    await server.restart()
    assert "Mira joins" in (await gm.click("Approve")).public
    assert (await gm.click_late("Approve", asked.messages[0])).private
    assert any("Mira joins" in each.text for each in ana.seen)
    assert (await ana.run("party")).text.count("Mira") == 1
    derived = (await exported(ana))["derived"]
    assert derived == {"max_hp": 10, "max_energy": 12, "movement": 3, "inventory_slots": 6}


async def test_a_declined_character_stays_out(gm, ana, ben):
    asked = await ana.run("character import", file=sheet_file("mira"))
    assert "GM" in refusal(await ben.click("Decline"))
    assert "Declined" in (await gm.click("Decline")).public
    await gm.click_late("Approve", asked.messages[0])
    assert "Mira" not in (await ana.run("party")).text


async def test_all_of_a_files_problems_are_listed_at_once(ana):
    faulty = sheet_file("kade", speceis="Human", xp=-1, skills={"Mele": 3, "Shoot": 7, "Cryomancy": 1})
    said = refusal(await ana.run("character import", file=faulty))
    for problem in ("species", "xp", "Melee", "Shoot", "Mage"):
        assert problem in said


async def test_a_file_that_is_no_sheet_is_refused(ana):
    for data in (b"", b"[1]", b"{", b"\x89PNG\xff\x00", b"[" * 100_000):
        assert len(refusal(await ana.run("character import", file=("x.json", data)))) < 300
    assert "256 KiB" in refusal(await ana.run("character import", file=("x.json", b" " * (256 * 1024 + 1))))


@pytest.mark.parametrize("stem", ["kade", "mira", "ozen"])
async def test_an_export_imports_to_an_equal_character_in_another_server(server, gm, ana, stem):
    await seat(gm, ana, stem)
    await ana.run("damage", amount=3)
    await ana.run("condition add", condition="poisoned")
    await ana.run("item add", name="Vest", armour=1, price=100, note="Dented")
    before = await exported(ana)
    there = server.neighbour().join("Zed", gm=True)
    await there.run("character import", file=("sheet.json", json.dumps(before).encode()))
    assert await exported(there) == before


async def test_a_choice_left_open_by_a_file_is_made_on_the_sheet(gm, ana, ben):
    await seat(gm, ana, "kade", paths={"fighter": 2, "professional": 1})
    shown = await ana.run("sheet", public=True)
    assert sorted(offered(shown)) == ["Melee", "Shoot"]
    assert any(each.private and "not yours" in each.text for each in (await ben.pick("Shoot")).messages)
    await ana.pick("Melee")
    assert (await exported(ana))["path_skills"] == {"fighter": ["Melee"]}


async def test_the_sheet_shows_what_is_derived(gm, ana, ben):
    await seat(gm, ana, "kade")
    own = await ana.run("sheet")
    assert own.private
    for fact in ("HP 18/18", "Movement 6", "1/10", "$300", "Melee 3", "Sword Expert", "Sabre"):
        assert fact in own.text
    assert "Kade rolls Shoot" in (await ana.click("Roll Shoot")).public
    assert "HP 18/18" in (await ben.run("sheet", character="kade", public=True)).public


async def test_a_full_sheet_is_paged_with_nothing_out_of_reach(gm, ana):
    names = [f"{n:03} " + "*" * 60 for n in range(100)]
    stories = {key: key[0] * 999 + "_" for key in ("concept", "goal", "notes")}
    items = [{"name": name, "note": "~" * 200, "damage": 1_000_000} for name in names]
    await seat(gm, ana, "kade", name="K" * 64, items=items, **stories)
    whole = await every_page(ana, await ana.run("sheet"))
    for each in (*names, *stories.values()):
        assert each in whole
    assert "100" in refusal(await ana.run("item add", name="One more"))
    assert (await ana.run("character edit")).form
    assert len((await exported(ana))["items"]) == 100


async def test_thirty_characters_can_all_be_reached(gm, ana, ben):
    names = [f"{n:02} {'x' * 61}" for n in range(30)]
    for at, name in enumerate(names):
        await (ana if at < 25 else ben).run("character pregen", template="pilot", name=name)
    assert "25" in refusal(await ana.run("character pregen", template="pilot"))
    whole = await every_page(gm, await gm.run("party"))
    assert all(name in whole for name in names)
    assert len(await gm.suggest("sheet", "character")) == 25
    assert list(await gm.suggest("sheet", "character", "29")) == [names[29]]


async def test_names_are_found_as_people_type_them(ana):
    for name in ("O'Neil", "Vex ", "Vexa", "Vexus"):
        await ana.run("character pregen", template="guard", name=name)
    assert "O'Neil" in (await ana.run("damage", amount=1, character="o’neil")).public
    assert (await ana.run("damage", amount=1, character="VEX")).public.startswith("Vex:")
    assert "already" in refusal(await ana.run("character pregen", template="guard", name="vex"))
    unsure = refusal(await ana.run("damage", amount=1, character="ve"))
    assert "Vexa" in unsure
    assert "Vexus" in unsure
    assert "O'Neil" in refusal(await ana.run("damage", amount=1, character="ONiel"))


async def test_the_active_character_is_the_last_made_or_chosen(gm, ana, ben):
    await seat(gm, ana, "kade")
    await seat(gm, ana, "ozen")
    assert (await exported(ana))["name"] == "Ozen"
    await ana.run("character use", character="kade")
    assert (await exported(ana))["name"] == "Kade"
    assert "not yours" in refusal(await ben.run("character use", character="kade"))


async def test_editing_by_option_and_by_form(gm, ana):
    await seat(gm, ana, "ozen")
    await ana.run("character edit", god="ledger", species="Raag", notes="Owes Nyx")
    await ana.run("character edit")
    portrait = "https://example.com/oz.png"
    assert "Ozen → Oz" in (await ana.fill(name="Oz", goal="Pay up", notes="", portrait=portrait)).public
    edited = await exported(ana)
    assert [edited[key] for key in ("god", "species", "goal")] == ["Ledger", "Raag", "Pay up"]
    assert not edited.get("notes")
    assert portrait in str((await ana.run("sheet")).messages[0].components)


async def test_a_refused_form_gives_back_what_was_typed(gm, ana):
    await seat(gm, ana, "kade")
    await ana.run("character edit")
    assert "A long tale" in refusal(await ana.fill(name="Kade", notes="A long tale", portrait="my cat"))
    assert "god" in refusal(await ana.run("character edit", god="Hexia"))


async def test_a_note_on_a_talent(gm, ana):
    await seat(gm, ana, "kade")
    assert "note" in refusal(await ana.run("character edit", talent="Sword Expert"))
    await ana.run("character edit", talent="sword", note="Parries bullets")
    assert "Parries bullets" in (await ana.run("sheet")).text


async def test_the_retired_leave_the_party_until_they_are_used_again(gm, ana, ben):
    await seat(gm, ana, "kade")
    await seat(gm, ben, "mira")
    await ana.run("character retire")
    assert "Kade" not in (await gm.run("award xp", amount=1)).public
    assert "retired" in (await ana.run("party")).text
    assert "/character use" in refusal(await ana.run("roll", skill="melee", character="Kade"))
    await ana.run("character use", character="Kade")
    assert "Kade" in (await gm.run("award xp", amount=1)).public


async def test_deleting_asks_first_and_can_be_undone(gm, ana):
    await seat(gm, ana, "kade")
    before = await exported(ana)
    assert (await ana.run("character delete")).private
    await ana.click("Cancel")
    assert await exported(ana) == before
    (question,) = (await ana.run("character delete")).messages
    assert "Kade" in (await ana.click("Confirm")).public
    assert refusal(await ana.click_late("Confirm", question))
    assert "Kade" in refusal(await ana.run("sheet", character="Kade"))
    await ana.run("undo")
    assert await exported(ana) == before


async def test_a_transfer_moves_control(server, gm, ana, ben):
    await seat(gm, ana, "kade")
    robot = server.guild.add_member(server.env.create_user("Robot", bot=True))
    assert "bot" in refusal(await ana.run("character transfer", member=robot))
    moved = await ana.run("character transfer", member=ben)
    assert f"<@{ben.id}>" in moved.public
    assert not moved.messages[0].pings
    assert "not yours" in refusal(await ana.run("money", change=-1, character="Kade"))
    assert "HP 18 → 17" in (await ben.run("damage", amount=1)).public


async def test_a_new_servers_first_offer_of_a_character_works(ana):
    await ana.run("damage", amount=1)
    assert "Rook joins" in (await ana.pick("pilot")).public


async def test_an_award_to_a_crowd_fits_and_loses_no_line(gm, ana, ben):
    names = [f"{n:02}" + "_" * 62 for n in range(34)]
    for at, name in enumerate(names):
        await (ana if at % 2 else ben).run("character pregen", template="medic", name=name)
    for reply in (await gm.run("award xp", amount=1), await gm.run("log")):
        (whole,) = reply.files.values()
        assert all(name.encode() in whole for name in names)
    boards = await gm.run("award milestone")
    assert all(name in boards.public for name in names)


async def delete(member, **options):
    await member.run("character delete", **options)
    await member.click("Confirm")


async def test_a_deleted_character_is_restored_by_their_player_or_a_gm(gm, ana, ben):
    await seat(gm, ana, "kade", xp=7)
    before = await exported(ana)
    for restorer in (ana, gm):
        await delete(ana)
        assert not await ben.suggest("character restore", "character")
        assert "their player or a GM" in refusal(await ben.run("character restore", character="Kade"))
        assert list(await restorer.suggest("character restore", "character")) == ["Kade"]
        assert "back in play" in (await restorer.run("character restore", character="kade")).public
        assert refusal(await restorer.run("character restore", character="kade"))
        assert await exported(ana) == before


async def test_deleted_characters_of_one_name_can_all_be_restored(gm, ana):
    for xp in (1, 2):
        await seat(gm, ana, "kade", xp=xp)
        await delete(ana)
    newer, older = await ana.suggest("character restore", "character")
    assert older in refusal(await ana.run("character restore", character="Kade"))
    await ana.run("character restore", character=older)
    assert (await exported(ana))["xp"] == 1
    assert "name option" in refusal(await ana.run("character restore", character="Kade"))
    await ana.run("character restore", character=newer, name="Kade II")
    assert [(await exported(ana))[key] for key in ("name", "xp")] == ["Kade II", 2]


async def test_a_file_whose_name_is_taken_comes_in_under_another(gm, ana, ben):
    await seat(gm, ana, "kade")
    assert "name option" in refusal(await ben.run("character import", file=sheet_file("kade")))
    assert "Bram joins" in (await ben.run("character import", file=sheet_file("kade"), name="Bram")).public


async def test_retiring_twice_asks_before_a_second_character_goes(gm, ana):
    await seat(gm, ana, "kade")
    await seat(gm, ana, "ozen")
    await ana.run("character retire")
    (question,) = (await ana.run("character retire")).messages
    assert "Retire Kade too?" in question.text
    assert (await exported(ana))["name"] == "Kade"
    assert "Kade: retired" in (await ana.click("Confirm")).public
    assert "already" in refusal(await ana.click_late("Confirm", question))


async def test_an_edit_that_changes_a_number_or_breaks_a_rule_needs_a_gm(gm, ana):
    await seat(gm, ana, "ozen", upgrades=[{"name": "Ward", "kind": "divine"}])
    assert "Ask a GM" in refusal(await ana.run("character edit", species="human"))
    assert "needs a god" in refusal(await ana.run("character edit", god="none"))
    assert "Corvo → Human" in (await gm.run("character edit", species="Human", character="Ozen")).public
    await gm.run("campaign settings", approval=False)
    assert "Human → Raag" in (await ana.run("character edit", species="Raag")).public


async def test_the_edit_form_changes_only_what_was_edited(gm, ana):
    await seat(gm, ana, "kade", notes="Old\nnotes", goal="win")
    await ana.run("character edit")
    await gm.run("character edit", character="Kade", notes="Owes Nyx", name="Kay")
    await ana.fill(name="Kade", notes="Old\nnotes", goal="WIN")
    assert [(await exported(ana))[key] for key in ("name", "notes", "goal")] == ["Kay", "Owes Nyx", "WIN"]


async def test_a_ready_character_joins_though_their_skill_is_hidden(gm, ana):
    await gm.run("homebrew remove", name="Shoot")
    assert "joins the party" in (await ana.run("character pregen", template="guard")).public


@pytest.mark.parametrize("price", [0, 100])
async def test_a_file_with_strong_gear_that_was_not_paid_for_waits(gm, ana, price):
    items = [{"name": "Plate", "armour": 99, "price": price}]
    assert "not paid for" in (await ana.run("character import", file=sheet_file("kade", items=items))).public
    await gm.run("campaign settings", approval=False)
    assert "joins" in (await ana.run("character import", file=sheet_file("kade", items=items))).public


async def test_too_few_talents_are_explained(ana):
    asked = await ana.run("character import", file=sheet_file("kade", talents=["Sword Expert"]))
    assert "has 1 talent. A new character with these paths must have 3" in asked.public


async def test_a_member_can_have_only_so_many_requests_waiting(gm, ana, ben):
    await seat(gm, ana, "kade", xp=9)
    for _ in range(limits.OPEN_REQUESTS - 1):
        await ana.run("xp spend", buy="Art", reason="Practice")
    asked = await ana.run("character import", file=sheet_file("mira"))
    assert "limit" in refusal(await ana.run("character import", file=sheet_file("mira")))
    assert "limit" in refusal(await ana.run("xp spend", buy="Art", reason="Practice"))
    assert "Approve" in (await ben.run("character import", file=sheet_file("mira"))).buttons
    await ana.click("Decline", asked)
    assert "Approve" in (await ana.run("xp spend", buy="Art", reason="Practice")).buttons


async def test_the_hand_button_on_an_arrival_is_each_members_own(gm, ana, ben):
    joined = await seat(gm, ana, "ozen")
    await ben.run("character pregen", template="medic")
    assert "Ozen" in (await ana.click("My hand", joined)).text
    assert "Ozen" not in (await ben.click("My hand", joined)).text


async def test_a_double_tap_on_the_ready_menu_makes_one_character(ana):
    menu = await ana.run("sheet")
    await ana.pick("pilot", on=menu)
    assert "tapped twice" in (await ana.pick("pilot", on=menu)).text
    assert len(await ana.suggest("sheet", "character")) == 1


async def test_a_file_whose_name_would_show_as_blank_is_refused(gm):
    assert "blank" in refusal(await gm.run("character import", file=sheet_file("kade", name="\u2800")))


async def test_each_of_a_stack_of_strong_gear_has_to_be_paid_for(ana):
    file = sheet_file("kade", money=200, items=[{"name": "Plate", "armour": 4, "price": 100, "quantity": 3}])
    assert "not paid for" in (await ana.run("character import", file=file)).public
