"""RBF's rolls against an enemy, and the damage that follows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.services.core import ledger, roster, targets
from bot.services.core.entities import Character, Record
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.core.roster import Who
from bot.services.fights import fights
from bot.services.health import health
from bot.services.rbf import checks, posted_rolls, xp_burns
from bot.services.rbf.checks import Extras
from bot.services.rbf.posted_rolls import Rolled
from bot.services.rbf.record_types import CheckRoll, Target
from rules import limits, macros, text
from rules.errors import RuleError, Unconfirmed
from rules.language import _
from rules.macros import Macro
from rules.rbf import enemy
from rules.rbf.checks import Ask, Role
from rules.rbf.enemy import Enemy
from rules.rbf.sheet import Sheet
from rules.sheet import Hit

# How many of a character's latest checks are searched for those of this turn.
_THIS_TURN = 25


@dataclass(frozen=True)
class Tap:
    """What a button stood for: its turn and, once the roll is agreed, the roll of that turn that it follows.

    `after` is 0 for a turn's first roll. A button without a turn is for whichever is on.
    """

    turn: str = ""
    after: int | None = None


@dataclass(frozen=True)
class Caster:
    """A mage who must say which spell they attack with."""

    number: int
    foe: Character
    skills: list[str]
    tap: Tap = Tap()


@dataclass(frozen=True)
class Defenders:
    """The characters that an enemy could be attacking."""

    foe: Character
    heroes: list[Character]
    turn: str = ""


@dataclass(frozen=True)
class Aiming:
    """The enemies that a macro could be aimed at."""

    name: str
    foes: list[Character]
    tap: Tap


@dataclass(frozen=True)
class Plan:
    """An attack that waits for an answer."""

    who: int
    foe: int
    ask: Ask
    extras: Extras
    weapon_named: bool
    damage: int | None
    tap: Tap
    # Whether a menu's id can hold all of it.
    simple: bool = True


class Beyond(Unconfirmed):
    """A button would make a further roll, or one out of turn. `tap` agrees to exactly that one."""

    def __init__(self, question: str, role: Role, who: int, foe: int, tap: Tap) -> None:
        super().__init__(question)
        self.role, self.who, self.foe, self.tap = role, who, foe, tap


class SkillNeeded(RuleError):
    """An attack cannot be rolled until its weapon has one of `skills`."""

    def __init__(self, cause: enemy.NoSkill, skills: list[str], plan: Plan) -> None:
        super().__init__(str(cause))
        self.weapon, self.skills, self.plan = cause.item.name, skills, plan


async def _foe(table: GameTable, name: Who) -> tuple[Character, Enemy]:
    foe = await roster.find(table, name)
    if isinstance(foe.sheet, Sheet):
        words = _(
            "{name} is a player character, and this rolls against an enemy's TN. "
            "Between player characters, use /roll, then /damage."
        )
        raise RuleError(words.format(name=foe.name))
    numbers = foe.sheet_as(Enemy, _("Name an RBF enemy in the fight. A GM adds them with /fight add."))
    if not foe.able:
        raise RuleError(_("{name} is already down. Choose another target.").format(name=foe.name))
    return foe, numbers


async def _foes(table: GameTable, target: Who | Sequence[int]) -> list[tuple[Character, Enemy]]:
    if isinstance(target, str):
        target = [each.number for each in await targets.named(table, target)]
    return [await _foe(table, each) for each in (target if isinstance(target, Sequence) else [target])]


def _with_macro(macro: Macro, ask: Ask, extras: Extras) -> tuple[Ask, Extras]:
    """Add what was typed to what a macro holds."""
    ask = replace(
        ask,
        skill=macro.skill,
        advantage=ask.advantage + macro.advantage,
        disadvantage=ask.disadvantage + macro.disadvantage,
        bonus=ask.bonus + macro.bonus,
    )
    return ask, replace(extras, note=extras.note or macro.note, energy=(extras.energy or 0) + macro.energy)


async def _roller(table: GameTable, name: Who) -> Character:
    """Give who is named, or else the caller's own character in the fight, the one on turn first."""
    if name is None and table.fight:
        mine = [each for each in await fights.player_characters(table) if table.owns(each)]
        chosen = max(mine, key=lambda each: each.row.chosen).number if mine else None
        name = await fights.acting(table, None) or chosen
    return await roster.playing(table, name)


def _question(role: Role, extra: str) -> str:
    if role == "attack":
        if extra == "further":
            return _("{name} has attacked this turn already. Make a further attack, on {foe}?")
        return _("It is not {name}’s turn. Attack {foe} out of turn?")
    if extra == "further":
        return _("{name} has defended against {foe} this turn already. Roll against a further attack?")
    return _("It is not {foe}’s turn. Have {name} defend against an attack out of turn?")


async def _place_in_turn(
    table: GameTable, character: Character, foe: Character, role: Role, tap: Tap | None
) -> tuple[str, Tap]:
    """Say whether a roll is a further one or out of turn, and give the tap that confirms it.

    A command has no tap, and goes ahead. A button asks first.
    """
    if tap is None and table.fight is None:
        return "", Tap()
    fight, turn = fights.require_turn(table, (tap and tap.turn) or None), fights.turn_token(table)
    made = [
        record
        for record in await table.search(CheckRoll, _THIS_TURN, character=character.number)
        if (record.value.turn, record.value.check.role) == (turn, role)
        and (role == "attack" or record.value.foe == foe.number)
    ]
    further = any(not record.value.void for record in made)
    on_turn = (character if role == "attack" else foe).number in fight.acting
    extra = "further" if further else "" if on_turn else "out_of_turn"
    agreed = Tap(turn, made[0].number if made else 0)
    if tap and tap.after is None and extra:
        question = _question(role, extra).format(name=character.name, foe=foe.name)
        raise Beyond(question, role, character.number, foe.number, agreed)
    if tap and tap.after not in (None, agreed.after):
        raise RuleError(_("That roll has been made already, so nothing more was rolled."))
    return extra if on_turn else "out_of_turn", agreed


async def attack(
    table: GameTable,
    name: Who,
    target: Who | Sequence[int],
    ask: Ask,
    extras: Extras,
    weapon: str | None,
    damage: int | None,
    *,
    tap: Tap | None = None,
    spell: Macro | None = None,
) -> Rolled:
    """Roll once against each target's TN, with the best weapon and its skill unless others are named.

    The skill may be a macro's name. `spell` is what the spell form was filled in with.
    """
    character = await _roller(table, name)
    sheet = checks.ranger(character)
    foes = await _foes(table, target)
    foe, numbers = max(foes, key=lambda each: each[1].tn)
    extra, agreed = await _place_in_turn(table, character, foe, "attack", tap)
    saved = None if spell else macros.named(sheet.macros, ask.skill)
    if macro := saved[1] if saved else spell:
        ask, extras = _with_macro(macro, ask, extras)
        weapon, damage = weapon or macro.weapon, (damage or 0) + macro.damage or None
    try:
        skill, item = enemy.arm(sheet, ask.skill, weapon, table.house)
    except enemy.NoSkill as cause:
        if not (ask.skill and damage):
            named = replace(ask, skill=ask.skill and sheet.book(table.house).skill(ask.skill))
            plan = Plan(
                character.number, foe.number, named, extras, bool(weapon), damage, agreed, len(foes) == 1
            )
            raise SkillNeeded(cause, enemy.weapon_skills(sheet, table.house), plan) from None
        # With both the skill and the damage given, nothing depends on the weapon.
        skill, item = ask.skill, None
    full = limits.within(_("Damage"), damage) if damage is not None else item.damage if item else 0
    ask = replace(ask, skill=skill, tn=numbers.tn, role="attack")
    context = {"foe": foe.number, "weapon": item.name if item else "", "turn": agreed.turn, "extra": extra}
    several = tuple(Target(each.number, each.name, its.tn) for each, its in foes) if len(foes) > 1 else ()
    return await checks.make_check(
        table,
        character,
        ask,
        extras,
        damage=full,
        targets=several,
        made_with=spell,
        macro=saved[0] if saved else "",
        ends_turn=tap is not None and extra != "out_of_turn",
        **context,
    )


async def attack_with_macro(
    table: GameTable, who: int, checksum: int, tap: Tap, like: int, picked: Sequence[int]
) -> Rolled | Aiming:
    """Attack with a macro, or with the spell of the roll `like` and at its targets. Ask whom, if need be."""
    fight = fights.require_turn(table, tap.turn or None)
    character = await roster.playing(table, who)
    last = (await table.load_record(like, CheckRoll)).value if like else None
    spell = last.made_with if last else None
    name = spell.skill if spell else macros.by_checksum(checks.ranger(character).macros, checksum)
    if name is None:
        words = _("{name} no longer has that macro. /macro list shows the ones they have.")
        raise RuleError(words.format(name=character.name))
    foes = [each for each in (await table.numbered(fight.order)).values() if each.is_foe and each.able]
    if not foes:
        raise RuleError(_("No enemy is standing. A GM can end the fight, or use /fight add."))
    as_before = [each.number for each in foes if last and each.number in last.against]
    if aimed := picked or as_before or ([foes[0].number] if len(foes) == 1 else []):
        return await attack(table, who, aimed, Ask(name), Extras(), None, None, tap=tap, spell=spell)
    return Aiming(name, foes, (await _place_in_turn(table, character, foes[0], "attack", tap))[1])


async def give_skill(table: GameTable, who: int, checksum: int, skill: str) -> tuple[Receipt, str]:
    """Keep the answer to which skill a weapon uses, and give the weapon's name."""
    character = await roster.playing(table, who)
    sheet = checks.ranger(character)
    unknown = [item for item in sheet.items if not item.skill and text.checksum(item.name) == checksum]
    if not unknown:
        raise RuleError(
            _("That weapon already has a skill, or is gone. /item edit changes a weapon's skill.")
        )
    weapon = max(unknown, key=lambda item: item.damage)
    skilled = replace(weapon, skill=sheet.book(table.house).skill(skill))
    character.sheet = replace(sheet, items=tuple(skilled if i is weapon else i for i in sheet.items))
    return await ledger.record(table, _("Weapon skill")), weapon.name


async def defend(
    table: GameTable, name: Who, attacker: Who, ask: Ask, extras: Extras, *, tap: Tap | None = None
) -> Rolled:
    """Roll against an enemy's attack, with the best Defense skill unless another is named."""
    character = await _roller(table, name)
    sheet = checks.ranger(character)
    foe, numbers = await _foe(table, attacker)
    extra, agreed = await _place_in_turn(table, character, foe, "defense", tap)
    if saved := macros.named(sheet.macros, ask.skill):
        ask, extras = _with_macro(saved[1], ask, extras)
    ask = replace(ask, skill=ask.skill or enemy.defense_skill(sheet), tn=numbers.tn, role="defense")
    return await checks.make_check(
        table, character, ask, extras, foe=foe.number, damage=numbers.damage, turn=agreed.turn, extra=extra
    )


async def _fighter(table: GameTable, command: str, who: int | None) -> Character:
    if who:
        return await roster.playing(table, who)
    if (character := await fights.own_combatant(table)) is None:
        if table.is_gm:
            words = _("You have no character in this fight. Use /{command} with the character option.")
            raise RuleError(words.format(command=command))
        raise RuleError(_("You have no character in this fight. Ask a GM for /fight add."))
    return character


async def attack_from_tracker(
    table: GameTable, foe: int, tap: Tap | None = None, who: int | None = None
) -> Rolled | Caster:
    """Attack with the best weapon, or ask a mage with no Combat skill for their spell."""
    tap = tap or Tap()
    fights.require_turn(table, tap.turn or None)
    character = await _fighter(table, "attack", who)
    if skills := enemy.caster_choices(checks.ranger(character), table.house):
        target = (await _foe(table, foe))[0]
        agreed = (await _place_in_turn(table, character, target, "attack", tap))[1]
        return Caster(character.number, target, skills, agreed)
    return await attack(table, character.number, foe, Ask(""), Extras(), None, None, tap=tap)


async def defend_from_tracker(
    table: GameTable, foe: int, tap: Tap | None = None, who: int | None = None
) -> Rolled | Defenders:
    """Defend with the best Defense skill. Whoever could play several in the fight is asked who does."""
    tap = tap or Tap()
    fights.require_turn(table, tap.turn or None)
    heroes = [each for each in await fights.player_characters(table) if table.is_gm or table.owns(each)]
    if not who and (len(heroes) > 1 or not all(map(table.owns, heroes))):
        return Defenders((await _foe(table, foe))[0], heroes, fights.turn_token(table))
    character = await _fighter(table, "defend", who)
    return await defend(table, character.number, foe, Ask(""), Extras(), tap=tap)


async def owing(table: GameTable, number: int) -> Record[CheckRoll]:
    """Load a roll for its player or a GM to settle its damage, even if its roller has since gone."""
    record = await posted_rolls.visible(table, number)
    roller = record.character or 0
    table.require_control((await table.numbered([roller]))[roller])
    return record


async def _hit_several(table: GameTable, record: Record[CheckRoll], full: int) -> Receipt:
    roll, struck = record.value, []
    amounts = {number: check.damage(full) for number, check in roll.against.items()}
    if not any(amounts.values()):
        raise RuleError(_("That roll does no damage."))
    for target in roll.targets:
        result = ""
        if amounts[target.number]:
            victim = await table.character(target.number)
            before = victim.sheet_as(Enemy)
            health.strike(table, victim, Hit(amounts[target.number]))
            old, new = enemy.status(before), enemy.status(victim.sheet_as(Enemy))
            result = enemy.effect(before, victim.sheet_as(Enemy)) if old == new else f"{old} → {new}"
        struck.append(replace(target, result=result))
    record.value = replace(roll, applied=True, targets=tuple(struck))
    return await ledger.record(
        table, _("{amount:,} damage").format(amount=max(amounts.values())), also=[record]
    )


async def apply_damage(table: GameTable, number: int, revision: int, full: int | None = None) -> Rolled:
    """Apply a roll's damage, once.

    `full` is for a roll whose damage was not known.
    """
    record = await owing(table, number)
    roll = record.value
    if record.revision != revision or roll.applied or roll.waived or roll.void:
        return await posted_rolls.view(table, record, notice=_(xp_burns.BEHIND))
    if roll.targets:
        return await posted_rolls.view(table, record, await _hit_several(table, record, full or roll.damage))
    victim = await table.character(record.value.victim(record.character))
    if not (amount := roll.check.damage(full or roll.damage)):
        raise RuleError(_("That roll does no damage."))
    record.value, before = replace(roll, applied=True), victim.sheet
    health.strike(table, victim, Hit(amount))
    # An enemy's damage is one of its numbers, so only what it cost the character is shown.
    headline = _("Hit by an enemy")
    if isinstance(before, Enemy):
        headline = (
            _("Hit for no damage") if victim.sheet == before else _("{amount:,} damage").format(amount=amount)
        )
    return await posted_rolls.view(table, record, await ledger.record(table, headline, also=[record]))


async def waive(table: GameTable, number: int, revision: int) -> Rolled:
    """Waive a roll's damage, as a GM or as the attacker."""
    record = await owing(table, number)
    if record.revision != revision or not record.value.damage_due:
        return await posted_rolls.view(table, record, notice=_(xp_burns.BEHIND))
    if record.value.check.role == "defense":
        table.require_gm()
    record.value = replace(record.value, waived=True)
    for victim in (await table.numbered([record.value.victim(record.character) or 0])).values():
        table.remark(victim, _("Takes no damage from that hit."))
    return await posted_rolls.view(
        table, record, await ledger.record(table, _("Damage waived"), also=[record])
    )
