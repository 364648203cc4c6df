"""Applying or waiving what an RBF roll does."""

from dataclasses import replace

from bot.services.core import ledger
from bot.services.core.entities import Character, Record
from bot.services.core.game_table import GameTable
from bot.services.health import health
from bot.services.rbf import posted_rolls, xp_burns
from bot.services.rbf.posted_rolls import Rolled
from bot.services.rbf.record_types import CheckRoll
from rules.actions.results import Results
from rules.changes import compare
from rules.errors import RuleError
from rules.language import _
from rules.rbf import enemy
from rules.rbf.enemy import Enemy


async def owing(table: GameTable, number: int, *, typed: bool = False) -> Record[CheckRoll]:
    """Load a roll for its player or a GM to settle, even if its roller has since gone.

    An enemy's damage can be `typed` only by a GM.
    """
    record = await posted_rolls.visible(table, number)
    roller = record.character or 0
    table.require_control((await table.numbered([roller]))[roller])
    if typed and record.value.is_defense:
        if not table.is_gm:
            raise RuleError(_("That enemy has no damage on record, so a GM says how much it does."))
        table.require_gm()
    return record


def _land(table: GameTable, target: Character, results: Results) -> str:
    """Have results take effect, and say in a few words what came of them."""
    before = target.sheet
    health.land(table, target, results)
    after = target.sheet
    if isinstance(before, Enemy) and isinstance(after, Enemy) and results.damage:
        old, new = enemy.status(before), enemy.status(after)
        gained = compare(enemy.readings(replace(before, hp=after.hp)), enemy.readings(after))
        return ", ".join([enemy.effect(before, after) if old == new else f"{old} → {new}", *gained])
    return ", ".join(compare(target.kind.readings(before), target.kind.readings(after)))


async def apply(table: GameTable, number: int, revision: int, full: int | None = None) -> Rolled:
    """Apply a roll's results, once. `full` is for a roll whose damage was not known."""
    record = await owing(table, number, typed=full is not None)
    roll = record.value
    if record.revision != revision or roll.applied or roll.waived or roll.void:
        return await posted_rolls.view(table, record, notice=_(xp_burns.BEHIND))
    known = replace(roll, results=roll.results.with_damage(full)) if full else roll
    if not (landing := known.landing(record.character)):
        raise RuleError(_("That roll does no damage."))
    gone = await posted_rolls.gone(table, record)
    landing = {who: results for who, results in landing.items() if who not in gone} or landing
    targets = {who: await table.character(who) for who in landing}
    sheets = [each.sheet for each in targets.values()]
    said = {who: _land(table, each, landing[who]) for who, each in targets.items()}
    struck = tuple(replace(each, result=said.get(each.number, "")) for each in roll.targets)
    record.value = replace(roll, applied=True, targets=struck)
    most = max(landing.values(), key=lambda each: each.amount.total)
    stopped = (
        most.damage
        and all(each.is_foe for each in targets.values())
        and sheets == [each.sheet for each in targets.values()]
    )
    helps = not (most.damage or roll.foe or roll.check.role == "attack")
    headline = _("Hit for no damage") if stopped else most.headline
    receipt = await ledger.record(table, headline, also=[record], kind="help" if helps else "")
    return await posted_rolls.view(table, record, receipt)


async def waive(table: GameTable, number: int, revision: int) -> Rolled:
    """Waive a roll's results, as a GM or as the one who acted."""
    record = await owing(table, number)
    roll = record.value
    if record.revision != revision or not roll.damage_due:
        return await posted_rolls.view(table, record, notice=_(xp_burns.BEHIND))
    if roll.is_defense:
        table.require_gm()
    record.value = replace(roll, waived=True)
    hurts = roll.results.hurts
    for victim in (await table.numbered(list(roll.landing(record.character)))).values():
        table.remark(victim, _("Takes no damage from that hit.") if hurts else _("Is not affected."))
    receipt = await ledger.record(table, _("Damage waived") if hurts else _("Results waived"), also=[record])
    return await posted_rolls.view(table, record, receipt)
