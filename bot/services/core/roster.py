"""Finding a campaign's characters, and admitting new ones."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from bot.services.core import events, game_hooks
from bot.services.core.entities import GONE, Character, Status
from bot.services.core.game_table import GameTable
from bot.storage import queries
from bot.storage.models import CharacterRow
from rules import limits, text
from rules.errors import RuleError
from rules.fields import checked, dump
from rules.game import Kind
from rules.games import GAMES
from rules.language import N_, T_, _
from rules.sheets.sheet import Body

# A name as typed, a button's number, or None for the caller's active character.
Who = str | int | None
_WHO_IS_HERE = N_("/party shows who is here.")


class NoCharacter(RuleError):
    """The member has no active character, and can be offered one."""


async def _no_character(table: GameTable) -> NoCharacter:
    waiting = await table.open_records(member_id=table.caller.member_id)
    for name in filter(None, (each.value.joining for each in reversed(waiting) if not each.character)):
        return NoCharacter(
            _("{name} is waiting for a GM's approval. Meanwhile, you can play another.").format(name=name)
        )
    others = _("To act for someone else, add the character option.") if table.is_gm else ""
    return NoCharacter(
        text.sentences(_("You have no character here yet. Take a ready one, or build your own."), others)
    )


async def active(table: GameTable) -> Character | None:
    """Give the character that the caller made or chose last."""
    if table.active is None:
        row = await queries.active_character(table.session, table.id, table.caller.member_id)
        table.active = table.track(row) if row else None
    return table.active


async def find(table: GameTable, name: Who) -> Character:
    """Find a character or an NPC. For a GM, a saved NPC's whole name brings them on stage.

    That is stored only with an action, so a look-up or a refusal leaves them off stage.
    """
    if isinstance(name, int):
        return await table.character(name)
    if name is None:
        if (character := await active(table)) is None:
            raise await _no_character(table)
        return character
    numbers = {row.name: row.number for row in await queries.roll_call(table.session, table.id)}
    advice = _(_WHO_IS_HERE)
    if table.is_gm and not text.exact(name, numbers):
        if isinstance(found := await events.unknown_name(table, name), Character):
            return found
        if text.match(name, numbers) is None and not text.suggest(name, numbers):
            advice = text.sentences(found or "", advice)
    return await table.character(text.find(name, numbers, _("character"), advice))


async def find_in_play(table: GameTable, name: str | None) -> Character:
    """Find someone without bringing a saved NPC on, for a look-up that is public or that stores something."""
    if name is None:
        return await find(table, None)
    numbers = {row.name: row.number for row in await queries.roll_call(table.session, table.id)}
    return await table.character(text.find(name, numbers, _("character"), _(_WHO_IS_HERE)))


def _log_entrances(table: GameTable) -> None:
    """Make the entrance of saved NPCs part of the entry that is being written, so that its undo covers it."""
    while table.entering:
        person = table.entering.pop()
        person.logged = (person.logged or {}) | {"status": "away"}


async def find_if_any(table: GameTable, name: Who) -> Character | None:
    """Find as `find` does, but give None for a caller who names nobody and has no character."""
    return await (find(table, name) if name else active(table))


async def controlled(table: GameTable, name: Who) -> Character:
    """Find a character that the caller may change."""
    return table.require_control(await find(table, name))


async def playing(table: GameTable, name: Who) -> Character:
    """Find a character that the caller may act with."""
    character = await controlled(table, name)
    if character.row.status == "retired":
        raise RuleError(_("{name} is retired. /character use brings them back.").format(name=character.name))
    table.follow(character.number)
    return character


async def _load(table: GameTable, wanted: Callable[[Any], bool]) -> list[Character]:
    numbers = [row.number for row in await queries.roll_call(table.session, table.id) if wanted(row)]
    return list((await table.numbered(numbers)).values())


async def present(table: GameTable) -> list[Character]:
    """List the unretired characters and the NPCs, the dead too."""
    return await _load(table, lambda row: row.status == "active")


async def everyone(table: GameTable) -> list[Character]:
    """List the player characters, retired ones too."""
    return await _load(table, lambda row: row.kind in GAMES)


async def npcs(table: GameTable) -> list[Character]:
    """List the NPCs who are in play."""
    return await _load(table, lambda row: row.status == "active" and row.kind not in GAMES)


async def party(table: GameTable, sheets: type[Body] = Body) -> list[Character]:
    """List the living, unretired player characters, or those of one game."""
    kinds = {key for key, game in GAMES.items() if issubclass(game.type, sheets)}
    living = []
    for each in await _load(table, lambda row: row.status == "active" and row.kind in kinds):
        living += [each] if each.kind.alive(each.sheet) else []
        await table.breathe()
    return living


def add(table: GameTable, kind: Kind[Any], sheet: Body, owner: int | None) -> Character:
    """Add a character, which becomes its owner's active one. The ledger checks its name and the limits."""
    number, sheet = table.campaign.next_number(), checked(kind.type, dump(sheet))
    row = CharacterRow(campaign_id=table.id, number=number, kind=kind.key, status="active", chosen=number)
    row.owner_id, row.name, row.sheet = owner, sheet.name, dump(sheet)
    row.side, row.group, row.edition = "party" if kind.key in GAMES else "foes", "", 0
    table.session.add(row)
    return table.track(row, new=True)


async def take_out(table: GameTable, *characters: Character, status: Status | None = None) -> None:
    """Take some out of play, and out of all that waits for them. By default they are gone."""
    for character in characters:
        await game_hooks.call_off(table, character.number)
        character.row.status = status or ("away" if character.is_npc else "deleted")
    await events.left_play(table, characters)


async def taken_names(table: GameTable) -> set[str]:
    """List the folded names in use."""
    return {text.fold(row.name) for row in await queries.roll_call(table.session, table.id)}


async def names_gm(table: GameTable, typed: str) -> bool:
    """Say whether a name stands for the GM, as it does unless a character has it."""
    return text.means(typed, T_("gm, the gm")) and text.fold(typed) not in await taken_names(table)


async def require_free(table: GameTable, name: str, advice: str = "") -> None:
    """Refuse a name that is in use, before any more work is done under it."""
    if text.fold(name) in await taken_names(table):
        raise name_taken(name, advice)


def name_taken(name: str, advice: str = "") -> RuleError:
    """Give the refusal of a name that is in use."""
    said = _("There is already a character called {name} here.").format(name=name)
    return RuleError(" ".join([said, advice or _("Choose another name.")]))


async def deleted(table: GameTable) -> dict[str, CharacterRow]:
    """List the deleted player characters that the caller may restore, the newest first.

    Those who share a name are told apart by their numbers, as in `Kade #7`.
    """
    mine = {} if table.is_gm else {"owner_id": [table.caller.member_id]}
    rows = await queries.newest_characters(
        table.session, table.id, limits.RESTORABLE, status=["deleted"], kind=list(GAMES), **mine
    )
    names = Counter(text.fold(row.name) for row in rows)
    return {f"{row.name} #{row.number}" if names[text.fold(row.name)] > 1 else row.name: row for row in rows}


def over_limit(owners: Counter[int | None], members: Iterable[int | None]) -> str:
    """Say which limit is passed by these members' characters, or by all. `owners` counts each member's."""
    if any(owners[member] > limits.CHARACTERS_PER_MEMBER for member in members):
        return _("A member can have {most} characters in a campaign.").format(
            most=limits.CHARACTERS_PER_MEMBER
        )
    if owners.total() > limits.CHARACTERS:
        return _("A campaign can have {most} characters.").format(most=limits.CHARACTERS)
    return ""


def _require_within_limits(owners: Counter[int | None], members: Iterable[int | None]) -> None:
    if problem := over_limit(owners, members):
        raise RuleError(text.sentences(problem, _("Delete one first.")))


async def require_place(table: GameTable, name: str, owner: int | None, advice: str = "") -> None:
    """Refuse a new character who could not join as things stand: by their name, or by a limit."""
    await require_free(table, name, advice)
    owners = [row.owner_id for row in await queries.roll_call(table.session, table.id) if row.kind in GAMES]
    _require_within_limits(Counter([*owners, owner]), [owner])


async def check_arrivals(table: GameTable) -> None:
    """Refuse a new, renamed, restored or transferred character whose name is taken, or over a limit."""
    _log_entrances(table)
    arrivals = [
        each
        for each in table.characters.values()
        if not each.is_gone
        and (
            not (was := each.logged)
            or was["status"] in GONE
            or (was["name"], was["owner"]) != (each.row.name, each.row.owner_id)
        )
    ]
    if not arrivals:
        return
    rows = {row.number: row for row in await queries.roll_call(table.session, table.id)}
    rows |= {number: each.row for number, each in table.characters.items()}
    here = [row for row in rows.values() if row.status not in GONE]
    names, owners = (
        Counter(text.fold(row.name) for row in here),
        Counter(r.owner_id for r in here if r.kind in GAMES),
    )
    for each in arrivals:
        renamed = not each.logged or each.logged["name"] != each.row.name
        if renamed and not text.fold(each.name):
            raise RuleError(_("That name would show as blank. Choose another name."))
        if names[text.fold(each.name)] > 1:
            raise name_taken(each.name)
    _require_within_limits(owners, (each.owner_id for each in arrivals if not each.is_npc))
