"""Damage, healing, conditions and rest, by each character's own game."""

from dataclasses import replace

from bot.services.core import game_hooks, ledger, roster
from bot.services.core.entities import Character
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from rules import limits, sheet, text
from rules.errors import RuleError
from rules.language import _, ngettext, term
from rules.sheet import Hit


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
    """Write the log's headline for a hit. `what` is `damage` or `healing`."""
    if what == "healing":
        lines = _("{amount:,} healing"), _("{amount:,} neural healing"), _("{amount:,} ACS healing")
    elif hit.internal:
        lines = (
            _("{amount:,} internal damage"),
            _("{amount:,} internal neural damage"),
            _("{amount:,} internal ACS damage"),
        )
    else:
        lines = _("{amount:,} damage"), _("{amount:,} neural damage"), _("{amount:,} ACS damage")
    return lines[("physical", "neural", "acs").index(hit.type)].format(amount=hit.amount)


async def damage(table: GameTable, name: str | None, hit: Hit) -> Receipt:
    """Hurt a character, an NPC or a device."""
    character = await roster.controlled(table, name)
    strike(table, character, hit)
    return await ledger.record(table, headline(hit))


def _only_kind(character: Character, care: Hit) -> Hit:
    """Fill in the type of healing: physical if there is such damage, or else the one kind that there is."""
    kinds = game_hooks.of_character(character).damage_types(character.sheet)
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
    kinds = game_hooks.of_character(character).damage_types(character.sheet)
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


async def add_condition(table: GameTable, name: str | None, condition: str) -> Receipt:
    """Put a condition on anyone."""
    character = await roster.controlled(table, name)
    if known := text.exact(condition, character.sheet.conditions):
        raise RuleError(
            _("{name} is {condition} already.").format(name=character.name, condition=term(known))
        )
    character.sheet = sheet.with_condition(character.sheet, condition)
    table.remark(character, game_hooks.of_character(character).condition_warning(character.sheet, condition))
    return await ledger.record(table, _("Condition added"))


async def remove_condition(table: GameTable, name: str | None, condition: str) -> Receipt:
    """Take a condition off anyone."""
    character = await roster.controlled(table, name)
    character.sheet = sheet.without_condition(character.sheet, condition)
    return await ledger.record(table, _("Condition removed"))


async def rest(table: GameTable, name: str | None, hours: int, poor: bool) -> Receipt:
    """Let time pass for the party, or for one character."""
    table.require_gm()
    limits.within(_("The hours"), hours)
    for character in await roster.targets(table, name):
        after, remark = character.game.rest(character.sheet, hours, poor)
        table.apply(
            character, (after, remark or (_("Nothing to recover.") if after == character.sheet else ""))
        )
        await table.breathe()
    said = (
        ngettext("Poor rest of {hours:,} hour", "Poor rest of {hours:,} hours", hours)
        if poor
        else ngettext("Rest of {hours:,} hour", "Rest of {hours:,} hours", hours)
    )
    return await ledger.record(table, said.format(hours=hours))
