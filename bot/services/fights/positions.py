"""Keeping everyone in a fight on a square of its map."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from bot.services.core import game_hooks
from bot.services.core.entities import Character
from bot.services.core.game_table import GameTable
from bot.services.undo import undo
from bot.services.undo.undo import Undoing
from rules import text
from rules.actions.effects import COVER
from rules.fights.turns import Fight
from rules.maps import grid, paths, placing
from rules.maps.board import Board, Piece, Side
from rules.maps.squares import Square
from rules.sheets.sheet import Body

F = TypeVar("F", bound=Fight)


def _is_down(who: Character) -> bool:
    return game_hooks.of_character(who).is_down(who)


def _piece(each: Character, square: Square) -> Piece:
    side: Side = "foe" if each.is_foe else "ally" if each.is_npc else "party"
    return Piece(each.name, square, side, _is_down(each), each.kind.movement(each.sheet))


def board_of(fight: Fight, combatants: Iterable[Character]) -> Board | None:
    """Give a fight's map, if it has one."""
    if fight.map is None:
        return None
    placed = ((each, square) for each in combatants if (square := fight.square(each.number)))
    return Board(
        fight.map, {each.number: _piece(each, placing.standing_room(fight.map, at)) for each, at in placed}
    )


async def board(table: GameTable) -> Board | None:
    """Give this fight's map, if it has one."""
    fight = table.fight
    return board_of(fight, (await table.numbered(fight.order)).values()) if fight and fight.map else None


def as_placed(table: GameTable, who: Character) -> Body:
    """Give someone's sheet, with `cover` if they stand on it. It is not stored, so it goes as they move."""
    fight, body = table.fight_of(who.number), who.sheet
    covered = fight and fight.map and fight.square(who.number) in fight.map.cover
    if not covered or text.spelt(COVER.name, body.conditions):
        return body
    return replace(body, conditions=(*body.conditions, COVER.name))


def may_be_adjacent(table: GameTable, one: int, other: int) -> bool:
    """Say whether two could be next to each other. Only a map can say that they are not."""
    if not ((fight := table.fight_of(one)) and fight.map):
        return True
    here, there = fight.square(one), fight.square(other)
    return bool(here and there and paths.in_reach(fight.map, here, there, 1))


def put(fight: F, squares: Mapping[int, Square | None]) -> F:
    """Give some combatants new squares."""
    moved = {who: replace(fight.combatants[who], square=square) for who, square in squares.items()}
    return replace(fight, combatants=fight.combatants | moved)


async def settle(table: GameTable, fight: F, arriving: Collection[int]) -> F:
    """Give a free square to each who arrives or has none: near their own, or else at their edge."""
    if (ground := fight.map) is None:
        return fight
    people = (await table.numbered(fight.order)).values()
    stay = {
        each: square
        for each in people
        if (square := fight.square(each.number)) and ground.is_open(square) and each.number not in arriving
    }
    due, taken = (
        [each for each in people if each not in stay],
        [at for each, at in stay.items() if not _is_down(each)],
    )
    wishes = [(fight.square(each.number), each.is_foe) for each in due]
    squares = placing.arrange(ground, wishes, taken, fallen=set(stay.values()).difference(taken))
    return put(fight, {each.number: square for each, square in zip(due, squares, strict=True)})


def report(table: GameTable, before: Fight, after: Fight) -> None:
    """Say in this action's entry who is now on another square."""
    for who in after.order:
        was, now, character = before.square(who), after.square(who), table.characters.get(who)
        if before.map and was and now and was != now and character:
            table.remark(character, f"{was} → {now}.")


@undo.undone.subscribe
async def _keep_on_the_map(table: GameTable, undoing: Undoing) -> None:
    """Whoever an undo sends to a square that is walled in or taken by now gets the nearest free one."""
    before = {each.number: each for each in undoing.fights}
    for fight in [each.value for each in table.fights if each.value.map]:
        was = before.get(fight.number, fight)
        back = [who for who in fight.order if fight.square(who) != was.square(who)] if was.map else []
        whole = grid.resized(fight.map, fight.map.columns, fight.map.rows)
        table.update_fight(settled := await settle(table, replace(fight, map=whole), back))
        report(table, was, settled)
