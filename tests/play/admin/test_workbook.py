"""The GM's workbook, and secret homebrew."""

import io

import discord
import openpyxl
import pytest

from rules import limits
from tests.play.table import seat

BOOK = {
    "Skills": [["Skill", "category"], ["Whips", "Combat"]],
    "Talents": [
        ["Talent", "skill", "level", "after", "health", "note"],
        ["Lash", "whips", 2, "Crack", None, "=1+1"],
        ["Crack", "Whips", 1],
        ["Melee Expert", None, None, None, 5],
    ],
    "Upgrades": [["Upgrade", "kind", "cost", "secret"], ["Gills", "bio", 0], ["Ghost Eye", "Tech", 4, "yes"]],
    "Items": [
        ["Item", "price", "damage", "skill", "secret"],
        ["Bullwhip", 1200, 3, "Whips"],
        ["Starblade", 9, 30, "Melee", True],
    ],
    "Spells": [
        ["Spell", "skill", "damage", "heal", "condition", "rounds", "attribute"],
        ["Snare", "whips", "1d6 + whips", None, "Tangled", 2],
        ["Mend", None, None, 4],
        ["Snipe", "Ballistic", 3, None, None, None, "dexterity"],
    ],
    "Conditions": [
        ["Condition", "bonus", "on", "until"],
        ["Tangled", -2, "Attacks"],
        ["cover", None, None, "scene"],
    ],
    "NPCs": [
        ["NPC", "stats", "ally", "note"],
        ["Voss", "TN 12, 20 HP, 8 damage", None, "A traitor"],
        ["Mayor"],
    ],
    "Encounters": [["Encounter", "enemies"], ["Ambush", "Voss; 2 thugs, TN 9, 5 HP, 2 damage"]],
}
SECRETS = ("Ghost Eye", "Starblade", "Voss", "Ambush", "traitor")


def xlsx(tabs):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    book.save(out)
    return "book.xlsx", out.getvalue()


def csv(words, encoding="utf-8"):
    return "book.csv", words.encode(encoding)


async def imported(gm, file):
    preview = await gm.run("homebrew import", file=file)
    assert "Left out" not in preview.text, preview.text
    return await gm.click("Confirm", on=preview)


async def exported(gm):
    reply = await gm.run("homebrew export")
    assert not reply.public
    (file,) = reply.files.items()
    return file


async def rows(gm):
    """Each exported row by its name, without its empty cells."""
    found = {}
    for tab in openpyxl.load_workbook(io.BytesIO((await exported(gm))[1])):
        headings, _hints, *entries = tab.values
        for name, *cells in entries:
            found[name] = {
                key: each for key, each in zip(headings[1:], cells, strict=True) if each is not None
            }
    return found


async def test_an_empty_campaign_exports_a_template_to_fill_in(gm, ana):
    book = openpyxl.load_workbook(io.BytesIO((file := await exported(gm))[1]))
    assert book.sheetnames == [
        "Skills",
        "Talents",
        "Upgrades",
        "Items",
        "Actions",
        "Conditions",
        "NPCs",
        "Encounters",
    ]
    for tab in book:
        assert (tab.freeze_panes, tab.max_row) == ("B3", 2)
        assert all(cell.value for row in tab for cell in row)
    assert book["Upgrades"].data_validations.dataValidation[0].formula1 == '"bio,tech,divine"'
    preview = await gm.run("homebrew import", file=file)
    assert (preview.text.strip("*"), preview.public) == ("This workbook changes nothing", "")
    assert "Only a GM" in (await ana.run("homebrew export")).text
    assert "Only a GM" in (await ana.run("homebrew import", file=file)).text


async def test_a_workbook_is_one_entry_and_one_undo_and_tells_players_no_secret(gm, ana):
    await seat(gm, ana, "kade")
    preview = await gm.run("homebrew import", file=xlsx(BOOK))
    assert "3 new, 0 changed" in preview.text
    assert all(each in preview.files["preview.txt"].decode() for each in SECRETS)
    assert await rows(gm) == {}
    done = await gm.click("Confirm")
    assert "adds Whips" in done.public
    assert "Max HP 18 → 23" in done.public
    assert "used or closed already" in (await gm.click_late("Confirm", preview.messages[0])).text
    whole = await rows(gm)
    assert whole["Lash"] == {
        "category": "Combat",
        "skill": "Whips",
        "level": 2,
        "after": "Crack",
        "note": "'=1+1",
    }
    assert whole["Gills"] == {"kind": "bio", "cost": 0, "secret": "no"}
    assert "changes nothing" in (await gm.run("homebrew import", file=xlsx(BOOK))).text
    for command in ("log", "homebrew list", "recap"):
        await ana.run(command)
    undone = await gm.click("Undo", on=done)
    assert "Max HP 23 → 18" in undone.public
    assert await rows(gm) == {}
    await gm.click("Undo this undo")
    assert await rows(gm) == whole
    await ana.run("log")
    assert not [each for each in SECRETS for shown in ana.seen if each in shown.text]
    assert "Thug 2" in (await gm.run("fight start", enemies="Ambush")).public


async def test_the_lists_travel_by_workbook_and_by_campaign_file(server, gm):
    await imported(gm, xlsx(BOOK))
    await gm.run("homebrew talent", name="Melee Expert", skill="-")
    await gm.run("homebrew item", name="@home", note="-2; =SUM(A1)")
    first, second = (server.neighbour().join("GM", gm=True) for _each in range(2))
    await imported(first, file := await exported(gm))
    (campaign,) = (await gm.run("campaign export")).files.items()
    await second.run("campaign import", file=campaign)
    await server.restart()
    for there in (gm, first, second):
        assert "changes nothing" in (await there.run("homebrew import", file=file)).text
        assert (await there.run("homebrew list")).text == (await gm.run("homebrew list")).text
    cells = (cell for tab in openpyxl.load_workbook(io.BytesIO(file[1])) for row in tab for cell in row)
    assert not [cell for cell in cells if isinstance(cell.value, str) and cell.value[0] in "=+-@"]


async def test_each_bad_row_is_named_and_the_rest_can_be_confirmed(gm):
    tabs = {
        "Shop": [
            ["Item", "price"],
            ["Rope", 3],
            ["Lamp", "cheap"],
            ["ROPE", 4],
            ["Net", 1, "stray"],
            ["Total", 8],
        ],
        "Talents": [["Name", "bonus", "after"], ["Lucky", 1], ["Luckier", None, "Lucky"]],
        "Upgrades": [["Upgrade", "kind", "secert"], ["Ghost Eye", "tech", "yes"]],
        "Actions": [["Action", "skill", "rounds"], ["Snipe", "Ballistic"], ["Stun", None, 2]],
        "Plot": [["The mayor did it"]],
    }
    preview = await gm.run("homebrew import", file=xlsx(tabs))
    said = preview.files["preview.txt"].decode()
    for problem in (
        "Row 3 of Shop: “price” must be a whole number, not “cheap”.",
        "Row 4 of Shop: ROPE has a row already (Row 2 of Shop).",
        "Row 5 of Shop: “stray” is under no heading.",
        "Row 6 of Shop: That looks like a sum",
        "Row 2 of Talents: A bonus, an advantage die or a required level needs the skill",
        "Row 3 of Talents: It comes after Lucky, whose row is left out.",
        "Row 1 of Upgrades: There is no column called “secert”.",
        "Row 2 of Actions: A FAITH macro needs an attribute",
        "Row 3 of Actions: Rounds are for a condition.",
        "Row 1 of Plot: I find no headings here.",
    ):
        assert problem in said
    await gm.click("Confirm")
    assert await rows(gm) == {"Rope": {"price": 3, "secret": "no"}}


async def test_an_empty_cell_clears_and_a_missing_column_keeps(gm):
    await gm.run("homebrew item", name="Rope", price=3, armour=1, note="Long", secret=True)
    preview = await gm.run("homebrew import", file=csv("Item,price,note,secret\nrope,5,,\n"))
    assert "price: 3 → 5; note: Long → -" in preview.text
    assert not (await gm.click("Confirm")).public
    assert await rows(gm) == {"Rope": {"price": 5, "armour": 1, "secret": "yes"}}


@pytest.mark.parametrize(
    "file",
    [
        csv('Items\n\n ITEM ;Price;Armor;Secret;Note\nPoción;"1.200,00";2;N;\n', "cp1252"),
        csv("Objeto\tPrecio\tArmadura\r\nPoción\t$1,200\t2.0\r\n", "utf-16"),
        csv("```csv\nskill,armour,Item,price\n,2,Poción,1200\n```\n"),
        xlsx(
            {"Objetos": [["Tienda"], [], [None, "Armadura", "Precio", "Nombre"], [None, 2.0, 1200, "Poción"]]}
        ),
    ],
    ids=["windows", "utf-16", "chat", "moved"],
)
async def test_a_table_reads_the_same_however_it_was_saved(gm, file):
    await imported(gm, file)
    assert await rows(gm) == {"Poción": {"price": 1200, "armour": 2, "secret": "no"}}


async def test_a_preview_that_is_no_longer_true_is_shown_again(server, gm):
    other = server.join("Second GM", gm=True)
    old = await gm.run("homebrew import", file=csv("Item,price\nRope,5\n"))
    await other.run("homebrew item", name="Rope", price=3)
    again = await gm.click("Confirm")
    assert "has changed since that preview" in again.text
    assert "price: 3 → 5" in again.text
    assert "used or closed already" in (await gm.click_late("Confirm", old.messages[0])).text
    await gm.click("Cancel")
    assert "used or closed already" in (await gm.click_late("Confirm", again.messages[0])).text
    assert (await rows(gm))["Rope"]["price"] == 3


async def test_only_its_own_gm_can_confirm_a_preview(server, gm, ana):
    (preview,) = (await gm.run("homebrew import", file=csv("Item,price\nRope,5\n"))).messages
    # Discord shows a private message to nobody else, so it is made public here.
    server.env.backend.get_message(
        preview.channel_id, preview.id
    ).flags &= ~discord.MessageFlags.ephemeral.flag
    for label in ("Confirm", "Cancel"):
        assert "Only a GM" in (await ana.click_late(label, preview)).text
        assert "someone else's" in (await server.join("Other", gm=True).click_late(label, preview)).text
    assert "adds Rope" in (await gm.click_late("Confirm", preview)).public


async def test_a_full_list_is_imported_undone_and_goes_no_further(gm, ana):
    def items(count):
        return csv("Item,price\n" + "".join(f"Thing {number},1\n" for number in range(count)))

    assert "1,001 rows" in (await gm.run("homebrew import", file=items(limits.HOMEBREW + 1))).text
    done = await imported(gm, items(limits.HOMEBREW))
    assert "990 more" in done.public
    assert "1,000 entries of a kind" in (await gm.run("homebrew item", name="More", secret=True)).text
    assert "Thing 999" in await ana.suggest("item add", "name", "thing 99")
    await gm.click("Undo", on=done)
    assert await ana.suggest("item add", "name") == {}


async def test_a_secret_item_is_unknown_until_a_gm_hands_it_out(gm, ana):
    await seat(gm, ana, "kade")
    made = await gm.run("homebrew item", name="Starblade", price=9, damage=30, secret=True)
    assert (made.public, "damage 30" in made.text) == ("", True)
    assert not (await gm.run("homebrew item", name="starblade", note="It hums")).public
    assert "secret" in (await gm.suggest("award item", "name"))["Starblade"]
    assert "Starblade" in (await gm.run("homebrew list")).text
    for command, option in (("item add", "name"), ("homebrew remove", "name"), ("homebrew item", "name")):
        assert "Starblade" not in await ana.suggest(command, option, "starb")
    for command in ("homebrew list", "log"):
        assert "Starblade" not in (await ana.run(command)).text
    assert "damage" not in (await ana.run("item add", name="Starblade")).text
    await ana.run("undo")
    assert "damage 30" in (await gm.run("award item", name="Starblade")).public
    assert "It hums" in (await ana.run("homebrew list")).text
    await gm.run("undo")
    assert "Starblade" not in (await ana.run("homebrew list")).text
    assert not (await gm.run("homebrew remove", name="Starblade")).public


async def test_a_secret_upgrade_cannot_be_bought_until_a_character_has_it(gm, ana):
    await seat(gm, ana, "ozen")
    await gm.run("award xp", amount=9)
    assert not (await gm.run("homebrew upgrade", name="Ghost Eye", kind="tech", cost=1, secret=True)).public
    assert "Ghost Eye" not in await ana.suggest("xp spend", "buy", "ghost")
    assert "Ghost Eye" not in (await ana.run("xp spend", reason="Found", buy="Ghost Eyes")).text.replace(
        "Ghost Eyes", ""
    )
    assert not (await ana.run("xp spend", reason="Found", buy="Ghost Eye")).public
    assert (
        "gains Ghost Eye"
        in (await gm.run("gm set", character="Ozen", field="upgrade", value="ghost eye")).public
    )
    assert "Ghost Eye" in (await ana.run("homebrew list")).text


async def test_the_builder_fits_a_message_when_the_lists_are_full(gm, ana):
    await imported(
        gm, csv("Skill,category\n" + "".join(f"Craft {n},Professional\n" for n in range(limits.HOMEBREW)))
    )
    await ana.run("character create", game="rbf")
    await ana.pick("Human")
    step = await ana.pick("Advanced Professional")
    assert "more choices than these menus can hold" in step.text


async def test_a_macro_is_suggested_and_filled_in_from_the_actions(gm, ana):
    await seat(gm, ana, "kade")
    await imported(gm, xlsx(BOOK))
    assert "tangled for 2 rounds" in (await ana.suggest("macro save", "name", "sna"))["Snare"].lower()
    saved = (await ana.run("macro save", name="snare", bonus=1)).public
    assert all(each in saved for each in ("Snare", "Whips", "+1", "1d6+Whips damage"))
    assert "FAITH's" in (await ana.run("macro save", name="Snipe")).text
    await ana.run("macro save", name="Mend")
    await gm.run("damage", amount=5, character="Kade")
    assert "HP 18 → 22" in (await ana.run("use", action="Mend", target="Kade")).public
