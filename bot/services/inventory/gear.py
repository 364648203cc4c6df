"""Items and money."""

from collections.abc import Mapping
from dataclasses import replace
from typing import cast

from bot.services.core import game_hooks, ledger, roster
from bot.services.core.entities import Character
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.inventory import inventories, stash
from bot.services.inventory.inventories import Inventory
from rules import homebrew, limits, text
from rules.actions import amounts
from rules.errors import RuleError
from rules.fields import checked, dump
from rules.language import _
from rules.sheets import gear, repertoire
from rules.sheets.gear import Item
from rules.sheets.sheet import Sheet
from rules.text import is_clear

# With no options but these, a name that is carried means more of that item, at the same price.
_SAME_ITEM = {"name", "quantity", "price", "worn"}


def every_skill(table: GameTable) -> dict[str, str]:
    """Give the skills of every game, with their details."""
    return {
        skill: details
        for hooks in game_hooks.every()
        for skill, details in hooks.suggest_skills(table, None).items()
    }


def skill_names(table: GameTable, character: Character | None) -> dict[str, str]:
    """Give each name of a skill that a character's weapon could use, or anyone's, with the skill it means."""
    skills = every_skill(table) if character is None else character.game.skills(character.sheet, table.house)
    return game_hooks.skill_aliases(skills) | {skill: skill for skill in skills}


def _listed(table: GameTable, name: str) -> Item | None:
    """Find an item on the price list. A secret one is known to everyone once a GM hands it out."""
    if table.is_gm and text.exact(name, table.house.secret_prices):
        table.require_gm()
        table.campaign.house = homebrew.disclosed(table.house, "prices", [name])
    return homebrew.priced(table.house, name)


def _counted(table: GameTable, fields: Mapping[str, object], items: gear.Items = ()) -> Mapping[str, object]:
    """Move a count that was typed in an item's name to its quantity."""
    known = [
        *table.house.prices,
        *(table.house.secret_prices if table.is_gm else ()),
        *(item.name for item in items),
    ]
    name, quantity = gear.counted(str(fields["name"]), cast(int | None, fields.get("quantity")), known)
    return {**fields, "name": name, **({"quantity": quantity} if quantity else {})}


def filled_in(table: GameTable, fields: Mapping[str, object]) -> Mapping[str, object]:
    """Take what was not typed about an item from the price list."""
    fields = with_amounts(table, None, _counted(table, fields))
    listed = _listed(table, str(fields["name"]))
    return {**dump(listed), **fields, "name": listed.name} if listed else fields


def with_amounts(
    table: GameTable, character: Character | None, fields: Mapping[str, object]
) -> dict[str, object]:
    """Read any damage or healing that was typed for an item, and spell out the skills in it."""
    read = dict(fields)
    for key in read.keys() & {"damage", "heal"}:
        read[key] = amounts.spelt(amounts.read(str(read[key])), skill_names(table, character))
    return read


def _described(
    table: GameTable, holder: Inventory, fields: Mapping[str, object], old: Item | None = None
) -> Item:
    """Build an item from options. Only a skill that was typed now has to be known here."""
    fields = with_amounts(table, holder.character, fields)
    cleared: dict[str, object] = {
        key: "" for key in ("skill", "note") if key in fields and is_clear(str(fields[key]))
    }
    item = checked(Item, {**(dump(old) if old else {}), **fields, **cleared})
    if item.skill and "skill" in fields:
        item = replace(item, skill=text.find(item.skill, skill_names(table, holder.character), _("skill")))
    return gear.require_sense(replace(item, acs=min(item.acs, item.energy)))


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


async def _owner(table: GameTable, name: str | None) -> Character | None:
    """Find a player character that the caller may change; None for the stash, which is everyone's."""
    if await stash.is_named(table, name):
        return None
    character = await roster.controlled(table, name)
    character.sheet_as(Sheet, _("NPCs have no items or money."))
    return character


async def _holder(table: GameTable, name: str | None) -> Inventory:
    return await inventories.of(table, await _owner(table, name))


async def _receiver(table: GameTable, giver: Character | None, name: str) -> Character | None:
    """Find who is given something; None for the stash."""
    receiver = None if await stash.is_named(table, name) else await roster.find(table, name)
    if receiver is giver:
        who = giver.name if giver else _("Stash")
        raise RuleError(_("{name} has it already. Name another character.").format(name=who))
    if receiver:
        receiver.sheet_as(Sheet, _("To get rid of it, use /item remove or /money."))
    return receiver


def _held(holder: Inventory, typed: str) -> Item:
    return gear.find(holder.items, typed, advice="" if holder.character else _("/stash lists them."))


async def add(table: GameTable, name: str | None, fields: Mapping[str, object], pay: bool) -> Receipt:
    """Add an item, and pay its price unless told not to. The price list fills in what was not typed."""
    holder = await _holder(table, name)
    items = holder.items
    fields = _counted(table, fields, items)
    if listed := _listed(table, str(fields["name"])):
        usable = replace(listed, skill=skill_names(table, holder.character).get(listed.skill, ""))
        item = _described(table, holder, {**fields, "name": listed.name}, usable)
    elif fields.keys() <= _SAME_ITEM and (carried := gear.another(items, str(fields["name"]))):
        item = _described(table, holder, {**fields, "name": carried.name}, carried)
    else:
        item = _described(table, holder, fields)
    if cost := item.price * item.quantity if pay else 0:
        await holder.change_money(-cost, advice=_("If it was free, add pay:False."))
    else:
        _require_ordinary(table, item)
    holder.hold(gear.add(items, item, holder.room, put_on=bool(fields.get("worn"))))
    if cost:
        return await ledger.record(table, _("Item bought"), kind="purchase")
    return await ledger.record(table, _("Item added"))


async def remove(table: GameTable, name: str | None, typed: str, quantity: int) -> Receipt:
    """Drop, use up or lose an item."""
    holder = await _holder(table, name)
    holder.hold(gear.remove(holder.items, _held(holder, typed), quantity))
    return await ledger.record(table, _("Item removed"))


async def edit(table: GameTable, name: str | None, typed: str, fields: Mapping[str, object]) -> Receipt:
    """Change what an item is, or whether it is worn."""
    holder = await _holder(table, name)
    old = _held(holder, typed)
    new = _described(table, holder, fields, old)
    # What they have already is no excuse for more of it.
    _require_ordinary(table, new, *([old] if new.quantity <= old.quantity else []))
    if new == old:
        raise RuleError(
            _("That leaves {name} as it is. Add an option to change, such as damage or worn.").format(
                name=old.name
            )
        )
    holder.hold(gear.swap(holder.items, old, new, holder.room))
    if holder.character:
        holder.character.sheet = repertoire.following(holder.character.sheet, old.name, new.name)
    return await ledger.record(table, _("Item edited"))


async def give(table: GameTable, name: str | None, typed: str, to: str, quantity: int) -> Receipt:
    """Hand an item to another character, or move it into or out of the stash."""
    owner = await _owner(table, name)
    receiver = await inventories.of(table, await _receiver(table, owner, to))
    giver = await inventories.of(table, owner)
    item = _held(giver, typed)
    giver.hold(gear.remove(giver.items, item, quantity))
    given = replace(item, quantity=quantity)
    receiver.hold(gear.receive(receiver.items, given, receiver.room))
    return await ledger.record(table, _("Item given"))


async def money(
    table: GameTable, name: str | None, change: int, to: str | None, reason: str | None
) -> Receipt:
    """Gain or spend money or, with `to`, hand that much to another character or the stash."""
    amount = limits.within(_("The amount"), abs(change))
    owner = await _owner(table, name)
    if to is None:
        await (await inventories.of(table, owner)).change_money(change)
        return await ledger.record(table, _("Money {change:+,}").format(change=change), reason)
    other = await _receiver(table, owner, to)
    game = one_game([each for each in (owner, other) if each], _("A GM can use /award money instead."))
    await (await inventories.of(table, owner)).change_money(-amount, game)
    await (await inventories.of(table, other)).change_money(amount, game)
    return await ledger.record(table, _("Payment of {amount:,}").format(amount=amount), reason)


def one_game(characters: list[Character], advice: str) -> str:
    """Give the game whose money all these characters use."""
    if len(games := {each.game.key for each in characters}) > 1:
        raise RuleError(text.sentences(_("Money from different games does not mix."), advice))
    return games.pop()
