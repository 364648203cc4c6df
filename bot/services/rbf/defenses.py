"""The roll with which a Ranger or an ally meets an enemy's action."""

from dataclasses import dataclass, replace

from bot.services.actions import plans, uses
from bot.services.actions.plans import Plan
from bot.services.actions.record_types import Use
from bot.services.core import roster
from bot.services.core.entities import Character, Record
from bot.services.core.game_table import GameTable, Stale
from bot.services.fights import fights, positions
from bot.services.rbf import attacks, checks, turns
from bot.services.rbf.checks import Extras
from bot.services.rbf.posted_rolls import Rolled
from bot.services.rbf.record_types import Threat
from rules import text
from rules.actions.action import Action
from rules.errors import RuleError, Unconfirmed
from rules.language import _, term
from rules.rbf import influences
from rules.rbf.enemy import Enemy

USUAL_DEFENSE = "Dodge"


@dataclass(frozen=True)
class Tap:
    """What a button stood for: an enemy's action, any turn and, once agreed, the defense that it follows."""

    threat: int = 0
    turn: str = ""
    after: int | None = None


class FurtherDefense(Unconfirmed):
    """A button would roll against an attack that has had its defense. `after` is that roll's number."""

    def __init__(self, question: str, after: int) -> None:
        super().__init__(question)
        self.after = after


async def _pending(
    table: GameTable, foe: Character, defender: Character, number: int
) -> Record[Threat] | None:
    """Find the oldest of an enemy's actions, or the one of this number, that waits for this defender."""
    off_turn = await table.open_records(kind=Threat.kind, character=foe.number)
    for each in await turns.unanswered(table, [*await turns.threats(table), *off_turn]):
        if (each.foe, each.victim) == (foe, defender) and number in (0, each.record):
            return await table.load_record(each.record, Threat)
    return None


async def _defender(table: GameTable, who: roster.Who, foe: Character) -> Character:
    """Give who is named or, for a caller who names nobody, the one of theirs whom this enemy attacks."""
    if who is None:
        attacked = [each.victim for each in await fights.undefended(table) if each.foe is foe]
        own = [each for each in attacked if table.owns(each) or (table.is_gm and each.is_npc)]
        fighting = filter(table.owns, await fights.combatants(table) if table.fight else [])
        chosen = next(iter(own), None) or max(fighting, key=lambda each: each.row.chosen, default=None)
        if chosen is None and table.fight and table.is_gm:
            raise RuleError(_("Say who defends: pick targets on the tracker, or give /defend a character."))
        who = chosen.number if chosen else None
    defender = await roster.playing(table, who)
    if defender.is_foe or not isinstance(defender.sheet, Enemy):
        checks.ranger(defender)
    return defender


async def _attacker(table: GameTable, name: roster.Who) -> Character:
    foe = await roster.find(table, name)
    if not foe.is_npc:
        raise RuleError(
            _("{name} is a player character. Between player characters, use /roll, then /damage.").format(
                name=foe.name
            )
        )
    foe.sheet_as(Enemy, _("Name an RBF enemy in the fight. A GM adds them with /fight add."))
    if not foe.able:
        raise RuleError(_("{name} is already down. Choose another target.").format(name=foe.name))
    return foe


async def _means(table: GameTable, defender: Character, given: Action, demanded: str) -> Use:
    """Settle what a defense is made with: what is typed, what the attack demands, or the last choice."""
    if defender.is_npc:
        return Use(given)
    sheet = checks.ranger(defender)
    demanded = text.exact(demanded, sheet.book(table.house).skills) or ""
    if name := text.exact(given.skill, sheet.macros):
        use = uses.adjusted(uses.saved(defender, name), replace(given, skill=""))
        if not use.action.skill or use.action.has_results:
            raise RuleError(_("{macro} is not a defense. Use it with /use.").format(macro=name))
    else:
        use = Use(
            replace(
                given,
                skill=given.skill or demanded or await turns.last_defense(table, defender) or USUAL_DEFENSE,
            )
        )
    if demanded and sheet.book(table.house).skill(use.action.skill) != demanded:
        if not table.is_gm:
            raise RuleError(
                _("That attack is met with {skill}. Leave the skill out, or ask a GM.").format(
                    skill=term(demanded)
                )
            )
        table.require_gm()
    return use


async def _extra(table: GameTable, defender: Character, foe: Character, tap: Tap | None) -> str:
    """Say whether a defense against no named action is a further one or out of turn. A button asks first."""
    made = [
        r for r in await turns.defenses(table) if (r.character, r.value.foe) == (defender.number, foe.number)
    ]
    if tap and tap.threat and not (tap.turn and made):
        raise Stale(_("That action no longer waits for this defense."), tap.threat)
    if table.fight is None:
        return ""
    extra = "out_of_turn" if foe.number not in table.fight.acting else "further" if made else ""
    last = made[0].number if made else 0
    if tap and tap.after is None and extra:
        said = _("{name} has defended against {foe} this turn already. Roll against a further attack?")
        said = (
            said if made else _("It is not {foe}’s turn. Have {name} defend against an attack out of turn?")
        )
        raise FurtherDefense(said.format(name=defender.name, foe=foe.name), last)
    if tap and tap.after not in (None, last):
        raise RuleError(_("That roll has been made already, so nothing more was rolled."))
    return extra


async def defend(
    table: GameTable,
    who: roster.Who,
    attacker: roster.Who,
    given: Action,
    tap: Tap | None = None,
    **options: object,
) -> Rolled:
    """Roll against the action that waits for it or, if none does, against the enemy's usual attack."""
    if tap and tap.turn:
        fights.require_turn(table, tap.turn)
    foe = await _attacker(table, attacker)
    table.follow(foe.number)
    defender = await _defender(table, who, foe)
    if record := await _pending(table, foe, defender, tap.threat if tap else 0):
        threat, extra = record.value, ""
        if tap and not tap.threat:
            # The button names no action, so a second tap may not be meant for this one.
            await _extra(table, defender, foe, tap)
    else:
        extra = await _extra(table, defender, foe, tap)
        # A player's command must not spend an enemy's uses, nor tell of an action that it has not used.
        plain = Use(Action(damage=foe.sheet_as(Enemy).damage, target="enemies"))
        threat = Threat("", Plan(foe, plain).results(table, attack=True), {})
    use = replace(await _means(table, defender, given, threat.defense), options=options)
    attacks.require_npc_options(defender, use)
    plans.require_means(table, Plan(defender, use), may_ask=False)
    theirs = (
        *threat.influences,
        *influences.on_roll(positions.as_placed(table, foe), "defense", table.house, foe=True),
    )
    ask = checks.ask_of(use, threat.tn or foe.sheet_as(Enemy).tn, "defense")
    rolled = await checks.make_check(
        table,
        defender,
        replace(ask, influences=theirs),
        Extras(use.action.note),
        checks.Stakes(plans.pay(table, Plan(defender, use)), [foe], lambda: threat.results, record),
        foe=foe.number,
        macro=use.name,
        threat=threat.name,
        turn=fights.turn_token(table),
        extra=extra,
        chosen=not (threat.defense or defender.is_npc),
    )
    return replace(rolled, turn_news=await turns.end_if_done(table, rolled.record))
