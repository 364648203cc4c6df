"""Damage, healing, conditions and rest, by each character's own game."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bot.services.core import game_hooks, ledger, targets
from bot.services.core.entities import Character, Record
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt, ReceiptLine
from bot.services.health.offer_types import Treatment
from bot.storage import queries
from rules import conditions, limits, sheet, text
from rules.effects import Effect
from rules.errors import RuleError
from rules.language import _, ngettext, term
from rules.sheet import Hit, Sheet


def _looks_the_same(character: Character, before: object) -> bool:
    shown = (character.kind.readings, character.kind.status)
    return character.is_npc and all(show(before) == show(character.sheet) for show in shown)


def _outcome(character: Character, hit: Hit, before: object) -> str:
    """Say what a hit did, where no change that the table can see will say it."""
    kind, after = character.kind, character.sheet
    if after != before:
        if not _looks_the_same(character, before):
            return ""
        return _("Takes the hit, and is still {health}.").format(health=kind.status(after))
    if hit.type == "acs":
        return _("It is shut down already, so the hit changes nothing.")
    if kind.damage(before, replace(hit, internal=True))[0] == before:
        return _("Is down already, so the hit changes nothing.")
    return (
        _("Armour stops it all, so the hit does no harm.") if character.is_npc else _("The hit does no harm.")
    )


def strike(table: GameTable, character: Character, hit: Hit, rule: str = "damage") -> None:
    """Hurt anyone, and say what came of it. An NPC's numbers are left out."""
    before = character.sheet
    table.remark(character, table.play(character, rule, **vars(hit)))
    table.remark(character, _outcome(character, hit, before))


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
        return _("Nothing of that type to heal. Try type:{type}.").format(type=term(others[0]))
    return _("Nothing to heal.")


def _heal(table: GameTable, character: Character, treatment: Treatment) -> Hit:
    """Heal one character, and give the healing with its type filled in."""
    care = treatment.hit if treatment.type else _only_kind(character, treatment.hit)
    before = character.sheet
    remark = table.play(character, "heal", **vars(care))
    if before == character.sheet:
        remark = remark or _nothing_healed(character, care)
    elif _looks_the_same(character, before):
        remark = _("Is healed a little, and is still {health}.").format(health=character.kind.status(before))
    table.remark(character, remark)
    return care


def require_new(character: Character, condition: str) -> None:
    """Refuse a condition that someone has."""
    if known := text.spelt(condition, character.sheet.conditions):
        raise RuleError(
            _("{name} is {condition} already.").format(name=character.name, condition=term(known))
        )


def _add_condition(table: GameTable, characters: list[Character], condition: str, effect: Effect) -> None:
    """Add a condition. For those who have it, an effect that is given takes the old one's place."""
    changed = False
    for character in characters:
        known, after = text.spelt(condition, character.sheet.conditions), character.sheet
        if not known or effect != Effect():
            after = conditions.add(after, condition, effect)
        if after == character.sheet:
            table.remark(character, _("Is {condition} already.").format(condition=term(known or condition)))
            continue
        character.sheet, changed = after, True
        table.remark(character, game_hooks.of_character(character).condition_warning(after, condition))
    if not changed:
        require_new(characters[0], condition)


def _remove_condition(characters: list[Character], typed: str) -> None:
    """Remove one condition from all of these who have it."""
    held = {text.fold(name): name for each in characters for name in each.sheet.conditions}
    names = text.listing((each.name for each in characters), "or")
    condition = text.pick(typed, held.values(), _("condition on {name}").format(name=names))
    for character in characters:
        if text.spelt(condition, character.sheet.conditions):
            character.sheet = sheet.without_condition(character.sheet, condition)


def _several(treatment: Treatment) -> list[str]:
    """List a treatment's conditions. Commas part them, except within brackets."""
    names, effect = [*filter(text.fold, re.split(r",(?![^()]*\))", treatment.condition))], treatment.effect
    if names[1:] and (effect.bonus or effect.advantage or effect.disadvantage):
        raise RuleError(_("Add those conditions one at a time, so that I know which one changes rolls."))
    return [each.strip() for each in names] or [treatment.condition]


def apply(table: GameTable, characters: list[Character], treatment: Treatment) -> str:
    """Change the characters' sheets, and give the headline for the log."""
    match treatment.deed:
        case "damage":
            for character in characters:
                strike(table, character, treatment.hit)
            return headline(treatment.hit)
        case "heal":
            cares = {_heal(table, character, treatment) for character in characters}
            return headline(cares.pop() if len(cares) == 1 else treatment.hit, "healing")
        case "add_condition":
            for condition in _several(treatment):
                _add_condition(table, characters, condition, treatment.effect)
            return _("Condition added")
        case "remove_condition":
            whole = any(text.spelt(treatment.condition, each.sheet.conditions) for each in characters)
            for condition in [treatment.condition] if whole else _several(treatment):
                _remove_condition(characters, condition)
            return _("Condition removed")


async def treat(
    table: GameTable, characters: list[Character], treatment: Treatment, also: Iterable[Record[Any]] = ()
) -> Receipt:
    """Hurt, heal or change the conditions of characters that the caller may change, as one entry."""
    allowed = [table.require_control(each) for each in characters]
    return await ledger.record(table, apply(table, allowed, treatment), also=also)


async def hidden_numbers(table: GameTable, entry: int) -> list[ReceiptLine]:
    """Give a GM the NPCs' numbers that an entry changed."""
    table.require_gm()
    changes = [each for each in await queries.changes(table.session, table.id, [entry]) if each.secret]
    if not changes:
        raise RuleError(_("That button has expired."))
    names = await queries.names(table.session, table.id, [each.subject for each in changes])
    return [ReceiptLine(names.get(each.subject, ""), tuple(each.secret)) for each in changes]


async def rest(table: GameTable, name: str | None, hours: int, poor: bool) -> Receipt:
    """Let time pass for the party, or for those named."""
    table.require_gm()
    limits.within(_("The hours"), hours)
    async for character in table.one_by_one(await targets.or_party(table, name)):
        before = character.sheet_as(Sheet)
        remark = table.play(character, "rest", hours=hours, poor=poor)
        table.remark(character, remark or (_("Nothing to recover.") if before == character.sheet else ""))
    said = (
        ngettext("Poor rest of {hours:,} hour", "Poor rest of {hours:,} hours", hours)
        if poor
        else ngettext("Rest of {hours:,} hour", "Rest of {hours:,} hours", hours)
    )
    return await ledger.record(table, said.format(hours=hours))
