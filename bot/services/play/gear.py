"""Items and money."""

from collections.abc import Mapping
from dataclasses import replace

from bot.services.core import game_hooks, ledger, roster
from bot.services.core.entities import Character
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from rules import gear, limits, text
from rules.errors import RuleError
from rules.fields import checked, dump
from rules.gear import Item
from rules.language import _
from rules.overrule import is_clear
from rules.sheet import Sheet, change_money


def _carry(table: GameTable, character: Character, items: gear.Items) -> None:
    character.sheet = replace(character.sheet_as(Sheet), items=items)
    table.remark(character, character.game.warning(character.sheet))


def skill_names(table: GameTable, character: Character) -> dict[str, str]:
    """Give each name of a skill that a character's weapon could use, with the skill that it means."""
    skills = character.game.skills(character.sheet, table.house)
    return game_hooks.skill_aliases(skills) | {skill: skill for skill in skills}


def _described(
    table: GameTable, character: Character, fields: Mapping[str, object], old: Item | None = None
) -> Item:
    """Build an item from options. Only a skill that was typed now has to be known here."""
    cleared = {key: "" for key in ("skill", "note") if key in fields and is_clear(str(fields[key]))}
    item = checked(Item, {**(dump(old) if old else {}), **fields, **cleared})
    if item.skill and "skill" in fields:
        item = replace(item, skill=text.find(item.skill, skill_names(table, character), _("skill")))
    return replace(item, acs=min(item.acs, item.energy))


def _require_ordinary(table: GameTable, item: Item, *known: Item) -> None:
    """Leave it to a GM to make gear stronger than the ordinary for nothing."""
    if not (table.house.options.approval and gear.outdoes(item, gear.ORDINARY, *known)):
        return
    if not table.is_gm:
        said = _(
            "Unpaid gear with more than {damage} damage, {armour} armour or {energy} energy needs a GM. "
            "Buy it with /item add and its price, or ask a GM for /award item or /item edit."
        )
        raise RuleError(said.format(**dump(gear.ORDINARY)))
    table.require_gm()


async def _holder(table: GameTable, name: str | None) -> tuple[Character, Sheet]:
    character = await roster.controlled(table, name)
    return character, character.sheet_as(Sheet, _("NPCs have no items or money."))


async def _receiver(table: GameTable, giver: Character, name: str) -> tuple[Character, Sheet]:
    if (receiver := await roster.find(table, name)) is giver:
        raise RuleError(_("{name} has it already. Name another character.").format(name=giver.name))
    return receiver, receiver.sheet_as(Sheet, _("To get rid of it, use /item remove or /money."))


async def add(table: GameTable, name: str | None, fields: Mapping[str, object], pay: bool) -> Receipt:
    """Add an item, and pay its price unless told not to."""
    character, sheet = await _holder(table, name)
    item = _described(table, character, fields)
    if fields.keys() <= {"name", "quantity", "price"}:
        item = gear.another(sheet.items, item)
    elif not (pay and item.price):
        _require_ordinary(table, item)
    if pay:
        character.sheet = change_money(
            sheet, -item.price * item.quantity, _("If it was free, add pay:False.")
        )
    _carry(table, character, gear.add(sheet.items, item))
    return await ledger.record(table, _("Item bought") if pay and item.price else _("Item added"))


async def remove(table: GameTable, name: str | None, typed: str, quantity: int) -> Receipt:
    """Drop, use up or lose an item."""
    character, sheet = await _holder(table, name)
    _carry(table, character, gear.remove(sheet.items, gear.find(sheet.items, typed), quantity))
    return await ledger.record(table, _("Item removed"))


async def edit(table: GameTable, name: str | None, typed: str, fields: Mapping[str, object]) -> Receipt:
    """Change what an item is, or whether it is worn."""
    character, sheet = await _holder(table, name)
    old = gear.find(sheet.items, typed)
    new = _described(table, character, fields, old)
    _require_ordinary(table, new, old)
    if new == old:
        raise RuleError(
            _("That leaves {name} as it is. Add an option to change, such as damage or worn.").format(
                name=old.name
            )
        )
    _carry(table, character, gear.swap(sheet.items, old, new))
    return await ledger.record(table, _("Item edited"))


async def give(table: GameTable, name: str | None, typed: str, to: str, quantity: int) -> Receipt:
    """Hand an item to another character."""
    giver, sheet = await _holder(table, name)
    receiver, theirs = await _receiver(table, giver, to)
    item = gear.find(sheet.items, typed)
    _carry(table, giver, gear.remove(sheet.items, item, quantity))
    _carry(table, receiver, gear.receive(theirs.items, replace(item, quantity=quantity)))
    return await ledger.record(table, _("Item given"))


async def money(
    table: GameTable, name: str | None, change: int, to: str | None, reason: str | None
) -> Receipt:
    """Gain or spend money or, with `to`, hand that much to another character."""
    amount = limits.within(_("The amount"), abs(change))
    character, sheet = await _holder(table, name)
    character.sheet = change_money(sheet, -amount if to else change)
    if to is None:
        return await ledger.record(table, _("Money {change:+,}").format(change=change), reason)
    receiver, theirs = await _receiver(table, character, to)
    if receiver.game is not character.game:
        raise RuleError(_("Money from different games does not mix. A GM can use /award money instead."))
    receiver.sheet = change_money(theirs, amount)
    return await ledger.record(table, _("Payment of {amount:,}").format(amount=amount), reason)
