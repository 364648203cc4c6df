"""Each reader of typed text or of a file, under mangled input. It may refuse, but not crash or take long."""

import ast
import gc
import io
import os
import time
import zipfile
from contextlib import suppress
from pathlib import Path
from random import Random

import openpyxl

from rules import games
from rules.actions import amounts, roll_line
from rules.errors import RuleError
from rules.fights import npcs
from rules.house_rules import House
from rules.maps import squares
from rules.rolls import dice
from rules.sheets import gear
from rules.typed_sheet import reading
from rules.words import name_lists, vocabulary
from rules.workbook import reading as workbook
from tests.benchmarks.measure import ms, verdict
from tests.rules import layouts
from tests.rules.samples import SHEETS
from tests.rules.test_roll_line import NAMES

# The most that Discord lets anyone type into an option.
_LONGEST = 6_000
_ODD = [*" \t\n\r,;:|()[]\"'“’*_#>=+-x×.0199·•$€\\\0é\u0301\u202e😀", "  ", ": ", " - ", " and ", "9" * 30]
_TAKEN = ["Thug 1", "Thug 2", "Guard 3", "Voss, the Elder", "Mira and Rook"]
_BOOK = "Item,damage,skill,price,note\nSabre,1d8+2,Melee,120,Old\nRope,,,5,\n"


def _strings(*files):
    """List the texts in some files of tests."""
    trees = (ast.parse((Path(__file__).parents[1] / each).read_bytes()) for each in files)
    values = (node.value for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return [each for each in values if isinstance(each, str) and each]


def _mangled(rng, typed, others):
    for _ in range(rng.randint(1, 4)):
        start = rng.randint(0, len(typed))
        end = start + rng.choice([0, 1, 2, 5, 20, 200])
        piece, many = typed[start:end], rng.choice([2, 30, _LONGEST // (end - start + 1)])
        odd = rng.choice(_ODD)
        new = ["", piece.swapcase(), piece * many, odd, odd * many, rng.choice(others)]
        typed = (typed[:start] + rng.choice(new) + typed[end:])[:_LONGEST]
    return typed


def _sheet(data):
    upload = reading.read(data, House())
    games.read(upload.document, House())


def _in_a_spreadsheet(read, rows):
    """Give a reader of a spreadsheet's first tab, as XML, and a sample of that."""
    book, tab = openpyxl.Workbook(), "xl/worksheets/sheet1.xml"
    for row in rows:
        book.active.append(row.split(","))
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as whole:
        parts = {name: whole.read(name) for name in whole.namelist()}

    def with_tab(typed):
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as whole:
            for name, data in (parts | {tab: typed.encode()}).items():
                whole.writestr(name, data)
        read(packed.getvalue())

    return with_tab, [parts[tab].decode()]


def _enemies(typed):
    for maker in (game.npcs for game in games.GAMES.values()):
        for part in npcs.mentions(typed, ["Zombie", "Voss, the Elder"], maker.words):
            for group in npcs.parse(part, maker.words, maker.example) if isinstance(part, str) else ():
                maker.make(group.names(_TAKEN)[0], group)


def _small(typed):
    for read in (dice.read, amounts.read, squares.read_many, squares.read_size):
        with suppress(RuleError):
            read(typed)
    vocabulary.number("It", typed)


def _lists(typed):
    name_lists.split(typed, _TAKEN)
    gear.counted(typed, None, ["Rope"])


def _readers():
    """Give each reader by its name, with samples to start from."""
    sheets = [layouts.Writer(Random(n)).sheet(game) for n in range(30) for game in games.GAMES]
    sheets += _strings("rules/test_sheet_layouts.py", "rules/test_typed_sheets.py")
    enemies, rolls = _strings("rules/test_enemy_lines.py"), _strings("rules/test_roll_line.py")
    small = _strings("rules/test_dice.py", "rules/maps/test_geometry.py", "rules/actions/test_actions.py")
    in_json = [each.read_text("utf-8") for each in sorted(SHEETS.glob("*.json"))]
    rows = (SHEETS / "kade.csv").read_text("utf-8-sig").splitlines()
    return {
        "Typed sheets": (lambda typed: _sheet(typed.encode()), sheets),
        "JSON sheets": (lambda typed: _sheet(typed.encode()), in_json),
        "Sheets as .xlsx": _in_a_spreadsheet(_sheet, rows),
        "Workbooks as CSV": (lambda typed: workbook.read(typed.encode()), [_BOOK]),
        "Workbooks as .xlsx": _in_a_spreadsheet(workbook.read, _BOOK.splitlines()),
        "Enemy lines": (_enemies, enemies),
        "Roll lines": (lambda typed: roll_line.read(typed, NAMES), rolls),
        "Lists of names, and counts": (_lists, enemies),
        "Dice, amounts, squares and numbers": (_small, small),
    }


def _seconds(read, typed):
    began = time.process_time()
    with suppress(RuleError):
        read(typed)
    return time.process_time() - began


def _fuzz(read, samples, seconds):
    """Give how many inputs were tried, the crashes, and the slowest inputs, each after its time."""
    rng, tried, crashes, slowest = Random(1), 0, [], [(0, samples[0])]
    # Nothing is timed until it has been loaded and compiled.
    for each in samples:
        _seconds(read, each)
    end = time.process_time() + seconds
    while time.process_time() < end:
        if (tried := tried + 1) % 50 == 0:
            gc.collect(1)
        typed = _mangled(rng, rng.choice(samples) if tried % 20 else rng.choice(slowest)[1], samples)
        try:
            if (took := _seconds(read, typed)) > slowest[-1][0]:
                slowest = sorted([*slowest, (min(took, _seconds(read, typed)), typed)], reverse=True)[:20]
        except Exception as error:
            crashes.append(f"{error!r:.200} from {typed!r:.300}")
    return tried, crashes, slowest


async def fuzz():
    """Mangled input for each reader, for two minutes each, or SECONDS_EACH."""
    for name, (read, samples) in _readers().items():
        tried, crashes, ((took, typed), *_) = _fuzz(read, samples, int(os.environ.get("SECONDS_EACH", 120)))
        print(f"{name}: {tried:,} inputs, {len(crashes)} crashes", *crashes[:3], sep="\n  ")
        print(f"  Slowest {ms(took)} (under 0.2 s: {verdict(took < 0.2)}): {typed!r:.80}", flush=True)
