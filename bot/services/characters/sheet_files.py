"""Importing a sheet: the preview, and then a new character or an update to one."""

from dataclasses import dataclass, replace
from typing import Any

from bot.services.characters import characters
from bot.services.characters.characters import Joined
from bot.services.characters.record_types import Application, Preview
from bot.services.core import ledger
from bot.services.core.entities import Character, Record
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.storage import queries
from rules import games, text
from rules.errors import RuleError, refuse
from rules.fields import Document, checked, dump
from rules.game import Game
from rules.intents import SET_OUTRIGHT
from rules.language import _, ngettext
from rules.sheets.sheet import Sheet
from rules.sheets.sheet_reader import Reader
from rules.typed_sheet import sheet_update
from rules.typed_sheet.reading import Upload

# That one member can have unconfirmed. A further one takes the place of the oldest.
MOST_PREVIEWS = 5
# What a player can change with no GM, and what more when the campaign's approval is off.
_FREE = {"concept", "goal", "notes", "portrait", "gender", "macros"}
_FREE_ON_TRUST = {"items", "money", "conditions", "effects"}
_LINES_IN_A_REFUSAL = 10


@dataclass(frozen=True)
class Previewed:
    """A preview to show. `objections` are why it will wait for a GM."""

    number: int
    game: Game[Any]
    sheet: Sheet
    unread: tuple[str, ...]
    objections: list[str]
    # None for a new character.
    differences: list[str] | None


@dataclass(frozen=True)
class Updated:
    """An update that has been made."""

    receipt: Receipt
    # The number of the request that this answers, if there was one.
    request: int | None = None


async def _namesake(table: GameTable, name: str) -> Character | None:
    """Find the player character of exactly this name, if the caller may update it."""
    rows = await queries.roll_call(table.session, table.id)
    numbers = {row.name: row.number for row in rows if row.kind in games.GAMES}
    if (found := text.exact(name, numbers)) is None:
        return None
    character = await table.character(numbers[found])
    return character if table.owns(character) or table.is_gm else None


async def known(table: GameTable, name: str) -> Document | None:
    """Give the sheet file of the character that an upload would update."""
    character = await _namesake(table, name)
    return games.write(character.game, character.sheet_as(Sheet)) if character else None


def _objections(table: GameTable, game: Game[Any], sheet: Sheet, before: Sheet | None) -> list[str]:
    if table.is_gm:
        return []
    if before is None:
        return games.objections(game, sheet, table.house)
    free = _FREE if table.house.options.approval else _FREE | _FREE_ON_TRUST
    if sheet_update.changed(dump(before), dump(sheet)).keys() <= free:
        return []
    return sheet_update.differences(game, before, sheet) + sheet_update.broken(game, before, sheet)


def _sheets(preview: Preview) -> tuple[Game[Any], Sheet, Sheet | None]:
    if (game := games.GAMES.get(preview.game)) is None:
        raise RuleError(_("That button has expired."))
    before = None if preview.before is None else checked(game.type, preview.before)
    return game, checked(game.type, preview.sheet), before


def _previewed(table: GameTable, record: Record[Preview]) -> Previewed:
    game, sheet, before = _sheets(record.value)
    differences = sheet_update.differences(game, before, sheet) if before else None
    objections = _objections(table, game, sheet, before)
    return Previewed(record.number, game, sheet, record.value.unread, objections, differences)


def _read(
    table: GameTable, upload: Upload, document: Document, old: Character | None
) -> tuple[Game[Any], Sheet]:
    """Check a sheet. A refusal also names the lines that were not read, as they are often its cause."""
    try:
        refuse(_("That sheet cannot be imported. Fix these and try again:"), upload.problems)
        if old is None:
            return games.read(document, table.house)
        sheet = sheet_update.updated(old.game, old.sheet_as(Sheet), document, table.house)
        if sheet == old.sheet:
            same = _("{name} already matches that sheet. For a second character, use the name option.")
            raise RuleError(same.format(name=old.name))
        return old.game, sheet
    except RuleError as error:
        more = len(upload.unread) - _LINES_IN_A_REFUSAL
        rest = [ngettext("{number} more", "{number} more", more).format(number=more)] if more > 0 else []
        refuse(f"{error}\n{_('Not read:')}", [*upload.unread[:_LINES_IN_A_REFUSAL], *rest])
        raise


def _is_update(character: Character, document: Document, owner: int | None) -> bool:
    """Say whether a file is for this character, and not for another game's or another player's namesake."""
    game = Reader(document).raw("game") or character.game.key
    return text.fold(str(game)) == character.game.key and owner in (None, character.owner_id)


async def offer(
    table: GameTable, upload: Upload, owner: int | None, name: str | None
) -> Previewed | Joined | Record[Application]:
    """Preview a sheet, for the caller or, by a GM, for another member. A new one in JSON needs no preview."""
    me, document = table.caller.member_id, upload.document
    if owner not in (None, me):
        table.require_gm()
    if name is not None:
        document = {k: v for k, v in document.items() if text.fold(k) != "name"} | {"name": text.name(name)}
    old = await _namesake(table, name or upload.name)
    old = old if old and _is_update(old, document, owner) else None
    game, sheet = _read(table, upload, document, old)
    if old is None:
        await characters.require_free(table, sheet.name)
        if upload.is_json:
            return await characters.apply(table, game, sheet, owner or me)
    waiting = [each for each in await table.search(Preview, member_id=me) if not each.value.submitted]
    for each in waiting[MOST_PREVIEWS - 1 :]:
        await table.session.delete(each.row)
    before, player = (dump(old.sheet), None) if old else (None, owner)
    preview = Preview(game.key, dump(sheet), before, player, tuple(upload.unread))
    return _previewed(table, table.add_record(preview, old))


async def _open(table: GameTable, number: int) -> Record[Preview]:
    record = await table.any_record(number)
    if record is None or not isinstance(record.value, Preview) or record.value.submitted:
        raise RuleError(_("That preview has been used or closed already. Nothing more was changed."))
    if record.member_id != table.caller.member_id:
        raise RuleError(_("That is someone else's preview. Import your own with /character import."))
    return record


async def look(table: GameTable, number: int) -> Previewed:
    """Look at a preview again."""
    return _previewed(table, await _open(table, number))


async def discard(table: GameTable, number: int) -> None:
    """Drop a preview."""
    await table.session.delete((await _open(table, number)).row)


def _carried_out(character: Character, preview: Preview) -> Sheet:
    if character.game.key != preview.game:
        raise RuleError(_("That button has expired."))
    game, sheet, before = _sheets(preview)
    return sheet_update.carried_out(game, character.sheet_as(Sheet), dump(before or sheet), dump(sheet))


async def _update(table: GameTable, character: Character, record: Record[Preview]) -> Updated:
    old, new = character.sheet_as(Sheet), _carried_out(character, record.value)
    character.sheet = new
    for field in SET_OUTRIGHT:
        if getattr(old, field) != getattr(new, field):
            table.play(character, "set", field=field, value=str(getattr(new, field)))
    table.remark(character, "" if character.sheet != character.stored else _("Nothing changed."))
    await table.session.delete(record.row)
    return Updated(await ledger.record(table, _("Updated from a sheet")))


async def confirm(table: GameTable, number: int) -> Joined | Updated | Record[Application]:
    """Take a previewed sheet in, or ask a GM to."""
    record, me = await _open(table, number), table.caller.member_id
    game, sheet, before = _sheets(record.value)
    if before is None:
        if record.value.owner not in (None, me):
            table.require_gm()
        await characters.require_free(table, sheet.name)
        await table.session.delete(record.row)
        return await characters.apply(table, game, sheet, record.value.owner or me)
    character = table.require_control(await table.character(record.character))
    after = _carried_out(character, record.value)
    if not (objections := _objections(table, game, after, character.sheet_as(Sheet))):
        return await _update(table, character, record)
    await characters.require_room_to_ask(table)
    record.value = replace(record.value, submitted=True, unread=())
    return table.add_record(Application(game.key, dump(after), tuple(objections), draft=number), character)


async def require_current(table: GameTable, request: Record[Application]) -> None:
    """Refuse an update that play has overtaken."""
    record = await table.load_record(request.value.draft or 0, Preview)
    _carried_out(await table.character(request.character), record.value)


async def decide(table: GameTable, request: Record[Application], *, approved: bool) -> Updated | None:
    """Carry out an update that a GM has approved, or drop one that was declined."""
    if approved:
        record = await table.load_record(request.value.draft or 0, Preview)
        updated = await _update(table, await table.character(request.character), record)
        return replace(updated, request=request.number)
    if (declined := await table.any_record(request.value.draft or 0)) and isinstance(declined.value, Preview):
        await table.session.delete(declined.row)
    return None
