"""Closing what waited for someone who has gone."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.services.core.entities import Character, Record
from bot.services.core.game_table import GameTable
from bot.services.core.record_types import Call, CheckRoll, Contest
from rules.language import _


def victim(record: Record[Any]) -> int | None:
    """Give the number of whoever a roll's or a confrontation's damage falls on."""
    value = record.value
    if isinstance(value, CheckRoll):
        return record.row.character if value.check.role == "defense" else value.foe
    if isinstance(value, Contest) and value.play.winner is not None:
        return value.play.sides[1 - value.play.winner].who
    return None


async def drop_damage(table: GameTable, gone: Sequence[Character]) -> list[Record[Any]]:
    """Waive the damage that these had still to take, and give the records for the log."""
    numbers = {each.number for each in gone}
    closed = [record for record in await table.open_records() if victim(record) in numbers]
    for record in closed:
        record.value = replace(record.value, waived=True)
    victims = set(map(victim, closed))
    for character in gone:
        if character.number in victims:
            table.remark(character, _("Damage that was not yet applied is dropped."))
    return closed


async def excuse(table: GameTable, character: Character) -> None:
    """Stop every call from waiting for a character."""
    for record in await table.search(Call, open=True):
        rolls = {who: roll for who, roll in record.value.rolls.items() if roll or who != character.number}
        if rolls != record.value.rolls:
            record.value = replace(record.value, rolls=rolls)
            table.stale.add(record.number)
