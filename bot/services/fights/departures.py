"""Closing what waited for someone who has gone."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.services.core.entities import Character, Record
from bot.services.core.game_table import GameTable
from bot.services.core.record_value import RecordValue
from rules.language import _


def victim(record: Record[Any]) -> int | None:
    """Give the number of whoever a roll's or a confrontation's damage falls on."""
    value: RecordValue = record.value
    return value.victim(record.character)


async def drop_damage(table: GameTable, gone: Sequence[Character]) -> list[Record[Any]]:
    """Waive the damage that these had still to take, and give the records for the log."""
    numbers = {each.number for each in gone}
    closed, victims = [], set()
    for record in await table.open_records():
        value = record.value
        # A hit on several goes on without those who left.
        for number in numbers if value.damage_due else ():
            before, value = value, value.without(number)
            if value != before:
                victims.add(number)
        # With nobody left to take it, it is waived whole, so that its message still names them all.
        if (last := value.victim(record.character)) in numbers and record.value.damage_due:
            value = replace(record.value, waived=True)
            victims.add(last)
        if value != record.value:
            record.value = value
            closed.append(record)
    for character in gone:
        if character.number in victims:
            table.remark(character, _("Damage that was not yet applied is dropped."))
    return closed


async def excuse(table: GameTable, character: Character) -> None:
    """Stop every record from waiting for a character."""
    for record in await table.open_records():
        if (value := record.value.without(character.number)) != record.value:
            record.value = value
            table.stale.add(record.number)
