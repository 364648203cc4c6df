"""Making, showing and looking after player characters."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import Any

from bot.services.characters.record_types import Application, Request
from bot.services.core import game_hooks, ledger, roster
from bot.services.core.entities import Character, Record
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.storage import queries
from rules import games, limits, text
from rules.errors import RuleError, Unconfirmed
from rules.fields import Document, dump
from rules.game import Game
from rules.house_rules import Clock, House
from rules.language import _, term
from rules.sheets.builder_steps import Menu
from rules.sheets.sheet import Body, Sheet
from rules.text import is_clear


@dataclass(frozen=True)
class Joined:
    """A character who has just entered play."""

    character: Character
    receipt: Receipt
    # The number of the request that this answers, if there was one.
    request: int | None = None


@dataclass(frozen=True)
class SheetView:
    """A sheet to show, with any choice of skill that its player has still to make."""

    character: Character
    choice: Menu | None


@dataclass(frozen=True)
class Party:
    """Everyone at a glance."""

    campaign: str
    clock: Clock
    characters: list[Character]


class RetiringAnother(Unconfirmed):
    """The member has just retired one character, and did not name this one."""

    def __init__(self, retired: str, character: Character) -> None:
        question = _("{retired} is retired already. Retire {name} too?")
        super().__init__(question.format(retired=retired, name=character.name))
        self.number = character.number


async def require_room_to_ask(table: GameTable) -> None:
    """Refuse a member who has as many requests waiting for a GM as one can."""
    waiting = await table.open_records(member_id=table.caller.member_id)
    if sum(isinstance(each.value, Request) for each in waiting) >= limits.OPEN_REQUESTS:
        said = _("You have {most} requests waiting for a GM, which is the limit. Withdraw one from /waiting.")
        raise RuleError(said.format(most=limits.OPEN_REQUESTS))


async def require_free(table: GameTable, name: str) -> None:
    """Refuse a name that is in use, and point to the name option."""
    await roster.require_free(table, name, _("Give this one another name with the name option."))


async def admit(table: GameTable, game: Game[Any], sheet: Sheet, owner: int | None) -> Joined:
    """Bring a character into play."""
    character = roster.add(table, game, sheet, owner)
    headline = _("New {game} character").format(game=game.title)
    return Joined(character, await ledger.record(table, headline, account="earned", kind="arrival"))


async def apply(
    table: GameTable, game: Game[Any], sheet: Sheet, owner: int, house: House | None = None
) -> Joined | Record[Application]:
    """Admit a legal starting character, or any for a GM. Another waits for approval."""
    objections = games.objections(game, sheet, house or table.house)
    if table.is_gm or not objections:
        return await admit(table, game, sheet, owner)
    await roster.require_place(table, sheet.name, owner)
    await require_room_to_ask(table)
    return table.add_record(Application(game.key, dump(sheet), tuple(objections)))


def translated(sheet: Sheet) -> Sheet:
    """Put a ready character's own words into the campaign's language. From here on they are the player's."""
    words: Document = {
        key: term(said) for key in ("concept", "goal", "gender") if (said := getattr(sheet, key, ""))
    }
    macros = {
        term(name): replace(macro, weapon=macro.weapon and term(macro.weapon))
        for name, macro in sheet.macros.items()
    }
    items = tuple(replace(item, name=term(item.name)) for item in sheet.items)
    return replace(sheet, **words, items=items, macros=macros)


async def pregen(table: GameTable, template: str, name: str | None) -> Joined | Record[Application]:
    """Take a ready character. A second copy of one gets a numbered name."""
    game, sheet = text.find(template, games.pregens(), _("ready character"))
    if name is None:
        taken = await roster.taken_names(table)
        names = chain([sheet.name], (f"{sheet.name} {n}" for n in count(2)))
        name = next(each for each in names if text.fold(each) not in taken)
    for entry in [*table.house.skills, *table.house.talents]:
        sheet = game.adopt(sheet, entry, table.house)
    # What the campaign hides from its lists is no fault of a ready character.
    house = replace(table.house, hidden=())
    sheet = replace(translated(sheet), name=text.name(name))
    return await apply(table, game, sheet, table.caller.member_id, house)


async def export(table: GameTable, name: str | None) -> Document:
    """Write a sheet file's object."""
    character = await roster.find(table, name)
    return games.write(character.game, character.sheet_as(Sheet))


def shown(table: GameTable, character: Character) -> SheetView:
    """Gather what a sheet shows. An NPC's is for GMs."""
    if character.is_npc:
        return SheetView(table.require_control(character), None)
    return SheetView(character, character.game.open_choice(character.sheet, table.house))


async def sheet(table: GameTable, name: roster.Who) -> SheetView:
    """Look at a sheet."""
    return shown(table, await roster.find(table, name))


async def sheet_of_member(table: GameTable, member: int) -> SheetView:
    """Look at the sheet of a member's active character."""
    if member == table.caller.member_id:
        return await sheet(table, None)
    if (row := await queries.active_character(table.session, table.id, member)) is None:
        raise RuleError(_("That member has no character in play here. /party shows who is here."))
    return shown(table, table.track(row))


async def party(table: GameTable) -> Party:
    """Look at everyone."""
    return Party(table.campaign.title, table.campaign.clock, await roster.everyone(table))


async def choose(table: GameTable, number: int, key: str, picks: Sequence[str]) -> tuple[SheetView, Receipt]:
    """Make a choice that a path, or an imported file, left open."""
    character = table.require_control(await table.character(number))
    menu = character.game.open_choice(character.sheet, table.house)
    if menu is None or menu.key != key:
        raise RuleError(_("That choice has been made. /sheet shows it."))
    menu.check(picks)
    character.sheet = character.game.builder.pick(character.sheet, key, picks, table.house)
    return shown(table, character), await ledger.record(table, _("Choice made"))


async def editable(table: GameTable, name: roster.Who) -> Character:
    """Find a player character that the caller may look after."""
    character = await roster.controlled(table, name)
    character.sheet_as(Sheet, _("For an NPC, use /fight remove or /gm set."))
    return character


async def use(table: GameTable, name: str) -> Receipt:
    """Make one of the caller's characters the active one, out of retirement if need be."""
    character = await editable(table, name)
    if not table.owns(character) and character.row.status == "active":
        raise RuleError(
            _("{name} is someone else's. Act for them with the character option.").format(name=character.name)
        )
    character.row.status, character.row.chosen = "active", table.campaign.next_number()
    table.remark(character, _("Now the active character."))
    return await ledger.record(table, _("Active character"))


def _require_only_words(table: GameTable, character: Character, before: Body) -> None:
    """Leave it to a GM to make an edit that changes a number, or that breaks a rule."""
    game, after = character.game, character.sheet
    broken = [problem for problem in game.illegal(after) if problem not in game.illegal(before)]
    renumbered = game_hooks.of_character(character).edit_warnings(before, after)
    if not (table.house.options.approval and (broken or renumbered)):
        return
    if not table.is_gm:
        why = broken or renumbered
        raise RuleError(" ".join([*why, _("Ask a GM to make this change with /character edit.")]))
    table.require_gm()


async def edit(
    table: GameTable, character: Character, values: Mapping[str, str], note: tuple[str, str] | None = None
) -> Receipt:
    """Change the words on a sheet, and a talent's or upgrade's note."""
    table.require_control(character)
    before = character.sheet
    for field, value in values.items():
        if (setter := character.kind.setters(character.sheet, table.house).get(field)) is None:
            raise RuleError(
                _("{game} characters have no {field} option.").format(game=character.game.title, field=field)
            )
        character.sheet = setter(value)
    _require_only_words(table, character, before)
    if note:
        words = "" if is_clear(note[1]) else text.short(_("A note"), note[1])
        character.sheet = character.game.annotate(character.sheet, note[0], words)
    table.remark(character, "" if character.sheet != character.stored else _("Nothing changed."))
    return await ledger.record(table, _("Edit"))


async def retire(table: GameTable, name: roster.Who) -> Receipt:
    """Take a character out of the party, and keep the sheet.

    With no name it asks first, if the caller's character is active only because another has retired.
    """
    character = await editable(table, name)
    if name is None:
        mine = [table.caller.member_id]
        for row in await queries.characters(table.session, table.id, status=["retired"], owner_id=mine):
            if row.chosen >= character.row.chosen:
                raise RetiringAnother(row.name, character)
    if character.row.status == "retired":
        raise RuleError(
            _("{name} is retired already. /character use brings them back.").format(name=character.name)
        )
    await roster.take_out(table, character, status="retired")
    return await ledger.record(table, _("Retirement"))


async def delete(table: GameTable, number: int) -> Receipt:
    """Delete a character, once confirmed."""
    await roster.take_out(table, table.require_control(await table.character(number)))
    return await ledger.record(table, _("Deletion"))


async def restorable(table: GameTable, _name: str | None) -> dict[str, str]:
    """Offer the deleted characters that the caller may restore, with enough to tell them apart."""
    return {
        name: _("{game}, {xp:,} XP").format(game=games.GAMES[row.kind].title, xp=row.sheet.get("xp", 0))
        for name, row in (await roster.deleted(table)).items()
    }


async def restore(table: GameTable, typed: str, name: str | None = None) -> Receipt:
    """Bring back a deleted character, under a new name if one is given."""
    advice = _("Only their player or a GM can restore a character. /party shows who is here already.")
    deleted = await roster.deleted(table)
    numbered = {f"{row.name} #{row.number}": row for row in deleted.values()}
    row = text.find(typed, deleted | numbered if "#" in typed else deleted, _("deleted character"), advice)
    character = table.require_control(table.track(row))
    if name is not None:
        character.sheet = replace(character.sheet, name=text.name(name))
    await require_free(table, character.sheet.name)
    if table.owns(character):
        row.chosen = table.campaign.next_number()
    row.status = "active"
    return await ledger.record(table, _("Character restored"))


async def transfer(table: GameTable, name: str | None, member: int) -> Receipt:
    """Hand a character to another member, whose own active character stays as it is."""
    character = await editable(table, name)
    if character.row.owner_id == member:
        raise RuleError(_("{name} is theirs already.").format(name=character.name))
    character.row.owner_id, character.row.chosen = member, 0
    return await ledger.record(table, _("Transfer"))
