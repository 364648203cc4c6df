"""Who may undo an entry: a GM any, and a player what is theirs alone or has not moved on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, cast

from bot.services.core import game_hooks, last_action
from bot.services.core.differences import ITEM
from bot.services.core.entities import Character, Record, Subject
from bot.services.core.game_table import GameTable
from bot.services.core.undo_fields import UndoFields
from bot.storage.models import ChangeRow, EntryRow
from rules.errors import RuleError
from rules.fields import Document
from rules.language import _


@dataclass(frozen=True)
class SubjectChange:
    """What an entry did to one subject, and the latest changes to that subject since.

    `before` is None for a character whom the entry made.
    """

    subject: Subject
    before: Document | None
    after: Document
    later: Sequence[tuple[ChangeRow, EntryRow]]
    # The change as it was first made, of which this may be an undo or a redo.
    first: ChangeRow | None = None

    @property
    def fields(self) -> set[str]:
        """The fields that changed."""
        return {*(self.before or ()), *self.after}

    @cached_property
    def undo_fields(self) -> UndoFields:
        """How the subject's fields go back, as its game or its record type says."""
        subject = self.subject
        if isinstance(subject, Record):
            return cast(UndoFields, subject.value.undo_fields)
        if not isinstance(subject, Character):
            return UndoFields(
                lists=(
                    "hidden",
                    "clock.joined",
                    "clock.absent",
                )
            )
        own = game_hooks.of_character(subject).undo_fields
        return replace(
            own,
            amounts=subject.kind.amounts,
            lists=("conditions", *own.lists),
            side_effects=("chosen", *self._effects_gained, *own.side_effects),
        )

    @property
    def _effects_gained(self) -> list[str]:
        """The effects that came with a new condition. They go with it, however far they have counted down."""
        had = (self.before or {}).get("conditions", ())
        return [f"effects.{name}" for name in self.after.get("conditions", ()) if name not in had]

    @property
    def main_fields(self) -> set[str]:
        """The fields that changed, without the side effects."""
        return self.fields - set(self.undo_fields.side_effects)

    @property
    def gained(self) -> bool:
        """Whether the subject came by money, an item or a new player."""
        return "owner" in self.fields or any(each > 0 for each in self.goods)

    @property
    def goods(self) -> list[int]:
        """By how much its money, and each of its items, rose or fell."""

        def amount(side: Document | None, field: str) -> Any:
            value = (side or {}).get(field, 0)
            return value["quantity"] if isinstance(value, dict) else value

        goods = (
            field for field in self.fields if field.partition(".")[0] == "money" or field.startswith(ITEM)
        )
        return [amount(self.after, each) - amount(self.before, each) for each in goods]


def _sheets(steps: Sequence[SubjectChange]) -> list[tuple[Character, SubjectChange]]:
    changed = (step for step in steps if step.fields or step.before is None)
    return [(s.subject, s) for s in changed if isinstance(s.subject, Character) and not s.subject.is_npc]


def _gives_back(table: GameTable, sheets: Sequence[tuple[Character, SubjectChange]]) -> bool:
    """Say whether the entry was a deal or a gift, and all that it gave went to the caller."""
    receivers = [character for character, step in sheets if step.gained]
    deal = len(sheets) > 1 or any("owner" in step.fields for _character, step in sheets)
    return deal and bool(receivers) and all(map(table.owns, receivers))


def _has_moved_on(table: GameTable, entry: EntryRow, character: Character, step: SubjectChange) -> bool:
    """Say whether the entry's author, or the other player, has done anything since."""
    mine, theirs = table.last_action, last_action.read(table.campaign.row, character.row.owner_id)
    still_my_last = mine is not None and (mine.kind, mine.number) == ("entry", entry.id)
    return bool(not still_my_last or step.later or (theirs and theirs.entries >= entry.id))


def _require_this_scene(table: GameTable, entry: EntryRow, steps: Sequence[SubjectChange]) -> None:
    for step in steps:
        roll, allowed = step.subject, step.undo_fields.after_the_scene
        paid = allowed is not None and not step.fields <= set(allowed)
        if paid and isinstance(roll, Record) and roll.scene != table.campaign.clock.stamp:
            sentence = _(
                "That roll was in an earlier scene, so only a GM can take it back: /undo entry:{entry}"
            )
            raise RuleError(sentence.format(entry=entry.number))


def require(table: GameTable, entry: EntryRow, steps: Sequence[SubjectChange]) -> None:
    """Refuse a caller who may not undo this entry."""
    sheets = _sheets(steps)
    own = entry.member_id == table.caller.member_id and not entry.by_gm
    others = [(character, step) for character, step in sheets if not table.owns(character)]
    if table.is_gm:
        if others or not own:
            table.require_gm()
        return
    if not entry.by_gm and _gives_back(table, sheets):
        return
    if entry.kind == "help" and len(others) < len(sheets) and not own:
        return
    if not own:
        if not entry.number:
            table.require_gm()
        sentence = _("Entry {entry} is not your own. Ask a GM for /undo entry:{entry}")
        raise RuleError(sentence.format(entry=entry.number))
    for character, step in others:
        if _has_moved_on(table, entry, character, step):
            sentence = _(
                "Entry {entry} cannot be undone by you alone: it changed {name}, who is not yours, and play "
                "has moved on. Ask their player or a GM for /undo entry:{entry}"
            )
            raise RuleError(sentence.format(entry=entry.number, name=character.name))
    _require_this_scene(table, entry, steps)
