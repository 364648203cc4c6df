"""Damage, healing and conditions for someone else's character, which wait until they are accepted."""

from dataclasses import dataclass, replace
from typing import Any

from bot.services.core import history, ledger, prompts, references, roster
from bot.services.core.entities import Character, Record
from bot.services.core.finding import targets
from bot.services.core.game_table import GameTable, Stale
from bot.services.core.ledger import Receipt
from bot.services.fights import fights
from bot.services.health import health
from bot.services.health.offer_types import Offer, Treatment
from bot.services.undo import last, undo
from rules import limits, text
from rules.actions import amounts
from rules.actions.action import Action
from rules.errors import RuleError
from rules.language import _
from rules.sheets import repertoire

# How many of an offer's receipts its message shows, the latest ones.
_RECEIPTS = 6


@dataclass(frozen=True)
class Offered:
    """An offer, those it is for, and what accepting it has done."""

    record: Record[Offer]
    characters: list[Character]
    receipts: list[Receipt]
    # The members to tell of it, when it is new.
    pings: tuple[int, ...] = ()
    # Why nobody can accept it as things stand, if that is so.
    blocked: str = ""


@references.state_of(Offer)
async def view(table: GameTable, record: Record[Offer], fresh: Receipt | None = None) -> Offered:
    """Gather what an offer's message shows. `fresh` is this action's receipt, which is not yet stored."""
    receipts = []
    for number in sorted(set(record.value.entries.values()))[-_RECEIPTS:]:
        if fresh and fresh.id == number:
            receipts.append(fresh)
        elif logged := await history.announced(table, number):
            receipts.append(logged.receipt)
    characters = await table.numbered(list(record.value.answers))
    offered = Offered(record, list(characters.values()), receipts)
    try:
        await _takers(table, record.value.awaited, record.value.treatment)
    except RuleError as why:
        return replace(offered, blocked=str(why))
    return offered


def _refusal(table: GameTable, characters: list[Character], treatment: Treatment) -> RuleError | None:
    """Try a treatment out, and change nothing."""
    sheets, remarks = [each.sheet for each in characters], dict(table.remarks)
    try:
        health.apply(table, characters, treatment)
    except RuleError as refusal:
        return refusal
    finally:
        for character, sheet in zip(characters, sheets, strict=True):
            character.sheet, character.meant = sheet, ()
        table.remarks = remarks
    return None


async def _takers(table: GameTable, numbers: list[int], treatment: Treatment) -> list[Character]:
    """List those of some characters who are here and can still take a treatment, or say why none can."""
    here = [each for each in (await table.numbered(numbers)).values() if not each.is_gone]
    if not (here and (refusal := _refusal(table, here, treatment))):
        return here
    if others := [each for each in here if not _refusal(table, [each], treatment)]:
        return others
    raise refusal


@dataclass(frozen=True)
class WhichDevice:
    """Someone with several devices, of whom ACS damage or its repair does not say which."""

    character: Character
    devices: list[str]


async def hurt_or_heal(
    table: GameTable, who: roster.Who, typed: str, treatment: Treatment
) -> Receipt | Offered | WhichDevice:
    """Deal or heal an amount, which may be dice that add a skill of the caller's character."""
    characters = [await table.character(who)] if isinstance(who, int) else await targets.or_own(table, who)
    if treatment.type == "acs":
        acs = Action(damage=1, type="acs")
        characters = [each for each in characters if not health.why_no_effect(table, each, acs)] or characters
        first = characters[0]
        devices = first.kind.devices(first.sheet)
        damaged = [each.name for each in repertoire.items_of(first.sheet) if each.acs]
        is_plain = treatment.device or (treatment.deed == "heal" and len(damaged) == 1)
        if len(characters) == 1 and len(devices) > 1 and not is_plain:
            return WhichDevice(first, devices)
    amount = amounts.read(typed)
    thrower = (
        await roster.find_if_any(table, await fights.acting(table, None)) if isinstance(amount, str) else None
    )
    thrown = amounts.throw(
        amount, thrower.kind.levels(thrower.sheet, table.house) if thrower else {}, table.rng
    )
    if thrown.formula and not thrown.total:
        raise RuleError(_("That came to nothing: {working}.").format(working=thrown.working))
    working = text.clip(thrown.working, limits.NOTE)
    return await _treat(table, characters, replace(treatment, amount=thrown.total, working=working))


async def treat(table: GameTable, name: str | None, treatment: Treatment) -> Receipt | Offered:
    """Change the conditions of those named."""
    return await _treat(table, await targets.or_own(table, name), treatment)


async def _treat(table: GameTable, characters: list[Character], treatment: Treatment) -> Receipt | Offered:
    """Treat characters at once if the caller may change them all. Otherwise make an offer."""
    if table.is_gm or all(map(table.owns, characters)):
        return await health.treat(table, characters, treatment)
    if refusal := _refusal(table, characters, treatment):
        raise refusal
    own = (each for each in await prompts.listed(table) if each.member_id == table.caller.member_id)
    if sum(isinstance(each.value, Offer) for each in own) >= limits.OPEN_OFFERS:
        said = _("You have {most} offers waiting already. Open /waiting, and tap Decline to withdraw one.")
        raise RuleError(said.format(most=limits.OPEN_OFFERS))
    record = table.add_record(Offer(treatment, {each.number: "waiting" for each in characters}))
    by_post = table.house.options.pace == "post" and any(each.is_npc for each in characters)
    asked = [*(each.owner_id for each in characters), await history.running_gm(table) if by_post else None]
    return Offered(record, characters, [], tuple(each for each in asked if each and each != record.member_id))


async def _open(table: GameTable, number: int) -> Record[Offer]:
    record = await table.load_record(number, Offer)
    if not record.prompt:
        raise Stale(_("That offer is no longer open."), number)
    return record


async def _theirs_to_answer(table: GameTable, offer: Offer) -> list[int]:
    """List those whom the caller answers for: their own characters or, for a GM, all who are left."""
    awaited = offer.awaited
    if table.is_gm:
        return awaited
    if not (own := [each.number for each in (await table.numbered(awaited)).values() if table.owns(each)]):
        raise RuleError(_("That offer is not waiting for you. Only their player or a GM can answer it."))
    return own


async def accept(table: GameTable, number: int) -> Offered:
    """Accept for the caller's characters. It is withdrawn for any who can no longer take it."""
    record = await _open(table, number)
    numbers = await _theirs_to_answer(table, record.value)
    here = await _takers(table, numbers, record.value.treatment)
    accepted = [each.number for each in here]
    offer = record.value.answered(numbers, "withdrawn").answered(accepted, "accepted")
    entries = dict.fromkeys(accepted, table.campaign.row.entries + 1)
    record.value = replace(offer, entries=offer.entries | entries)
    receipt = await health.treat(table, here, offer.treatment, also=[record]) if here else None
    return await view(table, record, receipt)


def _withdraw(record: Record[Offer]) -> None:
    record.value = record.value.answered(record.value.awaited, "withdrawn")


async def decline(table: GameTable, number: int) -> Offered:
    """Decline for the caller's characters. Whoever made the offer withdraws it."""
    record = await _open(table, number)
    if record.member_id == table.caller.member_id:
        _withdraw(record)
    else:
        record.value = record.value.answered(await _theirs_to_answer(table, record.value), "declined")
    return await view(table, record)


@last.withdrawing.subscribe
async def _withdraw_for_undo(table: GameTable, record: Record[Any]) -> Receipt | None:
    if not (isinstance(record.value, Offer) and record.prompt):
        return None
    _withdraw(record)
    return await ledger.record(table, _("Offer withdrawn"), final=ledger.ASK_AGAIN)


@undo.undone.subscribe
async def _excuse_the_gone(table: GameTable, undoing: undo.Undoing) -> None:
    """Keep an offer that opens again from waiting for those who have left since."""
    for record in (step.subject for step in undoing.steps):
        if isinstance(record, Record) and isinstance(offer := record.value, Offer):
            found = await table.numbered(offer.awaited)
            gone = [who for who in offer.awaited if who not in found or found[who].is_gone]
            record.value = offer.without(gone, None)
