"""Damage, healing, conditions and rest, by each character's own game."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bot.services.core import game_hooks, ledger
from bot.services.core.entities import Character, Record
from bot.services.core.finding import targets
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt, ReceiptLine
from bot.services.health.offer_types import Treatment
from bot.storage import queries
from rules import limits, text
from rules.actions.action import Action
from rules.actions.amounts import Thrown
from rules.actions.effects import Effect
from rules.actions.results import Results
from rules.errors import RuleError
from rules.language import _, ngettext, term
from rules.sheets import conditions, sheet
from rules.sheets.sheet import Hit, Sheet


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


def _strike(table: GameTable, character: Character, hit: Hit, rule: str = "damage") -> None:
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


def _heal(table: GameTable, character: Character, care: Hit) -> None:
    before = character.sheet
    remark = table.play(character, "heal", **vars(care))
    if before == character.sheet:
        remark = remark or _nothing_healed(character, care)
    elif _looks_the_same(character, before):
        remark = _("Is healed a little, and is still {health}.").format(health=character.kind.status(before))
    table.remark(character, remark)


def require_new(character: Character, condition: str) -> None:
    """Refuse a condition that someone has."""
    if known := text.spelt(condition, character.sheet.conditions):
        raise RuleError(
            _("{name} is {condition} already.").format(name=character.name, condition=term(known))
        )


def _put_on(table: GameTable, character: Character, condition: str, effect: Effect) -> bool:
    """Give someone a condition, and say whether that changed anything. Its meaning here goes in a remark."""
    before, known = character.sheet, character.kind.defined_conditions(table.house)
    if effect.rounds and (fight := table.fight_of(character.number)) and character.number in fight.acting:
        effect = replace(effect, fresh=True)
    after = conditions.add(before, condition, effect, known)
    name = text.spelt(condition, after.conditions) or condition
    if after == before:
        table.remark(character, _("Is {condition} already.").format(condition=term(name)))
        return False
    character.sheet = after
    if usual := known.get(text.fold(name)):
        facts = (*replace(conditions.effect_of(after, name, known), rounds=0).facts, usual.note)
        said = ", ".join(filter(None, facts))
        table.remark(
            character,
            said and _("“{condition}”: {meaning}.").format(condition=term(name), meaning=said.rstrip(".")),
        )
    table.remark(character, game_hooks.of_character(character).condition_warning(after, condition))
    return True


def _add_condition(table: GameTable, characters: list[Character], condition: str, effect: Effect) -> None:
    """Add a condition. For those who have it, an effect that is given takes the old one's place."""
    changed = [_put_on(table, each, condition, effect) for each in characters]
    if not any(changed):
        require_new(characters[0], condition)


def _hit(character: Character, results: Results) -> Hit:
    """Give an action's damage or healing. With no device chosen, ACS damage is for the first that works."""
    devices = character.kind.devices(character.sheet) if results.type == "acs" else []
    device = results.device if results.device in devices or results.heals else next(iter(devices), "")
    return Hit(results.amount.total, results.type, device=device if devices and device else None)


def _on_a_device(character: Character, hit: Hit) -> Hit:
    """Aim an ACS hit that names no device at the first that works."""
    if hit.type != "acs" or hit.device:
        return hit
    return replace(hit, device=next(iter(character.kind.devices(character.sheet)), None))


def land(table: GameTable, character: Character, results: Results, rule: str = "damage") -> None:
    """Have an action's results take effect on one of its targets."""
    if results.amount.total and results.heals:
        _heal(table, character, _hit(character, results))
    elif results.amount.total:
        _strike(table, character, _hit(character, results), rule)
    if results.condition:
        _put_on(table, character, results.condition, Effect(results.rounds))


def why_no_effect(table: GameTable, character: Character, action: Action) -> str:
    """Say why an action would do nothing to someone; nothing if it might."""
    kind, body = character.kind, character.sheet
    if not kind.alive(body):
        return _("{name} is dead already.").format(name=character.name)
    try:
        if action.damage or action.heal:
            hit = _hit(character, Results(Thrown(limits.AMOUNT), bool(action.heal), action.type))
            if action.damage:
                kind.damage(body, _on_a_device(character, hit))
            elif not (action.condition or _has_damage(character, _on_a_device(character, hit))):
                hurt = game_hooks.of_character(character).damage_types(body)
                said = (
                    _("{name} has no damage that this heals.") if hurt else _("{name} has nothing to heal.")
                )
                return said.format(name=character.name)
    except RuleError as refusal:
        return str(refusal)
    only_condition = action.condition and not (action.damage or action.heal or action.rounds)
    if (
        only_condition
        and conditions.add(body, action.condition, Effect(), kind.defined_conditions(table.house)) == body
    ):
        return _("{name} is {condition} already.").format(
            name=character.name, condition=term(action.condition)
        )
    return ""


def _has_damage(character: Character, care: Hit) -> bool:
    kinds = game_hooks.of_character(character).damage_types(character.sheet)
    return care.type in kinds or character.kind.heal(character.sheet, care)[0] != character.sheet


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
    names = [*filter(text.fold, re.split(r",(?![^()]*\))", treatment.condition))]
    if names[1:] and treatment.effect.changes_rolls:
        raise RuleError(_("Add those conditions one at a time, so that I know which one changes rolls."))
    return [each.strip() for each in names] or [treatment.condition]


def apply(table: GameTable, characters: list[Character], treatment: Treatment) -> str:
    """Change the characters' sheets, and give the headline for the log."""
    match treatment.deed:
        case "damage":
            for character in characters:
                _strike(table, character, _on_a_device(character, treatment.hit))
            return headline(treatment.hit)
        case "heal":
            cares = set()
            for character in characters:
                cares.add(care := treatment.hit if treatment.type else _only_kind(character, treatment.hit))
                _heal(table, character, care)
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
    return await ledger.record(table, apply(table, allowed, treatment), treatment.working, also=also)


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
        character.sheet = conditions.end(
            character.sheet, character.kind.defined_conditions(table.house), "rest"
        )
        table.remark(character, remark or (_("Nothing to recover.") if before == character.sheet else ""))
    said = (
        ngettext("Poor rest of {hours:,} hour", "Poor rest of {hours:,} hours", hours)
        if poor
        else ngettext("Rest of {hours:,} hour", "Rest of {hours:,} hours", hours)
    )
    return await ledger.record(table, said.format(hours=hours))
