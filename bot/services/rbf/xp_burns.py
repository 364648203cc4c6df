"""Changing a check after the roll: burning XP, and path features."""

from dataclasses import replace
from typing import Any

from bot.services.actions.record_types import DiceRoll
from bot.services.core import ledger, roster, visibility
from bot.services.core.entities import Character, Record
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.fights import positions
from bot.services.rbf import posted_rolls, turns
from bot.services.rbf.posted_rolls import Rolled
from bot.services.rbf.record_types import CheckRoll
from bot.storage import queries
from rules.errors import RuleError
from rules.language import N_, _, term
from rules.rbf import features
from rules.rbf.checks import Burn, Check, plus_one, reroll, spare_dice
from rules.rbf.game import RBF
from rules.rbf.sheet import FEATURES, FeatureKey, Sheet
from rules.sheets.sheet import pay_xp

BEHIND = N_(
    "That roll had already changed, so your click did nothing and cost nothing. It is now up to date."
)


async def _require_open(table: GameTable, record: Record[CheckRoll]) -> None:
    if why := posted_rolls.why_it_stands(table, record, await posted_rolls.gone(table, record)):
        raise RuleError(why)
    await table.numbered(list(record.value.against))


def _remark(before: CheckRoll, after: CheckRoll) -> str:
    old, new = before.check, after.check
    outcome = _(posted_rolls.OUTCOMES[new.outcome]) if new.outcome else ""
    if len(after.targets) > 1 and new.outcome:
        outcome = after.hits_in_words
    if new.total == old.total:
        words = _("{skill} stays {new}, {outcome}.") if new.outcome else _("{skill} stays {new}.")
    else:
        words = _("{skill} {old} → {new}, {outcome}.") if new.outcome else _("{skill} {old} → {new}.")
    return words.format(skill=term(new.skill), old=old.total, new=new.total, outcome=outcome)


def _amend(
    table: GameTable, record: Record[CheckRoll], payer: Character, new: Check, thrown: tuple[int, ...]
) -> None:
    roll, spare = record.value, record.value.spare
    if new.rerolls > roll.check.rerolls:
        spare = spare_dice(new, (each.influences for each in roll.targets), table.rng)
        thrown += spare
    record.value = replace(roll, check=new, thrown=roll.thrown + thrown, spare=spare)
    if roll.secret:
        return
    table.remark(payer, _remark(roll, record.value))
    was = roll.against
    for who, check in record.value.against.items() if len(was) > 1 else ():
        if check.succeeded != was[who].succeeded and who in table.characters:
            table.remark(
                table.characters[who], _("It now hits them.") if check.succeeded else _("It now misses them.")
            )


async def _changed(table: GameTable, record: Record[CheckRoll], receipt: Receipt) -> Rolled:
    """Show a changed roll. If it was the last defense and now leaves no damage, the enemies' turn ends."""
    rolled = await posted_rolls.view(table, record, receipt)
    if not record.value.is_defense:
        return rolled
    return replace(rolled, turn_news=await turns.end_if_done(table, record))


async def _burn(table: GameTable, record: Record[CheckRoll], character: Character, use: Burn) -> Rolled:
    await _require_open(table, record)
    if why := posted_rolls.why_no_burn(record.value, character, use):
        raise RuleError(why)
    character.sheet = pay_xp(character.sheet_as(Sheet), 1)
    if use == "reroll":
        new = reroll(record.value.check, table.rng)
        _amend(table, record, character, new, new.faces)
        headline, final = _("Burnt 1 XP to reroll"), ledger.DICE_SEEN
    else:
        _amend(table, record, character, plus_one(record.value.check), ())
        headline, final = _("Burnt 1 XP for +1"), ""
    receipt = await ledger.record(table, headline, account="burnt", final=final, also=[record])
    return await _changed(table, record, receipt)


async def _rollers(table: GameTable, name: str | None) -> dict[int, str]:
    """Give the numbers and names of those whose roll is meant: the one named, or all of the caller's."""
    if name is None:
        rows = await queries.roll_call(table.session, table.id)
        own = (table.caller.member_id, RBF.key, "active")
        if mine := {row.number: row.name for row in rows if (row.owner_id, row.kind, row.status) == own}:
            return mine
    character = await roster.playing(table, name)
    if character.is_npc:
        raise RuleError(_("{name} is an NPC, and has no XP to burn.").format(name=character.name))
    character.sheet_as(Sheet, _("Only RBF burns XP. In FAITH, /xp spend buys attributes and upgrades."))
    return {character.number: character.name}


async def _latest_check(table: GameTable, name: str | None) -> Record[CheckRoll]:
    """Give the latest roll, and refuse if it is not a check that the caller could burn XP on."""
    rollers = await _rollers(table, name)
    player = (await roster.find(table, name)).owner_id if name else table.caller.member_id
    made: list[Record[Any]] = [*await table.search(DiceRoll, 1, character=None, member_id=player)]
    for number in rollers:
        made += await table.search(CheckRoll, 1, character=number)
    if name is None and table.is_gm:
        made += await table.search(CheckRoll, 1, member_id=player)
    if (record := max(made, key=lambda each: each.number, default=None)) is None:
        raise RuleError(_("There is no check to burn XP on yet. Use /roll first."))
    if isinstance(record.value, DiceRoll):
        raise RuleError(
            _(
                "The latest roll was plain dice, and XP changes only a skill check. "
                "For an earlier check, use the buttons on its message."
            )
        )
    if record.character not in rollers:
        raise RuleError(_("Your latest roll was for someone else. Name them with the character option."))
    if not visibility.sees_record(table, record):
        words = _(
            "The latest roll for {name} is a secret one by a GM. Ask them to reveal it, or to burn the XP."
        )
        raise RuleError(words.format(name=rollers[record.character]))
    return record


async def burn_latest(table: GameTable, name: str | None, use: Burn | None) -> Rolled:
    """Burn 1 XP on the latest roll or, with no use, show it with the uses that could help."""
    record = await _latest_check(table, name)
    character = await roster.playing(table, record.character)
    if use is not None:
        return await _burn(table, record, character, use)
    await _require_open(table, record)
    if not (rolled := await posted_rolls.view(table, record)).burns:
        raise RuleError(posted_rolls.why_no_burn(record.value, character, "plus_one"))
    return rolled


async def burn(table: GameTable, number: int, revision: int, use: Burn) -> Rolled:
    """Burn 1 XP from a button. A click on an older revision is shown the stored result."""
    record, character = await posted_rolls.controlled(table, number)
    if record.revision != revision:
        return await posted_rolls.view(table, record, notice=_(BEHIND))
    return await _burn(table, record, character, use)


async def use_feature(table: GameTable, number: int, revision: int, key: FeatureKey, user: int) -> Rolled:
    """Use a path feature on a thrown check: the roller's own, or an ally's Resolute Technique."""
    record = await posted_rolls.visible(table, number)
    character = table.require_control(await table.character(user))
    if record.revision != revision:
        return await posted_rolls.view(table, record, notice=_(BEHIND))
    await _require_open(table, record)
    if not positions.may_be_adjacent(table, record.character or user, user):
        said = _("{name} must be on a square next to their ally to use that.")
        raise RuleError(said.format(name=character.name))
    old = record.value.check
    character.sheet, new = features.spend(character.sheet_as(Sheet), old, key, ally=user != record.character)
    new = features.mend_dice(new, table.rng)
    _amend(table, record, character, new, new.faces[len(old.faces) :])
    receipt = await ledger.record(
        table, term(FEATURES[key].name), final=ledger.DICE_SEEN if key == "focus" else "", also=[record]
    )
    return await _changed(table, record, receipt)
