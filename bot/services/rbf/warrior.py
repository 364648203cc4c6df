"""The 1-turn condition that a Warrior's hit may bring."""

from collections.abc import Mapping

from bot.services.core import events, ledger
from bot.services.core.entities import Character, Record
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.health import health
from bot.services.health.offer_types import Offer, Treatment
from bot.services.rbf.record_types import CheckRoll
from bot.storage.models import ChangeRow
from rules import text
from rules.actions.effects import Effect
from rules.errors import RuleError
from rules.language import _


async def is_free(table: GameTable, record: Record[CheckRoll]) -> bool:
    """Say whether a roll is a Warrior's, of this scene, and has brought no condition yet."""
    if "Warrior" not in record.value.check.traits or record.scene != table.campaign.clock.stamp:
        return False
    offers = () if record.new else [each.value for each in await table.search(Offer, scene=record.scene)]
    return not any(each.roll == record.number and "accepted" in each.answers.values() for each in offers)


@events.logging.subscribe
async def _follow_conditions(table: GameTable, changes: Mapping[int, ChangeRow]) -> None:
    """Have a hit looked at again when its condition is undone, even if that had worn off by then."""
    for number, change in changes.items():
        if change.kind == Offer.kind and (offer := table.records[number].value).roll:
            table.side_effects.characters.update(offer.answers)


async def victim(table: GameTable, number: int, target: int) -> Character:
    """Give the enemy that a roll hit, if the caller may still put a condition on them for it."""
    record = await table.load_record(number, CheckRoll)
    table.require_control(await table.character(record.character))
    roll = record.value
    check = roll.against.get(target)
    if roll.void or not (check and check.succeeded and "Warrior" in check.traits):
        raise RuleError(_("Only a Warrior's hit brings a free condition. Use /condition add instead."))
    if record.scene != table.campaign.clock.stamp:
        raise RuleError(_("That hit was in an earlier scene. Use /condition add instead."))
    if not await is_free(table, record):
        raise RuleError(_("That hit has had its condition. Undo that one to choose another."))
    return await table.character(target)


async def inflict(table: GameTable, number: int, target: int, condition: str) -> Receipt:
    """Put a condition on the enemy that a roll hit, until the end of their next turn."""
    enemy, condition = await victim(table, number, target), text.name(condition, _("A condition"))
    # One turn must not take the place of a longer time.
    health.require_new(enemy, condition)
    treatment = Treatment(deed="add_condition", condition=condition, effect=Effect(rounds=1))
    # An undo takes the record back to how it began, which frees the hit again.
    record = table.add_record(Offer(treatment, {target: "withdrawn"}, roll=number))
    record.value = record.value.answered([target], "accepted")
    health.apply(table, [enemy], treatment)
    return await ledger.record(table, _("Warrior's condition"), also=[record])
