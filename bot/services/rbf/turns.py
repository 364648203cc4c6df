"""What a turn of an RBF fight offers, what it waits for, and when it is over."""

from collections.abc import Iterable
from dataclasses import replace

from bot.services.actions import likeliest, plans, uses
from bot.services.actions.likeliest import Choices
from bot.services.actions.plans import Plan
from bot.services.core.entities import Character, Record
from bot.services.core.game_hooks import Attack
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.fights import fights
from bot.services.rbf.record_types import CheckRoll, Threat
from rules import limits, text
from rules.actions.action import Action
from rules.errors import RuleError
from rules.language import _
from rules.rbf import macro, weapons
from rules.rbf.influences import Role
from rules.rbf.sheet import Sheet
from rules.sheets import repertoire

# How many of the latest checks are searched: of everyone's, and of one character's.
_LATEST = 2 * limits.COMBATANTS
_OWN_LATEST = 25


async def _own(table: GameTable, character: Character) -> list[Record[CheckRoll]]:
    return await table.search(CheckRoll, _OWN_LATEST, character=character.number)


def _last_weapon(sheet: Sheet, rolls: Iterable[Record[CheckRoll]]) -> str:
    at_hand = {item.name for item in weapons.at_hand(sheet)}
    return next((each.value.weapon for each in rolls if each.value.weapon in at_hand), "")


async def last_weapon(table: GameTable, character: Character) -> str:
    """Name the weapon that a character used last, of those that they have at hand."""
    sheet = character.sheet_as(Sheet)
    return _last_weapon(sheet, await _own(table, character)) if len(weapons.at_hand(sheet)) > 1 else ""


async def last_defense(table: GameTable, character: Character) -> str:
    """Name the skill that a character defended with when they last had the choice."""
    known = character.sheet_as(Sheet).book(table.house).skills
    chosen = (each.value.check.skill for each in await _own(table, character) if each.value.chosen)
    return next((skill for skill in chosen if skill in known), "")


def _usual_attack(sheet: Sheet, last: str) -> str:
    item = next(iter(weapons.at_hand(sheet, last)), None)
    return repertoire.macro_for(sheet, item.name, counted=True) or item.name if item else repertoire.ATTACK


async def usual_attack(table: GameTable, character: Character) -> str:
    """Name the action that a character attacks with unless they choose another."""
    return _usual_attack(character.sheet_as(Sheet), await last_weapon(table, character))


def _lacks_skill(table: GameTable, sheet: Sheet, action: Action) -> bool:
    """Say whether an action needs a skill that is not on the campaign's list, or no longer."""
    is_check = bool(action.skill) and not macro.is_plain_dice(sheet, action, table.house)
    return is_check and not text.match(action.skill, sheet.book(table.house).spellings)


async def choices(table: GameTable, character: Character) -> Choices:
    """Gather what a turn offers. Of an NPC's actions, the table sees none."""
    if not isinstance(sheet := character.sheet, Sheet):
        return replace(await likeliest.gather(table, character, uses.usual(character).name, []), others=[])
    rolls = [each for each in await _own(table, character) if not each.value.void]
    recent = [
        each.value.macro or each.value.weapon
        for each in rolls
        if each.value.turn and not each.value.is_defense
    ]
    attack = _usual_attack(sheet, _last_weapon(sheet, rolls))
    # A mage with no weapon and no Combat skill is not offered a punch.
    is_caster = attack == repertoire.ATTACK and sheet.trained("Arcane") and not sheet.trained("Combat")
    # A weapon asks for another skill instead.
    ruled_out = [
        name
        for name, each in character.kind.actions(sheet).items()
        if (name in sheet.macros or each.aim != "enemies") and _lacks_skill(table, sheet, each)
    ]
    found = await likeliest.gather(table, character, attack, recent, ruled_out)
    fight = f"{fights.current(table).number}."
    last = next((each for each in rolls if each.value.is_attack and each.value.turn.startswith(fight)), None)
    made = last.value.made_with if last else None
    if (
        last
        and made
        and not _lacks_skill(table, sheet, made)
        and likeliest.can_work(table, character, "", made, found.foes)
    ):
        again = last.number, made.skill, [each for each in found.foes if each.number in last.value.against]
        found = replace(
            found, again=again, others=found.others[:-1] if len(found.others) > 1 else found.others
        )
    return replace(found, attack="") if is_caster else found


async def place_in_turn(table: GameTable, plan: Plan, role: Role | None) -> str:
    """Say whether an attack is a further one or out of turn. A command goes ahead; a button asks first."""
    actor, use, fight = plan.actor, plan.use, table.fight
    if fight is None or role is None:
        return "" if fight is None or actor.number in fight.acting else "out_of_turn"
    turn = fights.turn_token(table)
    made = [each for each in await _own(table, actor) if each.value.turn == turn and each.value.is_attack]
    further = any(not each.value.void for each in made)
    extra = "out_of_turn" if actor.number not in fight.acting else "further" if further else ""
    last = str(made[0].number if made else 0)
    if use.turn and extra and "further" not in use.answers:
        said = _("{name} has attacked this turn already. Make a further attack?")
        raise plans.confirmation(said.format(name=actor.name), "further", last)
    if use.answers.get("further", last) != last:
        raise RuleError(_("That roll has been made already, so nothing more was rolled."))
    return extra


async def threats(table: GameTable) -> list[Record[Threat]]:
    """List what the enemies have done in this turn, the newest first."""
    turn = fights.turn_token(table)
    latest = await table.search(Threat, _LATEST, key=turn) if turn else []
    return [each for each in latest if not each.value.void]


async def unanswered(table: GameTable, records: Iterable[Record[Threat]]) -> list[Attack]:
    """List each target of these actions who has still to defend, the oldest first, while both still stand."""
    found = []
    for record in sorted(records, key=lambda each: each.number):
        people = await table.numbered([record.character or 0, *record.value.awaited])
        foe = people.pop(record.character or 0, None)
        able = (each for each in people.values() if foe and foe.able and each.able)
        found += [Attack(foe, each, record.value.name, record.number) for each in able if foe]
    return found


async def defenses(table: GameTable) -> list[Record[CheckRoll]]:
    """List the defenses of this turn, the newest first."""
    turn = fights.turn_token(table)
    latest = await table.search(CheckRoll, _LATEST)
    return [
        each for each in latest if each.value.turn == turn and each.value.is_defense and not each.value.void
    ]


async def _enemies_are_done(table: GameTable) -> bool:
    if not fights.current(table).attacks or await fights.undefended(table):
        return False
    hits = [each for each in await defenses(table) if each.owes_damage]
    hurt = await table.numbered(
        [each.character or 0 for each in hits if not each.has_lapsed(table.campaign.clock)]
    )
    return not any(each.can_be_hurt for each in hurt.values())


async def end_if_done(table: GameTable, record: Record[CheckRoll]) -> Receipt | None:
    """End the turn if this action finished it, with an action's results or the last of the defenses."""
    roll = record.value
    if not (record.changed and fights.is_on(table, roll.turn)):
        return None
    fights.require_turn(table, roll.turn)
    if not (await _enemies_are_done(table) if roll.is_defense else roll.ends_turn):
        return None
    entry = table.campaign.row.entries
    news = await fights.pass_turn(table)
    # A bare /undo means what the member did, and not the end of the turn that came of it.
    if record.new:
        table.did("record", record.number)
    else:
        table.did("entry", entry)
    return news
