"""The two campaigns that each release left, from its database and from its files, go on where they stopped.

Main is in an RBF fight, and Side in a FAITH fight and a confrontation. All is seen as members see it.
"""

import re

import pytest

from tests.play.cards import card_names, held, in_deck
from tests.play.fight import enemy_hp, rows, turn
from tests.play.table import exported, refusal
from tests.release.old_tables import (
    add_channel,
    answer,
    assert_all_undo,
    assert_kept,
    assert_log_is_kept,
    old_log,
    paged,
    reopen,
    running,
    upgraded,
    whole_log,
)
from tests.release.releases import RELEASES, SINCE_2, read, these
from tests.release.stored import outdated, skip_postgres_if_current

FIRST = RELEASES[0]
HANDS = {
    "1.0.0": "Wilderness 13, Wilderness 7, Wilderness 6, Urban 3, OS 2, OS 1",
    "1.1.0": "Urban 12, OS 10, Wilderness 9, Space 7, Urban 3, OS 1",
    "2.0.0": "Urban 12, OS 10, Wilderness 9, Space 7, Urban 3, OS 1",
}
# Undoing each log from its end: what every entry's undo says, or why it is refused.
UNDONE = {
    ("1.0.0", "Main"): {
        17: ["Thug 1: Health hurt → unhurt"],
        16: ["Thug 1: leaves", "Thug 3: leaves"],
        15: ["Odell: back in play"],
        14: ["Odell"],
        13: "an undo itself",
        12: ["Kade: HP 0 → 18"],
        11: "its dice have been seen",
        10: ["Mira: Energy 11 → 12"],
        9: ["Kade: no longer Wounded"],
        8: ["Armour 1 → 0", "Money 260 → 300", "loses Flak vest"],
        7: ["Mira: Concept changed, Notes changed"],
        6: "already undone, by entry 13",
        5: ["Kade: XP 20 → 0", "Mira: XP 21 → 1"],
        4: ["drops Thick Hide"],
        3: ["drops Zero-G"],
        2: ["Mira"],
        1: ["Kade"],
    },
    ("1.0.0", "Side"): {
        9: ["Guard 1: leaves", "Guard 2: leaves", "Round 1 → 2"],
        8: ["Round 2 → 1"],
        7: ["Nyx: Neural health 2 → 4"],
        6: ["Scene 2 → 1", "Ambience is no longer OS"],
        5: ["drops Gills"],
        4: ["Nyx"],
        3: ["Ozen"],
        2: "managed with /campaign",
        1: "managed with /campaign",
    },
    ("1.1.0", "Main"): {
        26: ["Mira: Energy 10 → 11"],
        25: ["Thug 1: Health hurt → unhurt"],
        24: ["Kade: no longer stunned", "Thug 2: no longer stunned"],
        23: ["Voss: leaves", "Thug 3: leaves"],
        22: ["Session 2 → 1"],
        21: [],
        20: ["Odell: back in play"],
        19: ["Odell"],
        18: ["gains Thick Hide", "Max HP 18 → 21", "XP 20 → 15"],
        17: ["Kade: HP 0 → 21"],
        16: "its dice have been seen",
        15: "entry 16",
        14: ["Kade: no longer wounded"],
        13: ["Armour 1 → 0", "Money 260 → 300", "loses Flak vest"],
        12: ["Mira: Concept changed, Notes changed"],
        11: ["Max HP 21 → 18", "XP 15 → 20", "loses Thick Hide"],
        10: ["Kade: XP 20 → 0", "Mira: XP 21 → 1"],
        9: ["Kade: drops the macro Cleave"],
        8: ["Stash: loses Rope"],
        7: ["Stash: Money 90 → 0"],
        6: ["Session 1 → 0"],
        5: ["drops Flare"],
        4: ["drops Thick Hide"],
        3: ["drops Zero-G"],
        2: ["Mira"],
        1: ["Kade"],
    },
    ("1.1.0", "Side"): {
        12: "its cards have been seen",
        11: ["Ozen: drops the macro Breach"],
        10: ["Ozen: no longer dazed", "Guard 1: no longer dazed"],
        9: ["Guard 1: leaves", "Guard 2: leaves", "Round 1 → 2"],
        8: ["Round 2 → 1"],
        7: ["Nyx: Neural health 2 → 4"],
        6: ["Scene 2 → 1", "Ambience is no longer OS"],
        5: ["drops Gills"],
        4: ["Nyx"],
        3: ["Ozen"],
        2: "managed with /campaign",
        1: "managed with /campaign",
    },
}
# The same play as in 1.1.0, but a note is entry 9 and a fight counts its own rounds.
UNDONE["2.0.0", "Main"] = {n + (n >= 9): outcome for n, outcome in UNDONE["1.1.0", "Main"].items()}
UNDONE["2.0.0", "Main"] |= {16: "entry 17", 9: ["Note added"]}
UNDONE["2.0.0", "Side"] = UNDONE["1.1.0", "Side"] | {9: ["Guard 2: leaves"]}
once_migrated, with_a_journal = these(outdated()), these(outdated()[1:])


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(params=["database", "files"])
async def tables(request, release, migrated_url, tmp_path):
    """The members at each of the two campaigns, by its name."""
    skip_postgres_if_current(release, migrated_url)
    ids, from_files = read(release / "discord.json"), request.param == "files"
    bot = running(migrated_url) if from_files else upgraded(release / "game.sqlite3", migrated_url, tmp_path)
    async with bot as server:
        main = await reopen(server, ids["server"], ids["channels"][0], ids["gm"])
        side = main.at(add_channel(main.gm.server, ids["channels"][1]))
        if from_files:
            for file in (release / "campaign.main.json", release / "campaign.side.json"):
                assert (await main.gm.run("campaign import", file=(file.name, file.read_bytes()))).public
            await side.gm.run("campaign link", name="Side")
        yield {"Main": main, "Side": side}


def log_of(release, name):
    return old_log(release / "game.sqlite3", read(release / "discord.json")["server"], name)


async def test_the_sheets_and_the_log_are_as_they_were(release, tables):
    main, side = tables.values()
    for member, name in ((main.ana, "kade"), (main.ben, "mira"), (side.ana, "ozen"), (side.ben, "nyx")):
        assert_kept(read(release / f"character.{name}.json"), await exported(member))
        assert name.title() in (await member.run("sheet")).text
    assert "Odell · retired" in (await main.gm.run("party")).text
    homebrew = (await main.ana.run("homebrew list")).text + (await side.ana.run("homebrew list")).text
    assert all(name in homebrew for name in ("Zero-G", "Thick Hide", "Scars upon scars", "Gills"))
    assert "Kade and Mira each earned 20 XP" in (await main.ana.run("recap", **first_session(release))).text
    for name, table in tables.items():
        await assert_log_is_kept(table, log_of(release, name))


def first_session(release):
    return {} if release == FIRST else {"session": 1}


async def test_every_entry_undoes_or_says_why_not(release, tables):
    for name, table in tables.items():
        await assert_all_undo(table.gm, log_of(release, name), UNDONE[release.name, name])
        assert {*await table.gm.suggest("sheet", "character")} <= {"Voss"}
    await tables["Main"].ana.run("character restore", character="Kade")
    kade = await exported(tables["Main"].ana)
    assert (kade["xp"], kade["money"], [item["name"] for item in kade["items"]]) == (0, 300, ["Sabre"])


@once_migrated
async def test_a_player_undoes_their_own_old_entries_out_of_order(release, tables):
    main, numbers = tables["Main"], {each["headline"]: each["number"] for each in log_of(release, "Main")}
    refusal(await main.ben.run("undo", entry=numbers["50 damage"]))
    refusal(await main.ana.run("undo", entry=numbers["Award of 20 XP"]))
    assert "Kade: HP 0 → 18" in (await main.ana.run("undo", entry=numbers["50 damage"])).public
    await main.ana.run("item add", name="Bomb")
    assert "Money 260 → 300" in (await main.ana.run("undo", entry=numbers["Item bought"])).public
    assert [item["name"] for item in (await exported(main.ana))["items"]] == ["Sabre", "Bomb"]
    await main.gm.run("damage", amount=5, character="Thug 1")
    await main.ana.run("undo", entry=numbers["8 damage"])
    await main.gm.run("fight show")
    assert await enemy_hp(main.gm, "Thug 1") == 15


@once_migrated
async def test_the_fight_with_dice_goes_on(release, tables):
    gm, ana, ben = tables["Main"]
    await gm.run("fight show")
    assert turn(gm) == (1, "Kade")
    assert [*rows(gm)] == ["Kade", "Mira", *["Voss"] * (release != FIRST), "Thug 1", "Thug 2", "Thug 3"]
    assert "0/18" in rows(gm)["Kade"]
    assert "Thug 1 HP 12, Max HP 20, TN 12, Damage 5" in (await gm.click("GM tools")).text

    assert "XP 21 → 19" in (await answer(gm, "Medicine 2", "Approve")).public
    assert "Upstart" in (await answer(gm, "Upstart", "Approve")).public
    assert (await exported(gm, "Upstart"))["xp"] == 99
    if release == FIRST:
        assert "Mira" in (await answer(ben, "Dodge", "Roll")).public
    else:
        # Its call was made in an earlier session, and has lapsed.
        assert "2/18" in (await answer(ana, "2 healing", "Accept")).public
    left = "\n".join([page.text async for page in paged(gm, "waiting")])
    assert not re.search("Medicine|Upstart|Dodge|healing", left)

    await ana.click("End turn")
    assert turn(gm) == (1, "Mira")
    await ben.run("attack", character="Mira", target="Thug 1", skill="Cryomancy", bonus=20, damage=7)
    await ben.click("Apply 7")
    assert await enemy_hp(gm, "Thug 1") == 5
    for _ in range(len(rows(gm))):
        if turn(gm)[0] == 1:
            await gm.run("fight next")
    assert turn(gm)[0] == 2
    assert (await gm.run("fight end")).public


@once_migrated
async def test_the_confrontation_and_the_fight_with_cards_go_on(release, tables):
    gm, ana, ben = tables["Side"]
    hand = await ana.run("hand")
    assert (held(hand), in_deck(hand)) == (card_names(HANDS[release.name]), 45)
    assert all(words in hand.text for words in ("Ozen: 18", "The GM to play", "The dock’s firewall"))
    hand = await gm.run("hand")
    assert held(hand) == card_names("OS 12, Space 11, OS 10, Space 9, Urban 5, Space 4, OS 2")
    assert "The GM: 11" in (await gm.click("Space 11", hand)).public
    await ana.click("Pass", await ana.run("hand"))
    assert "Ozen: decisive success by 7" in (await gm.click("Pass", await gm.run("hand"))).public

    await gm.run("fight show")
    assert (turn(gm), [*rows(gm)]) == ((1, None), ["Ozen", "Nyx", "Guard 1", "Guard 2"])
    assert "neural 2/4" in rows(gm)["Nyx"]
    for member in (ana, ben, gm):
        await member.click("Lay top card")
    assert turn(gm)[1] in rows(gm)
    board = await answer(gm, "milestone", "Show the milestone")
    assert "Piloting · “Landed blind”" in board.public


async def test_secrets_stay_secret(release, tables):
    main, side = tables.values()
    secrets = ["4d6", "20 → 12", "Max HP 20", "TN 14", "Owes Kade", "Ambush", "At the dock", "kept the key"]
    cards = held(await side.ben.run("hand")) | held(await side.gm.run("hand"))
    for table in (main, side):
        seen = [await whole_log(table.ana), (await table.ana.run("recap", **first_session(release))).text]
        for command in ("waiting", "party", "note list", "npc list", "encounter list", "stats", "fight show"):
            seen += [page.text async for page in paged(table.ana, command)]
        for name in ("Thug 1", "Voss", "Guard 1"):
            seen.append((await table.ana.run("sheet", character=name)).text)
        seen += [file.decode() for file in (await table.ana.run("privacy export")).files.values()]
        words = "\n".join(seen)
        assert [secret for secret in secrets if secret in words] == []
        assert card_names(words) & cards <= card_names(HANDS[release.name])
        assert not re.search(r"\bd6, [2-9]", words), "The secret roll is in the statistics"
        refusal(await table.ana.click("GM tools"))
    refusal(await side.ana.run("hand", character="Nyx"))
    own = (await main.ben.run("privacy export")).files.values()
    assert b"4d6kh3" in b"".join(own)


@with_a_journal
async def test_notes_saved_npcs_the_stash_and_macros_are_there(tables):
    gm, ana, ben = tables["Main"]
    for member in (gm, ana, ben):
        notes = (await member.run("note list")).text
        assert ("We docked at Vesta" in notes, "I kept the key" in notes) == (True, member is not ana)
    npcs, encounters = (await gm.run("npc list")).text, (await gm.run("encounter list")).text
    assert all(words in npcs for words in ("Voss · in the fight", "TN 14", "60 HP", "9 damage", "Owes Kade"))
    assert all(words in encounters for words in ("Ambush", "Voss", "3 thugs", "At the dock"))
    recap = (await ana.run("recap", session=1)).text
    assert all(words in recap for words in ("With Kade and Mira", "gained Rope", "We docked at Vesta"))
    assert "Money 90 → 60" in (await gm.run("money", change=30, character="Stash", to="Mira")).public
    assert "Rope" in (await gm.run("item give", item="Rope", character="Stash", to="Mira")).public
    assert "Cleave" in (await ana.run("macro list")).text

    await gm.run("damage", amount=7, character="Voss")
    await gm.run("fight end")
    await gm.run("fight start", enemies="Ambush")
    assert [*rows(gm)][-4:] == ["Voss", "Thug 1", "Thug 2", "Thug 3"]
    assert await enemy_hp(gm, "Voss") == 53


async def edits(member):
    """The first page of the log that has an entry with no number. Only those have an Undo button there."""
    page = await member.run("log")
    while "Undo" not in page.buttons:
        page = await member.click("Older", page)
    return page


@with_a_journal
async def test_edits_of_notes_and_npcs_are_shown_to_whom_they_were_and_undo(release, tables):
    gm, ana, ben = tables["Main"]
    every = ["Secret note added", "Note added", "Encounter saved: Ambush", "NPC saved: Voss"]
    for member, shown in ((gm, every), (ben, every[:2]), (ana, every[1:2])):
        assert re.findall("|".join(every), await whole_log(member)) == shown
    # Since 2.0, a public note has a number.
    await (ana.run("undo", entry=9) if release in SINCE_2 else ana.click("Undo", await edits(ana)))
    assert "Vesta" not in (await gm.run("note list")).text
    assert (await ben.click("Undo", await edits(ben))).private
    assert "kept the key" not in (await gm.run("note list")).text
    numbers = [*map(int, re.findall(r"^Entry (\d+):", await whole_log(ana), re.MULTILINE))]
    assert numbers == [*range(numbers[0], 0, -1)], "A secret left a gap"


@once_migrated
async def test_it_can_be_exported_and_imported_again(release, tables):
    for name, table in tables.items():
        (file,) = (await table.gm.run("campaign export")).files.items()
        waiting = (await table.gm.run("waiting")).text
        copy = table.at(table.gm.server.guild.create_text_channel("copy"))
        assert (await copy.gm.run("campaign import", file=file, name=f"{name} again")).public
        await copy.gm.run("campaign link", name=f"{name} again")
        assert (await copy.gm.run("waiting")).text == waiting
        await assert_log_is_kept(copy, log_of(release, name))


@pytest.mark.parametrize("name", ["kade", "mira", "ozen", "nyx"])
async def test_a_sheet_file_imports_whole(release, migrated_url, name):
    skip_postgres_if_current(release, migrated_url)
    file = release / f"character.{name}.json"
    async with running(migrated_url) as server:
        gm = server.join("GM", gm=True)
        await gm.run("character import", file=(file.name, file.read_bytes()))
        assert_kept(read(file), await exported(gm))
