"""Damage, healing, energy, conditions and rest, by each character's own game."""

from dataclasses import replace

from bot.services.core import ledger, roster
from bot.services.core.entities import Character
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from rules import limits, sheet, text
from rules.errors import RuleError
from rules.faith import health as faith
from rules.faith import sides
from rules.faith.sheet import Mortal
from rules.language import _
from rules.rbf import health as rbf
from rules.rbf.sheet import Sheet as Ranger
from rules.sheet import Hit

_TYPES = {"physical": "", "neural": "neural ", "acs": "ACS "}


def _apply(table: GameTable, character: Character, result: tuple[object, str], otherwise: str) -> None:
    unchanged = result[0] == character.sheet and not character.is_npc
    table.apply(character, (result[0], result[1] or (otherwise if unchanged else "")))


def _looks_the_same(character: Character, after: object) -> bool:
    return character.is_npc and character.kind.readings(after) == character.kind.readings(character.sheet)


def _outcome(character: Character, hit: Hit, after: object) -> str:
    """Say what a hit did, where no change that the table can see will say it."""
    kind, before = character.kind, character.sheet
    if after != before:
        if not _looks_the_same(character, after):
            return ""
        return _("Takes the hit, and is still {health}.").format(health=kind.status(after))
    if hit.type == "acs":
        return _("It is shut down already, so the hit changes nothing.")
    if kind.damage(before, replace(hit, internal=True))[0] == before:
        return _("Is down already, so the hit changes nothing.")
    return (
        _("Armour stops it all, so the hit does no harm.") if character.is_npc else _("The hit does no harm.")
    )


def strike(table: GameTable, character: Character, hit: Hit) -> None:
    """Hurt anyone, and say what came of it. An NPC's numbers are left out."""
    after, remark = character.kind.damage(character.sheet, hit)
    outcome = _outcome(character, hit, after)
    table.apply(character, (after, remark))
    table.remark(character, outcome)


def headline(hit: Hit, what: str = "damage") -> str:
    """Write `3 neural damage`."""
    return f"{hit.amount:,} {'internal ' * hit.internal}{_TYPES[hit.type]}{what}"


async def damage(table: GameTable, name: str | None, hit: Hit) -> Receipt:
    """Hurt a character, an NPC or a device."""
    character = await roster.controlled(table, name)
    strike(table, character, hit)
    return await ledger.record(table, headline(hit))


def _only_kind(character: Character, care: Hit) -> Hit:
    """Fill in the type of healing: physical if there is such damage, or else the one kind that there is."""
    kinds = faith.damage_kinds(character.sheet) if isinstance(character.sheet, Mortal) else []
    if not kinds or "physical" in kinds:
        return care
    if len(kinds) > 1:
        raise RuleError(
            _("{name} has both neural and ACS damage. Add type:neural or type:acs.").format(
                name=character.name
            )
        )
    return replace(care, type=kinds[0])


def _nothing_healed(character: Character, care: Hit) -> str:
    kinds = faith.damage_kinds(character.sheet) if isinstance(character.sheet, Mortal) else []
    if others := [kind for kind in kinds if kind != care.type]:
        return _("Nothing of that type to heal. Try type:{type}.").format(type=others[0])
    return _("Nothing to heal.")


async def heal(table: GameTable, name: str | None, care: Hit, *, any_type: bool = False) -> Receipt:
    """Heal a character, an NPC or a device. With `any_type`, the member named no type."""
    character = await roster.controlled(table, name)
    care = _only_kind(character, care) if any_type else care
    after, remark = character.kind.heal(character.sheet, care)
    if after == character.sheet:
        remark = remark or _nothing_healed(character, care)
    elif _looks_the_same(character, after):
        remark = _("Is healed a little, and is still {health}.").format(health=character.kind.status(after))
    table.apply(character, (after, remark))
    return await ledger.record(table, headline(care, "healing"))


async def energy(table: GameTable, name: str | None, change: int) -> Receipt:
    """Spend or regain an RBF character's energy."""
    character = await roster.controlled(table, name)
    ranger = character.sheet_as(Ranger, "A FAITH device loses energy to /damage type:acs.")
    _apply(table, character, (rbf.change_energy(ranger, change), ""), "Energy is full.")
    return await ledger.record(table, f"Energy {change:+,}")


async def add_condition(table: GameTable, name: str | None, condition: str) -> Receipt:
    """Put a condition on anyone."""
    character = await roster.controlled(table, name)
    if known := text.exact(condition, character.sheet.conditions):
        raise RuleError(f"{character.name} is {known} already.")
    character.sheet = sheet.with_condition(character.sheet, condition)
    if isinstance(character.sheet, Ranger):
        table.remark(character, rbf.near_miss(condition))
    return await ledger.record(table, "Condition added")


async def remove_condition(table: GameTable, name: str | None, condition: str) -> Receipt:
    """Take a condition off anyone."""
    character = await roster.controlled(table, name)
    character.sheet = sheet.without_condition(character.sheet, condition)
    return await ledger.record(table, "Condition removed")


async def rest(table: GameTable, name: str | None, hours: int, poor: bool) -> Receipt:
    """Let time pass for the party, or for one character."""
    table.require_gm()
    limits.within("The hours", hours)
    for character in await roster.targets(table, name):
        _apply(table, character, character.game.rest(character.sheet, hours, poor), "Nothing to recover.")
    return await ledger.record(table, f"{'Poor rest' if poor else 'Rest'} of {text.count(hours, 'hour')}")


async def act(table: GameTable, name: str | None, note: str | None) -> Receipt:
    """Take a FAITH action that nobody confronts."""
    character = await roster.playing(table, name)
    sides.require_able(body := character.sheet_as(Mortal, "RBF actions use /roll."))
    table.remark(character, "Succeeds.")
    table.apply(character, faith.act(body))
    return await ledger.record(table, "Unconfronted action", note)


async def first_aid(table: GameTable, name: str) -> Receipt:
    """Record a successful First Aid."""
    table.require_gm()
    patient = await roster.find(table, name)
    table.apply(patient, faith.first_aid(patient.sheet_as(Mortal, "In RBF, use /heal.")))
    return await ledger.record(table, "First Aid")
