"""Spending XP, and the requests that wait for a GM."""

from dataclasses import dataclass, replace
from typing import Any

from bot.services.characters import builder, characters, sheet_files
from bot.services.characters.characters import Joined, SheetView
from bot.services.characters.record_types import Application, Purchase
from bot.services.characters.sheet_files import Updated
from bot.services.core import ledger, references, roster
from bot.services.core.entities import Character, Record
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.undo import last
from rules import text
from rules.errors import RuleError
from rules.fields import checked
from rules.games import GAMES
from rules.language import _
from rules.sheets.purchase import Purchasable, Wish


@dataclass(frozen=True)
class Bought:
    """A purchase made, with any choice that it opens."""

    receipt: Receipt
    shown: SheetView
    # The number of the request that this answers, if there was one.
    request: int | None = None


@dataclass(frozen=True)
class Asked:
    """A purchase as it was asked for."""

    request: Record[Purchase]
    name: str
    # What is asked for, in the campaign's language.
    label: str
    # The click came after the request had been answered.
    late: bool = False


@dataclass(frozen=True)
class Blocked:
    """A request that cannot be approved as things stand, and why."""

    request: Asked | Record[Application]
    why: str


async def as_asked(table: GameTable, request: Record[Purchase], *, late: bool = False) -> Asked:
    """Gather what a request's message shows."""
    number = request.character or 0
    buyer = (await table.numbered([number]))[number]
    return Asked(request, buyer.name, buyer.game.show_label(request.value.label), late)


def _quote(table: GameTable, character: Character, wish: Wish) -> Purchasable[Any]:
    if not character.game.alive(character.sheet):
        raise RuleError(_("{name} is dead, and cannot spend XP.").format(name=character.name))
    return character.game.quote(character.sheet, wish, table.house)


async def _buy(table: GameTable, character: Character, offer: Purchasable[Any], reason: str) -> Bought:
    character.sheet = offer.take()
    receipt = await ledger.record(
        table,
        _("Bought {label} for {cost} XP").format(
            label=character.game.show_label(offer.label), cost=offer.cost
        ),
        reason,
        account="spent",
        kind="purchase",
    )
    return Bought(receipt, characters.shown(table, character))


async def spend(table: GameTable, name: str | None, wish: Wish, reason: str) -> Bought | Asked:
    """Buy at once for a GM, or with approval off; otherwise ask."""
    character = await roster.playing(table, name)
    if not (reason := text.short(_("A reason"), reason)):
        raise RuleError(_("Give the reason in the story: how did they learn it?"))
    offer = _quote(table, character, wish)
    if table.is_gm or not table.house.options.approval:
        return await _buy(table, character, offer, reason)
    offer.take()
    await characters.require_room_to_ask(table)
    wish = replace(wish, name=offer.name)
    request = table.add_record(Purchase(wish, offer.label, offer.cost, reason), character)
    return await as_asked(table, request)


def _settle(table: GameTable, request: Record[Any], *, approve: bool) -> bool:
    """Close a request, and say whether this click did. Whoever asked may withdraw it."""
    own = request.row.member_id == table.caller.member_id
    if approve or not own:
        table.require_gm()
    if request.value.verdict != "waiting":
        return False
    request.value = replace(
        request.value, verdict="approved" if approve else "withdrawn" if own else "declined"
    )
    return approve


async def decide_purchase(table: GameTable, number: int, *, approve: bool) -> Bought | Asked:
    """Approve, which checks and charges the XP now, or decline. A second click changes nothing."""
    request = await table.load_record(number, Purchase)
    late = request.value.verdict != "waiting"
    if not _settle(table, request, approve=approve):
        return await as_asked(table, request, late=late)
    character, offer = await _as_it_would_be_bought(table, request)
    return replace(await _buy(table, character, offer, request.value.reason), request=number)


async def _as_it_would_be_bought(
    table: GameTable, request: Record[Purchase]
) -> tuple[Character, Purchasable[Any]]:
    character, asked = await table.character(request.row.character), request.value
    offer = _quote(table, character, asked.wish)
    if offer.label != asked.label or offer.cost > asked.cost:
        raise RuleError(
            _("That would now buy {label} for {cost} XP. Decline it, and let them ask again.").format(
                label=character.game.show_label(offer.label), cost=offer.cost
            )
        )
    offer.take()
    return character, offer


@references.state_of(Purchase)
async def _purchase_now(table: GameTable, request: Record[Purchase]) -> Asked | Blocked:
    asked = await as_asked(table, request)
    try:
        if request.value.verdict == "waiting":
            await _as_it_would_be_bought(table, request)
    except RuleError as why:
        return Blocked(asked, str(why))
    return asked


async def _require_place(table: GameTable, request: Record[Application]) -> None:
    advice = _("Rename that one, or decline this request.")
    await roster.require_place(table, request.value.sheet["name"], request.member_id, advice)


@references.state_of(Application)
async def _application_now(table: GameTable, request: Record[Application]) -> Record[Application] | Blocked:
    try:
        if request.value.verdict == "waiting":
            await (sheet_files.require_current if request.character else _require_place)(table, request)
    except RuleError as why:
        return Blocked(request, str(why))
    return request


async def decide_application(
    table: GameTable, number: int, *, approve: bool
) -> Joined | Updated | Record[Application]:
    """Let a character in or update one, or not. A second click changes nothing."""
    request = await table.load_record(number, Application)
    waited, admitted = request.value.verdict == "waiting", _settle(table, request, approve=approve)
    if waited and request.character:
        return await sheet_files.decide(table, request, approved=admitted) or request
    if waited:
        await builder.release(table, request.value)
    if not admitted:
        return request
    game = GAMES[request.value.game]
    await _require_place(table, request)
    sheet = checked(game.type, request.value.sheet)
    return replace(await characters.admit(table, game, sheet, request.row.member_id), request=number)


async def applicant(table: GameTable, number: int) -> Application:
    """Look at the character that a request is for."""
    return (await table.load_record(number, Application)).value


@last.withdrawing.subscribe
async def _withdraw(table: GameTable, request: Record[Any]) -> Receipt | None:
    if not (isinstance(request.value, Purchase | Application) and request.prompt):
        return None
    decide = decide_purchase if isinstance(request.value, Purchase) else decide_application
    await decide(table, request.number, approve=False)
    return await ledger.record(table, _("Request withdrawn"), final=ledger.ASK_AGAIN)
