"""Finding the tables in a workbook or a CSV file, and reading their cells. Nothing is guessed."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rules import limits, text
from rules.actions import amounts
from rules.errors import RuleError
from rules.fields import Document
from rules.files import tables
from rules.files.tables import Row
from rules.language import COMMAND, T_, _, in_every_language, pgettext, term
from rules.text import is_clear
from rules.words import vocabulary
from rules.workbook.columns import KINDS, NAME, Column, Kind

# How many rows can stand above the headings.
_TITLE_ROWS = 10
_TOTAL = T_("total, totals, sum")
_TICKED, _UNTICKED = T_("y, x, ✓, ✔"), "n"


@dataclass(frozen=True)
class Table:
    """Entries of one kind. Each row is its place in the file, a name, and a cell for each of `columns`."""

    kind: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Workbook:
    """A file's tables, and what is wrong with the parts that are left out."""

    tables: tuple[Table, ...]
    problems: tuple[str, ...]


def at(place: str, problem: object) -> str:
    """Put a problem after its place."""
    return f"{place}: {problem}"


def _bare(heading: str) -> str:
    return text.unaccented(heading.replace("_", " ").replace("-", " ")).strip(" :?*")


def _named(heading: str) -> Kind | None:
    bare = _bare(heading)
    return next((each for each in KINDS.values() if bare in text.spellings(each.words)), None)


def _headings(rows: Sequence[Row], title: str = "") -> tuple[Kind, int] | None:
    """Find a table's kind, and which row has its headings. A title above them may look like one heading."""
    titled, found = _named(title), []
    for index, row in enumerate(rows[:_TITLE_ROWS]):
        cells = [_bare(each) for each in row.cells if each]
        named = dict.fromkeys(titled if each in NAME.spellings else _named(each) for each in cells)
        # `Skill` heads a table of skills, and is also a column of others. The most fitting kind wins.
        for kind in filter(None, named):
            known = sum(cell in kind.by_heading for cell in cells)
            found.append(((known, len(cells) > 1, -index), kind, index))
    return max(found, key=lambda each: each[0])[1:] if found else None


def _columns(kind: Kind, headings: Sequence[str]) -> dict[str, int]:
    """Give the place of each option among the headings, or refuse a heading that is not one."""
    known = kind.by_heading | dict.fromkeys([*NAME.spellings, *text.spellings(kind.words)], NAME.key)
    places: dict[str, int] = {}
    for place, heading in enumerate(headings):
        if heading and (key := known.get(_bare(heading))) is None:
            said = _("There is no column called {typed}. Rename it to {names}, or delete it.")
            names = text.listing((each.key for each in kind.columns), "or", most=len(kind.columns))
            raise RuleError(said.format(typed=text.quote(heading), names=names))
        if heading and key and places.setdefault(key, place) != place:
            raise RuleError(_("{place} is given twice. Keep one.").format(place=text.quote(heading)))
    return places


def _table(rows: Sequence[Row], title: str, problems: list[str]) -> Table | None:
    if not (found := _headings(rows, title)):
        said = _("I find no headings here. The first one must be {names}.")
        names = text.listing((each.heading for each in KINDS.values()), "or")
        problems.append(at(rows[0].place, said.format(names=names)))
        return None
    kind, start = found
    try:
        places = _columns(kind, rows[start].cells)
    except RuleError as error:
        # Without the column, its rows would say something else: a secret one would be public.
        problems.append(at(rows[start].place, text.sentences(str(error), _("Its whole table is left out."))))
        return None
    above = (row for row in rows[:start] if sum(map(bool, row.cells)) > 2)
    problems += (at(row.place, _("It stands above the headings. Move it below them.")) for row in above)
    places, hints, kept = {NAME.key: places[NAME.key]} | places, in_every_language(_, NAME.hint), []
    for row in rows[start + 1 :]:
        cells = dict(enumerate(row.cells))
        own = [cells.pop(place, "") for place in places.values()]
        if (
            own[0] in hints
            or (text.one_line(own[0]).startswith("# ") and row is rows[start + 1])
            or row.cells == rows[start].cells
        ):
            continue
        if row is rows[-1] and text.means(own[0].rstrip(":"), _TOTAL):
            problems.append(
                at(row.place, _("That looks like a sum, and not an entry. Delete it, or rename it."))
            )
        elif stray := next(filter(None, cells.values()), None):
            said = _("{typed} is under no heading. Move it, or delete it.")
            problems.append(at(row.place, said.format(typed=text.quote(stray))))
        else:
            kept.append((row.place, *own))
    return Table(kind.key, tuple(places)[1:], tuple(kept))


def _csv(words: str) -> list[Row]:
    """Split text at whichever separator gives it the most headings. It may come from a chat's code block."""
    words = re.sub(r"(?m)^```\w*(?=\r?$)", "", words)

    def headings(separator: str) -> int:
        rows = list(
            tables.of_csv("\n".join(words.splitlines()[: 5 * _TITLE_ROWS]), separator, tables.WORKBOOK)
        )
        return len(rows[found[1]].cells) if (found := _headings(rows)) else 0

    tables.require_closed_quotes(words, separator := max(",;\t|", key=headings))
    return list(tables.of_csv(words, separator, tables.WORKBOOK))


def read(data: bytes) -> Workbook:
    """Find the tables in an .xlsx or a CSV file."""
    if tables.is_spreadsheet(data):
        tabs = tables.of_spreadsheet(data, tables.WORKBOOK)
    else:
        tabs = [tables.Tab("", False, _csv(tables.decode(data)))]
    problems = [at(tab.title, _("That tab is hidden, so it is not read.")) for tab in tabs if tab.hidden]
    found = [table for tab in tabs if tab.rows and (table := _table(tab.rows, tab.title, problems))]
    for key, count in Counter(table.kind for table in found for _row in table.rows).items():
        if count > limits.HOMEBREW:
            said = _("That has {count:,} rows, and a campaign can have {most:,} entries of a kind.")
            raise RuleError(at(_(KINDS[key].title), said.format(count=count, most=limits.HOMEBREW)))
    return Workbook(tuple(found), tuple(problems))


def _value(column: Column, typed: str) -> object:
    what = text.quote(column.key)
    if column.takes == "number" or (column.takes == "amount" and re.fullmatch(r"[\d.,' ]+", typed)):
        return vocabulary.number(what, typed)
    if column.takes == "amount":
        return amounts.read(typed)
    if column.takes == "yes or no":
        return text.means(typed, _TICKED) or (text.fold(typed) != _UNTICKED and text.yes(what, typed))
    if isinstance(column.takes, str):
        return typed
    # Discord's list of commands has its own words for the choices.
    listed = (c for c in column.takes if text.exact(typed, in_every_language(pgettext, COMMAND, c)))
    if (choice := text.spelt(typed, column.takes) or next(listed, None)) is None:
        said = _("{what} must be {names}, not {typed}.")
        names = text.listing(map(term, column.takes), "or")
        raise RuleError(said.format(what=what, names=names, typed=text.quote(typed)))
    return choice


def options(kind: Kind, cells: dict[str, str], now: Document | None, built_in: Document) -> Document:
    """Give the options that a row's cells stand for, without those that the entry has `now`.

    An empty cell is as the `built_in` entry of that name has it, or else the default. A `-` is the default.
    """
    given: Document = {}
    for column in kind.columns:
        if typed := cells.get(key := column.key):
            given[key] = kind.defaults[key] if is_clear(typed) else _value(column, typed)
        elif now and key in cells and not column.stays:
            given[key] = built_in.get(key, kind.defaults[key])
    return {key: value for key, value in given.items() if not now or value != now[key]}
