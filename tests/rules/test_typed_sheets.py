"""Sheets as text, CSV, TSV and spreadsheets."""

import csv
import io
import zipfile
from dataclasses import replace
from pathlib import Path
from random import Random

import openpyxl
import pytest

from rules import games, text
from rules.actions.action import Action
from rules.actions.effects import Effect
from rules.errors import RuleError
from rules.faith.catalogue import Upgrade
from rules.fields import checked, dump
from rules.files import tables
from rules.house_rules import House
from rules.rbf.catalogue import Talent
from rules.sheets import gear
from rules.typed_sheet import reading, sheet_update, writing

SHEETS = Path(__file__).parent.parent / "sheets"
TEXT, CSV = ((SHEETS / name).read_text() for name in ("kade.txt", "kade.csv"))
ROWS = list(csv.reader(io.StringIO(CSV)))
(RBF, KADE), (FAITH, OZEN) = (
    games.read_file((SHEETS / f"{stem}.json").read_bytes(), House()) for stem in ("kade", "ozen")
)


def upload(data):
    return reading.read(data if isinstance(data, bytes) else data.encode(), House())


def character(data, unread=0):
    read = upload(data)
    assert (read.problems, len(read.unread)) == ([], unread), read.unread
    return games.read(read.document, House())[1]


def separated(table, separator):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(table)
    return out.getvalue()


def spreadsheet(*tabs):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for index, table in enumerate(tabs):
        tab = book.create_sheet() if index else book.active
        for row in table:
            tab.append([int(cell) if str(cell).isdigit() else cell for cell in row])
    book.save(out)
    return out.getvalue()


SAME = {
    "text": TEXT,
    "lower case": TEXT.lower().replace("kade", "Kade").replace("sabre", "Sabre"),
    "upper case": CSV.upper().replace("KADE", "Kade").replace("SABRE", "Sabre"),
    "BOM and CRLF": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": separated(ROWS, "\t").encode("utf-16"),
    **{f"with {each!r}": separated(ROWS, each) for each in ",;\t|"},
    "equals signs": TEXT.replace(": ", " = "),
    "markdown": "```\n" + TEXT.replace("Name:", "**Name:**").replace("Talents", "## Talents\n---") + "```",
    "empty rows and columns": separated([r for row in ROWS for r in (["", *row, ""], ["", "", ""])], ";"),
    "across the top": separated(zip(*ROWS, strict=True), ","),
    "side by side": separated([[*a, "", *b] for a, b in zip(ROWS[:8], ROWS[8:], strict=True)], ","),
    "tables": separated(
        [*ROWS[:3], ["Skill", "Level"], *ROWS[3:-1], ["Item", "Qty", "Damage"], ["Sabre", 1, 8]], ","
    ),
    "three columns": separated([["Skill", *row] if row[1] in "123" else row for row in ROWS], ","),
    "other words": TEXT.replace("Core Fighter, Core Professional", "Fighter (Core) + professional")
    .replace("Melee 3, Computers 3", "3 Melee; Hacking (3)")
    .replace("300", "$300.00")
    .replace("Item: Sabre (damage 8)", "Gear:\nSabre - 8 dmg"),
    "Windows-1252": TEXT.replace("Melee 3", "Melee – 3").encode("cp1252"),
    "xlsx": spreadsheet(ROWS),
    "xlsx in two tabs": spreadsheet(ROWS[:5], ROWS[5:]),
}


@pytest.mark.parametrize("way", SAME)
def test_however_it_is_kept_it_is_the_same_character(way):
    assert character(SAME[way]) == KADE


def test_the_lines_can_come_in_any_order():
    for seed in range(5):
        assert character(separated(Random(seed).sample(ROWS, len(ROWS)), ";")).skills == KADE.skills


def test_the_game_is_told_from_the_contents_or_else_asked_for():
    assert character((SHEETS / "ozen.tsv").read_bytes()) == OZEN
    assert "Game: FAITH" in upload("Name: Kade\nHacking: 2").problems[0]
    assert upload("Name: Kade\nHacking: 2\ngame: Faith").document["skills"] == {"Hacking": 2}


def test_all_that_is_not_read_is_named_with_its_line():
    typed = f"My Ranger\n{TEXT}Age: 34\nSkills: Mele3 2, Charm\nItem: Rope (x2, frayed)\nMovement: 3"
    assert character(typed, unread=6) == replace(KADE, items=(*KADE.items, gear.Item("Rope", 2)))
    starts = [
        "1: “My Ranger”",
        "18, under Item: “Age: 34”",
        "19, under Skills: “Mele3 2”",
        "19, under Skills: “Charm”",
    ]
    starts += ["20, under Item: “Rope: frayed”", "21, under Movement: “3”"]
    for said, start in zip(upload(typed).unread, starts, strict=True):
        assert said.startswith(f"Line {start}")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Melee,2", "given twice"),
        ("Name,Bram", "given twice"),
        ("XP,1.200", "two ways"),
        ("XP,1,200", "whole number"),
        ("Charm,2.5", "whole number"),
        ("Talent,Shoot", "could be"),
    ],
)
def test_what_is_ambiguous_is_named_with_its_line(line, cause):
    (problem,) = upload(CSV + line).problems
    assert problem.startswith("Line 17: ")
    assert cause in problem


def test_a_remark_beside_a_value_is_not_taken_for_part_of_it():
    typed = separated([*([*row, "checked"] for row in ROWS), ["Charm", "about 2"]], ",")
    assert character(typed, unread=len(ROWS) + 1) == KADE
    assert "needs a number" in upload(typed).unread[-1]


def test_a_formula_with_no_result_is_not_taken_for_an_empty_cell():
    assert "Row 17: XP must be a whole number" in upload(spreadsheet([*ROWS, ["XP", "=1+1"]])).problems[0]


def packed(size):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("xl/workbook.xml", b" " * size)
    return out.getvalue()


REFUSED = {
    "unpacks to more": packed(tables.SHEET.unpacked + 1),
    "cannot open": packed(10),
    "100,000 cells": spreadsheet([[*[None] * 999, "x"]] * 101),
    "2,000 values": "Items: " + "Ax, " * 2_001,
    "Line 2 opens a quote": 'Name,Kade\nNotes,"Tall\nMelee,3',
    "Row 1 has a text of more than 10,000": spreadsheet([["Notes", "x" * 10_001]]),
    "over 262,144 characters": spreadsheet([["x" * 9_000] * 10] * 3),
    "no character": "Dear diary",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_read_is_refused_with_its_cause(cause):
    with pytest.raises(RuleError, match=cause):
        upload(REFUSED[cause])


PIECES = [
    *",;\"'=+-@>#*|:()\\\t\n ",
    *(
        '""',
        "\n\n",
        "x2",
        " 3",
        "1,200",
        "none",
        "Name",
        "Damage",
        "Melee",
        "human",
        "note ",
        "é",
        "🎲",
        "Level",
    ),
]


def awkward_character(seed):
    rng = Random(seed)

    def words(*, lines=False):
        said = "".join(rng.choices(PIECES, k=rng.randint(1, 6)))
        return (text.paragraphs if lines else text.one_line)(said) or "A"

    def names():
        return {text.fold(name): name for name in (words() for _each in range(rng.randint(0, 3)))}.values()

    game, sheet = rng.choice(list(games.pregens().values()))
    conditions = tuple(names())
    sheet = replace(
        sheet,
        name=words(),
        **{key: words(lines=True) for key in ("concept", "goal", "notes")},
        xp=rng.randrange(3),
        money=rng.choice([0, 1_200]),
        portrait=rng.choice(["", "https://example.com/a,b;c=1.png"]),
        items=tuple(
            gear.Item(n, rng.randint(1, 2), note=rng.choice(["", words()]), worn=rng.random() < 0.7)
            for n in names()
        ),
        macros={
            n: Action(min(sheet.skills), "Mind" if game is FAITH else "", damage=4, note=words())
            for n in names()
        },
        conditions=conditions,
        effects={name: Effect(2, -1) for name in conditions[:1]},
    )
    if game is FAITH:
        upgrades = tuple(Upgrade(name, "tech", 3, words(), "EVA", 1) for name in names())
        sheet = replace(sheet, gender=words(), upgrades=upgrades, physical=1, dead=rng.random() < 0.3)
    else:
        skill = f"{words()}z"
        sheet = replace(
            sheet,
            species=rng.choice(["", words()]),
            skills=sheet.skills | {skill: 2},
            categories={skill: "Social"},
            talents=(*sheet.talents, *(Talent(name, note=words(), health=2) for name in names())),
            hp_lost=rng.choice([0, 3, sheet.max_hp]),
            used=("nine_lives",),
            adjustments={"movement": -1},
        )
    return game, game.settle(checked(game.type, dump(sheet)))


@pytest.mark.parametrize("write", [writing.as_text, writing.as_csv])
def test_an_export_imports_to_an_equal_character(write):
    for seed in range(60):
        game, sheet = awkward_character(seed)
        data = write(games.write(game, sheet))
        assert character(data) == sheet, (seed, data.decode())


@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_of_an_export_is_a_formula_wherever_it_is_split(separator):
    for start in "=+-@":
        sheet = replace(KADE, name=f"{start}1", notes=f'{start}A1;{start}A2; {start}A3;"{start}A4\n{start}A5')
        data = writing.as_csv(games.write(RBF, sheet))
        split = csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator, skipinitialspace=True)
        assert [cell for row in split for cell in row if cell.startswith(start)] == []
        assert character(data) == sheet


def test_an_update_keeps_what_it_leaves_out():
    hurt = replace(KADE, hp_lost=4, xp=7, items=(*KADE.items, gear.Item("Loot")))
    given = {"Name": "Kade", "race": "Grai", "skills": {"hacking": 4, "Resilience": 2}, "items": ["sabre"]}
    skills = KADE.skills | {"Computers": 4, "Resilience": 2}
    assert sheet_update.updated(RBF, hurt, given, House()) == replace(hurt, species="Grai", skills=skills)
    assert sheet_update.updated(RBF, hurt, {"hp": hurt.max_hp}, House()) == replace(hurt, hp_lost=0)
    with pytest.raises(RuleError, match="Mage"):
        sheet_update.updated(RBF, hurt, {"skills": {"Cryomancy": 1}}, House())


def test_a_characters_own_export_changes_nothing():
    for seed in range(30):
        game, sheet = awkward_character(seed)
        assert sheet_update.updated(game, sheet, games.write(game, sheet), House()) == sheet, seed
