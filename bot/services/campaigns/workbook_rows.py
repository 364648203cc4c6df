"""What a workbook's rows would change, and a campaign's entries as rows."""

import hashlib
from collections.abc import AsyncIterator, Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

from pydantic_core import to_json

from bot.services.core.game_table import GameTable
from bot.services.inventory import gear
from bot.services.npcs.record_types import Encounter, SavedNpc
from bot.services.npcs.saving import Preparations
from rules import homebrew, text
from rules.actions.effects import AIMING, COVER
from rules.errors import RuleError
from rules.fields import Document, checked, dump
from rules.homebrew import Entry
from rules.house_rules import LISTS, House
from rules.language import _
from rules.rbf.catalogue import Book
from rules.words import condition_names
from rules.workbook import actions, reading
from rules.workbook.columns import KINDS, Kind
from rules.workbook.reading import Workbook


class Change(NamedTuple):
    """An entry's name and options, before and after."""

    kind: Kind
    before: Document | None
    after: Document
    entry: Entry


@dataclass
class Plan:
    """What a workbook would do. `same` counts the rows that change nothing."""

    changes: list[Change] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    same: int = 0

    @cached_property
    def digest(self) -> str:
        """Tells these changes from any others."""
        changes = [(each.kind.key, each.before, each.after) for each in self.changes]
        return hashlib.sha256(to_json(changes)).hexdigest()


def _options(kind: Kind, entry: Entry) -> Document:
    """Give an entry's name, and a value for each column."""
    fields = {"category": entry.value} if kind.key == "skills" else vars(entry.value)
    fields = fields | {"name": entry.name, "secret": entry.secret, "stats": fields.get("line")}
    return {key: fields[key] for key in ("name", *(each.key for each in kind.columns))}


def _built_in(house: House) -> Callable[[Kind, str], Document]:
    """Give a function for what a name stands for without its row, as a skill's Expert talent does."""
    known: dict[str, Mapping[str, object]] = {
        "talents": Book.default().amended(house.skills, {}).talents,
        "conditions": {each.name: each for each in (COVER, AIMING)},
    }
    return lambda kind, name: vars(known[kind.key][name]) if name in known.get(kind.key, ()) else {}


def _saved(prepared: Preparations, key: str) -> dict[str, Any]:
    return prepared.npcs if key == "npcs" else prepared.encounters


async def entries(table: GameTable) -> dict[str, list[Document]]:
    """Give each kind's rows. They leave out what an empty cell would say."""
    prepared, built_in, rows = await Preparations.load(table), _built_in(table.house), {}
    for key, kind in KINDS.items():
        if key in LISTS:
            found = homebrew.entries_of(table.house, key)
        else:
            found = [
                Entry(key, each.value.name, each.value) for each in reversed(_saved(prepared, key).values())
            ]
        always = {"name", *(each.key for each in kind.columns if each.stays)}
        rows[key] = [
            {
                name: "-" if value in ("", None) and name not in always else value
                for name, value in _options(kind, entry).items()
                if name in always or value != built_in(kind, entry.name).get(name, kind.defaults[name])
            }
            async for entry in table.one_by_one(found)
        ]
    return rows


class _Importer:
    """Puts each row through its command's rule. Later kinds can name what earlier ones add."""

    def __init__(self, table: GameTable, book: Workbook, prepared: Preparations) -> None:
        self.table, self.book, self.prepared = table, book, prepared
        self.plan = Plan(problems=list(book.problems))

    def _rows(self, kind: Kind) -> list[tuple[str, str, dict[str, str]]]:
        tables = (each for each in self.book.tables if each.kind == kind.key)
        return [
            (row[0], row[1], dict(zip(t.columns, row[2:], strict=False))) for t in tables for row in t.rows
        ]

    def _npc(self, _house: House, name: str, given: Document) -> Entry:
        old = self.prepared.npcs.get(text.fold(name))
        if old and "game" in given:
            given = {"stats": old.value.line} | given
        npc, _old = self.prepared.npc(name, *map(given.get, ("stats", "game", "ally", "note")))
        return Entry("npcs", npc.name, checked(SavedNpc, dump(npc)))

    def _encounter(self, _house: House, name: str, given: Document) -> Entry:
        old = self.prepared.encounters.get(text.fold(name))
        enemies = given.get("enemies", old.value.enemies if old else "")
        encounter, _old = self.prepared.encounter(name, enemies, given.get("note"))
        return Entry("encounters", encounter.name, checked(Encounter, dump(encounter)))

    def _rule(self, kind: Kind) -> homebrew.Rule:
        if kind.key == "talents":
            known = self.table.house.whole_book.talents
            new = (
                text.one_line(name)
                for _place, name, _cells in self._rows(kind)
                if not text.spelt(name, known)
            )
            return partial(homebrew.talent, names=text.Index(dict.fromkeys([*known, *new])))
        skills = text.Index(gear.skill_names(self.table, None))
        rules: dict[str, homebrew.Rule] = {
            "skills": homebrew.skill,
            "upgrades": homebrew.upgrade,
            "prices": partial(homebrew.item, skills=skills),
            "actions": partial(actions.action, skills=skills),
            "conditions": homebrew.condition,
            "npcs": self._npc,
            "encounters": self._encounter,
        }
        return rules[kind.key]

    def _known(self, kind: Kind, name: str) -> Entry | None:
        if kind.key == "skills":
            found = text.spelt(name, skills := self.table.house.book.skills)
            return Entry(kind.key, found, skills[found]) if found else None
        if kind.key in LISTS:
            name = condition_names.as_added(name) if kind.key == "conditions" else name
            return homebrew.own(self.table.house, kind.key, name)
        record = _saved(self.prepared, kind.key).get(text.fold(name))
        return Entry(kind.key, record.value.name, record.value) if record else None

    async def _changed(self, kind: Kind) -> AsyncIterator[tuple[str, Entry | None, Entry]]:
        """Give the place of each good row that changes something, with its entry before and after."""
        house, rule, seen = self.table.house, self._rule(kind), dict[str, str]()
        built_in = _built_in(house) if kind.key == "talents" else _built_in(House())
        async for place, name, cells in self.table.one_by_one(self._rows(kind)):
            try:
                old = self._known(kind, name)
                now = _options(kind, old) if old else None
                given = reading.options(kind, cells, now, built_in(kind, old.name) if old else {})
                new = old if old and not given else rule(house, old.name if old else name, given)
                if (first := seen.setdefault(text.fold(new.name), place)) is not place:
                    said = _("{name} has a row already ({place}). Keep one.")
                    raise RuleError(said.format(name=new.name, place=first))
            except RuleError as error:
                self.plan.problems.append(reading.at(place, error))
            else:
                if new == old:
                    self.plan.same += 1
                else:
                    yield place, old, new

    def _without_orphans(self, found: list[tuple[str, Entry | None, Entry]]) -> None:
        """Leave out the talents that come after one whose own row is left out."""
        known = {None, *self.table.house.whole_book.talents, *(new.name for _place, _old, new in found)}
        waiting = [each for each in found if not each[1] or each[1].value.after != each[2].value.after]
        while orphans := [each for each in waiting if each[2].value.after not in known]:
            for place, old, new in orphans:
                said = _("It comes after {talent}, whose row is left out.").format(talent=new.value.after)
                self.plan.problems.append(reading.at(place, said))
                known -= set() if old else {new.name}
            waiting = [each for each in waiting if each not in orphans]
            found[:] = [each for each in found if each not in orphans]

    async def take(self, kind: Kind) -> None:
        """Make one kind's changes at the table."""
        found = [each async for each in self._changed(kind)]
        if kind.key == "talents":
            self._without_orphans(found)
        changes = [
            Change(kind, _options(kind, old) if old else None, _options(kind, new), new)
            async for _place, old, new in self.table.one_by_one(found)
        ]
        self.plan.changes += changes
        await _make(self.prepared, changes)


async def _make(prepared: Preparations, changes: list[Change]) -> None:
    table = prepared.table
    table.campaign.house = homebrew.put(
        table.house, (each.entry for each in changes if each.kind.key in LISTS)
    )
    async for key, name, value, _secret in table.one_by_one(
        c.entry for c in changes if c.kind.key not in LISTS
    ):
        records, (most, too_many) = _saved(prepared, key), value.limit
        if old := records.get(text.fold(name)):
            # The number of an edition that a trial gave out was never taken.
            renewed = key == "npcs" and value.edition != old.value.edition
            old.value = replace(value, edition=table.campaign.next_number()) if renewed else value
        elif len(records) < most:
            records[text.fold(name)] = table.add_record(value)
        else:
            raise RuleError(_(too_many).format(limit=most))


async def carry_out(table: GameTable, book: Workbook, tried: Plan | None = None) -> Plan:
    """Make a workbook's changes at the table, without logging them. `tried` is what a trial has found."""
    importer = _Importer(table, book, await Preparations.load(table))
    if tried:
        await _make(importer.prepared, tried.changes)
        return tried
    # An action can name a condition.
    for kind in sorted(KINDS.values(), key=lambda each: each.key == "actions"):
        if any(each.kind == kind.key for each in book.tables):
            await importer.take(kind)
    return importer.plan
