"""Working out someone's health as if an entry had never been, by playing the later ones again."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.services.core import differences, history
from bot.services.core.entities import Character
from bot.services.core.game_table import GameTable
from bot.services.core.undo_fields import UndoFields
from bot.services.undo import reversal
from bot.storage import log
from bot.storage.models import ChangeRow, EntryRow
from rules.errors import RuleError
from rules.fields import Document, checked, dump, load
from rules.intents import Intent
from rules.sheets import conditions

# The most changes to one character that are played again.
MOST_CHANGES = 300


class InTheWay(Exception):
    """A later entry cannot be played again. With no `change`, there are too many."""

    def __init__(self, change: ChangeRow | None = None, entry: EntryRow | None = None) -> None:
        self.later = [(change, entry)] if change and entry else []


@dataclass(frozen=True)
class _Player:
    """Plays logged changes on one character's stored fields."""

    table: GameTable
    character: Character
    fields: UndoFields

    def _sheet(self, document: Document) -> Any:
        return checked(self.character.kind.type, document)

    def moved(self, document: Document, old: Document, new: Document) -> Document:
        """Make the change from `old` to `new`, as far as the document allows."""
        return reversal.reverse(document, new, old, self.fields).document if old or new else document

    def _meant(self, document: Document, change: ChangeRow) -> Document:
        if not change.meant:
            return document
        sheet = self._sheet(document)
        for intent in change.meant:
            sheet = self.character.kind.play(sheet, load(Intent, intent), self.table.house)[0]
        return document | dump(sheet)

    def _settled(self, document: Document) -> Document:
        return document | dump(conditions.tidy(self.character.kind.settle(self._sheet(document))))

    def _is_at_limit(self, document: Document, name: str) -> bool:
        ceiling = self.character.kind.ceilings.get(name)
        return not document[name] or bool(
            ceiling and document[name] >= getattr(self._sheet(document), ceiling)
        )

    def again(
        self, document: Document, change: ChangeRow, was: Document, became: Document
    ) -> Document | None:
        """Play a change that once turned `was` into `became`. Give None if what it meant is not known."""
        if differences.flatten(document) == differences.flatten(was):
            return became
        kind, numbers = self.character.kind, self.character.kind.health_fields - {"conditions"}
        then = self._meant(was, change)
        old, new = (
            {name: value for name, value in side.items() if name not in numbers}
            for side in differences.between(then, became)
        )
        then = self._settled(self.moved(then, old, new))
        now = self._settled(self.moved(self._meant(document, change), old, new))
        # What its intents do not account for is taken as it stands if it met the same number.
        for name in (each for each in numbers if then[each] != became[each]):
            if now[name] == then[name]:
                now[name] = became[name]
            elif name not in kind.amounts:
                continue
            elif change.meant is not None or self._is_at_limit(became, name):
                return None
            else:
                now[name] = max(0, now[name] + became[name] - then[name])
                if now[name] and name in kind.ceilings and self._is_at_limit(now, name):
                    return None
        return self._settled(now)


async def _since(table: GameTable, subject: int, entry: int) -> list[tuple[ChangeRow, EntryRow]]:
    """List a subject's changes from an entry on, or from the earliest entry that one of them undid."""
    while True:
        found = await log.history_from(table.session, table.id, subject, entry, MOST_CHANGES + 1)
        if len(found) > MOST_CHANGES:
            raise InTheWay
        if (earliest := min((by.reverses or entry for _change, by in found), default=entry)) >= entry:
            return found
        entry = earliest


def _touches_health(character: Character, changes: Sequence[ChangeRow]) -> bool:
    fields = character.kind.health_fields
    return any(each.meant or not fields.isdisjoint(each.after) for each in changes)


def _health_of(character: Character, played: Document, document: Document) -> Document:
    """Give a document with the health that was played, its devices' too."""
    result = document | {name: played[name] for name in character.kind.health_fields}
    if "items" in document:
        taken = {item["name"]: item["acs"] for item in played["items"]}
        result["items"] = [
            item | {"acs": min(item["energy"], taken.get(item["name"], item["acs"]))}
            for item in document["items"]
        ]
    return result


async def health(
    table: GameTable,
    character: Character,
    fields: UndoFields,
    change: ChangeRow,
    document: Document,
    *,
    counts: bool,
) -> Document:
    """Give `document` with the health that it would have if `change` counted, or if it had never been."""
    try:
        found = await _since(table, character.number, change.entry)
    except InTheWay:
        if _touches_health(character, [change]):
            raise
        return document
    if not _touches_health(character, [each for each, _by in found]):
        return document
    player, states = _Player(table, character, fields), [character.document()]
    async for each, _by in table.one_by_one(reversed(found)):
        states.insert(0, player.moved(states[0], each.after, each.before or {}))
    played = states[0]
    async for at, (each, by) in table.one_by_one(enumerate(found)):
        if by.reverses or not (counts if by.id == change.entry else await history.stands(table, by)):
            continue
        try:
            after = player.again(played, each, states[at], states[at + 1])
        except RuleError:
            after = None
        if after is None:
            raise InTheWay(each, by)
        played = after
    return _health_of(character, played, document)
