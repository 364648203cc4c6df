"""Making, changing and looking at the map of a fight or of a saved encounter."""

from dataclasses import dataclass, replace
from itertools import chain, cycle, repeat

from bot.services.core import ledger
from bot.services.core.entities import Record
from bot.services.core.finding import library
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.fights import fights, positions
from bot.services.maps import backgrounds
from bot.services.npcs import npcs
from bot.services.npcs.record_types import Encounter
from rules import text
from rules.errors import RuleError, Undecided
from rules.fights.npcs import Group
from rules.language import _, ngettext
from rules.maps import grid, placing, squares
from rules.maps.backgrounds import Background
from rules.maps.board import Board, Piece, Side
from rules.maps.grid import Grid
from rules.maps.squares import Square


class NoMap(RuleError):
    """A fight or an encounter has no map. For a GM, `holder` is its number."""

    def __init__(self, table: GameTable, holder: int) -> None:
        said = _("There is no map here. A GM can make one with /map size:12x8")
        super().__init__(said)
        self.holder = holder if table.is_gm else 0


@dataclass(frozen=True)
class Edit:
    """What a GM typed or sent. Whatever is left out stays as it is."""

    size: str | None = None
    walls: str | None = None
    cover: str | None = None
    clear: str | None = None
    start: str | None = None
    picture: Background | None = None
    no_picture: bool = False


@dataclass(frozen=True)
class Viewed:
    """A map to look at. `holder` is the number of its fight or encounter, for a GM."""

    board: Board
    holder: int
    encounter: str = ""
    acting: tuple[int, ...] = ()


def _squares(typed: str | None) -> tuple[Square, ...]:
    return () if typed is None or text.is_none(typed) else squares.read_many(typed)


def shaped(old: Grid | None, edit: Edit) -> Grid:
    """Apply all of an edit but its picture. `none` for walls, cover or the start takes those away."""
    new = old or Grid(*(edit.picture.fitting_size if edit.picture else ()))
    new = grid.resized(new, *squares.read_size(edit.size)) if edit.size else new
    new = replace(new, walls=()) if text.is_none(edit.walls or "") else new
    new = replace(new, cover=()) if text.is_none(edit.cover or "") else new
    new = grid.painted(new, _squares(edit.walls), _squares(edit.cover), _squares(edit.clear))
    if edit.start:
        start = _squares(edit.start)
        grid.require_open(new, *start)
        new = replace(new, start=start[len(start) // 2] if start else None)
    return new


async def _edited(table: GameTable, old: Grid | None, edit: Edit) -> Grid:
    new = shaped(old, edit)
    if edit.picture:
        return replace(new, background=await backgrounds.keep(table, edit.picture.data, new.background))
    return replace(new, background=0) if edit.no_picture else new


def _ask_about(table: GameTable, old: Grid | None, new: Grid, people: dict[str, Square]) -> None:
    """Ask before an edit takes the ground from under someone, or cuts them off from the others."""
    lost = [
        f"{name} ({at})"
        for name, at in people.items()
        if (not old or old.is_open(at)) and not new.is_open(at)
    ]
    was_apart = placing.cut_off(old, people.values()) if old else set()
    apart = placing.cut_off(new, people.values()) - was_apart
    shut = [f"{name} ({at})" for name, at in people.items() if at in apart]
    moves = ngettext(
        "{names} would be in a wall or off the map, and will go to the nearest free square.",
        "{names} would be in a wall or off the map, and will go to the nearest free squares.",
        len(lost),
    )
    closes = _("That walls in {names}, with no way to the others.")
    said = [
        words.format(names=text.listing(names)) for words, names in ((moves, lost), (closes, shut)) if names
    ]
    agreed = str(text.checksum(" ".join(said)))
    if said and table.caller.choice != agreed:
        raise Undecided(text.sentences(*said, _("Change the map?")), {agreed: _("Confirm")})


async def change(table: GameTable, edit: Edit) -> Receipt:
    """Make this fight's map, or change it."""
    table.require_gm()
    fight = fights.current(table)
    ground = await _edited(table, fight.map, edit)
    people = await fights.combatants(table)
    party = {each.number: None for each in people if edit.start and not each.is_foe}
    changed = positions.put(replace(fight, map=ground), party)
    standing = {each.name: at for each in people if (at := changed.square(each.number))}
    changed = await positions.settle(table, changed, () if fight.map else fight.order)
    _ask_about(table, fight.map, ground, standing)
    if changed == fight:
        raise RuleError(_("The map is already like that."))
    table.update_fight(changed)
    positions.report(table, fight, changed)
    return await ledger.record(table, _("Map changed") if fight.map else _("Map added"))


async def encounter_named(table: GameTable, name: str) -> Record[Encounter]:
    """Find a saved encounter, for a GM."""
    table.require_gm()
    saved = {each.value.name: each for each in await library.newest(table, Encounter)}
    return text.find(name, saved, _("encounter"), _("Save it first, with /encounter save."))


async def _cast(table: GameTable, encounter: Encounter) -> list[tuple[str, Side, Square | None]]:
    """List the NPCs that an encounter would bring, each with their side and the square that it asks for."""
    enemies, cast = await npcs.described(table, encounter.enemies), list[tuple[str, Side, Square | None]]()
    for each in replace(enemies, accepted=enemies.pieces).read(enemies.game([])):
        ally = each.ally if isinstance(each, Group) else enemies.saved[each.name].value.ally
        group = each if isinstance(each, Group) else Group(each.name, each.copies or 1, {})
        names = group.names({text.fold(name) for name, _side, _at in cast})
        starts = chain(cycle(each.at), repeat(None))
        cast += [(name, "ally" if ally else "foe", at) for name, at in zip(names, starts, strict=False)]
    return cast


async def preview(table: GameTable, saved: Record[Encounter]) -> Viewed:
    """Show how an encounter would begin. One token stands for the party."""
    if (ground := saved.value.map) is None:
        raise NoMap(table, saved.number)
    cast: list[tuple[str, Side, Square | None]] = [
        (_("Party"), "party", None),
        *await _cast(table, saved.value),
    ]
    placed = placing.arrange(ground, [(at, side == "foe") for _name, side, at in cast], ())
    pieces = (Piece(name, at, side) for (name, side, _wish), at in zip(cast, placed, strict=True))
    return Viewed(Board(ground, dict(enumerate(pieces))), saved.number, saved.value.name)


async def prepare(table: GameTable, saved: Record[Encounter], edit: Edit) -> tuple[Receipt, Viewed]:
    """Make an encounter's map, or change it."""
    old = saved.value
    if (ground := await _edited(table, old.map, edit)) == old.map:
        raise RuleError(_("The map is already like that."))
    _ask_about(table, old.map, ground, {name: at for name, _side, at in await _cast(table, old) if at})
    headline = _("Encounter changed: {name}").format(name=old.name)
    return await library.save(table, replace(old, map=ground), headline, saved), await preview(table, saved)


async def view(table: GameTable) -> Viewed:
    """Show this fight's map."""
    fight = fights.current(table)
    if (board := await positions.board(table)) is None:
        raise NoMap(table, fight.number)
    return Viewed(board, fight.number if table.is_gm else 0, "", tuple(fight.acting))


async def holder(table: GameTable, number: int) -> Record[Encounter] | None:
    """Give the encounter that a GM's button is for, or None if it is for this fight."""
    table.require_gm()
    if any(each.number == number for each in table.fights):
        fights.choose(table, number)
        return None
    for each in await library.newest(table, Encounter, 1, number=number):
        return each
    raise RuleError(_("That button has expired."))


async def remove(table: GameTable, number: int) -> Receipt:
    """Take the map off a fight or an encounter."""
    saved, fight = await holder(table, number), table.fight
    if saved and saved.value.map:
        headline = _("Map removed: {name}").format(name=saved.value.name)
        return await library.save(table, replace(saved.value, map=None), headline, saved)
    if saved or not (fight and fight.map):
        raise RuleError(_("That map has been removed already."))
    table.update_fight(positions.put(replace(fight, map=None), dict.fromkeys(fight.order)))
    return await ledger.record(table, _("Map removed"))
