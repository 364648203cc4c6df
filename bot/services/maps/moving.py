"""Moving on the map. A player walks, and a GM puts anyone anywhere."""

import re
from collections.abc import Sequence
from typing import Literal, cast

from bot.services.core import ledger, roster
from bot.services.core.entities import Character
from bot.services.core.finding import targets
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.fights import fights, positions
from bot.services.maps.editing import NoMap
from rules import text
from rules.errors import RuleError, Undecided
from rules.fights.turns import Fight
from rules.language import T_, _, ngettext
from rules.maps import grid, paths, placing, squares
from rules.maps.board import Board
from rules.maps.squares import Square

# A square, the number of someone to go next to, the nearest cover, or each mover's own target.
Goal = Square | int | Literal["cover", "targets"]
_COVER, _NEXT_TO = T_("cover, nearest cover"), T_("next to, beside")
_NEXT_TO_NAME = re.compile(f"(?i){text.pattern(_NEXT_TO)} (.+)")


def _mapped(table: GameTable) -> Fight:
    if (fight := fights.current(table)).map is None:
        raise NoMap(table, fight.number)
    return fight


async def board_here(table: GameTable) -> Board:
    """Give this fight's map, or refuse."""
    _mapped(table)
    return cast(Board, await positions.board(table))


def spaces_words(spaces: int, movement: int | None = None) -> str:
    """Write a distance, with the actions that it takes if that is more than one."""
    said = ngettext("{count} space", "{count} spaces", spaces).format(count=spaces)
    actions = 1 if movement is None else paths.moves_needed(spaces, movement)
    return _("{spaces}, {count} actions").format(spaces=said, count=actions) if actions > 1 else said


def options(board: Board, who: int) -> dict[Goal, str]:
    """List where someone might want to go, each with its square and distance: opponents, cover, friends."""
    me, cover = board.pieces[who], board.to_cover(who)
    routes: dict[Goal, tuple[int, int, Square]] = {"cover": (1, *cover[::-1])} if cover and cover[1] else {}
    walk, taken = board.walk(who), board.taken(who)
    for other, each in board.pieces.items():
        opposed = (each.side == "foe") != (me.side == "foe")
        route = paths.approach(board.grid, walk, each.square, taken)
        if other != who and route and route[1] and not (opposed and each.down):
            routes[other] = (0 if opposed else 2, *route[::-1])
    return {
        goal: f"{square}, {spaces_words(spaces, me.movement)}"
        for goal, (_rank, spaces, square) in sorted(routes.items(), key=lambda pair: pair[1])
    }


def _goal(board: Board, typed: str) -> Goal:
    """Read a square, a name, a token's label or `cover`. A square of the map wins over a name like R2."""
    names = {each.name: who for who, each in board.pieces.items()}
    beside = _NEXT_TO_NAME.fullmatch(typed := text.one_line(typed))
    known = {label: who for who, label in board.labels.items()} | names
    if not (whole := text.exact(typed, known)) and beside:
        whole = text.exact(typed := beside[1], known)
    elif (square := squares.read(typed, strict=not whole)) and (board.grid.has(square) or not whole):
        return square
    if whole:
        return known[whole]
    if text.means(typed, _COVER):
        return "cover"
    return text.find(typed, names, _("combatant"), _("Or give a square, such as F2."))


def _square_for(table: GameTable, board: Board, who: int, goal: Goal, *, spread: bool) -> Square:
    """Give the square that a goal means for one mover."""
    me, taken = board.pieces[who], board.taken(who)
    if goal == "targets":
        named = (
            victim for foe, victim in fights.current(table).attacks if foe == who and victim in board.pieces
        )
        goal = next(named, None) or board.nearest_opponent(who) or who
    if goal == "cover":
        if not (route := board.to_cover(who)) and not spread:
            raise RuleError(_("There is no free cover that {name} can get to.").format(name=me.name))
        return route[0] if route else me.square
    if isinstance(goal, int):
        if goal not in board.pieces:
            raise RuleError(_("That character is no longer here."))
        if route := board.towards(who, goal):
            return route[0]
        if not table.is_gm:
            said = _("{name} cannot get to a free square next to {other}. Give a square instead.")
            raise RuleError(said.format(name=me.name, other=board.pieces[goal].name))
        return placing.spread(board.grid, board.pieces[goal].square, 1, taken)[0]
    grid.require_open(board.grid, goal)
    if spread:
        return placing.spread(board.grid, goal, 1, taken)[0]
    if goal in taken and goal != me.square and not me.down:
        said = _(
            "{other} is standing on {square}. Pick another square, or give their name to go next to them."
        )
        raise RuleError(said.format(other=taken[goal].name, square=goal))
    return goal


def _as_walked(table: GameTable, board: Board, who: int, square: Square) -> Square:
    """Hold a player's move to the rules, and give where it ends."""
    me, spaces = board.pieces[who], board.walk(who).get(square)
    if not table.characters[who].able:
        raise RuleError(_("{name} is down, and cannot move. A GM can move them.").format(name=me.name))
    if spaces is None:
        said = _("Walls cut {name} off from {square}. Pick another square, or ask a GM.")
        raise RuleError(said.format(name=me.name, square=square))
    if me.movement is None or spaces <= max(me.movement, 1):
        return square
    actions = paths.moves_needed(spaces, me.movement)
    choices = {square: _("Confirm: {square}, {count} actions").format(square=square, count=actions)}
    if (part := paths.part_way(board.grid, me.square, square, board.taken(who), me.movement)) != me.square:
        choices[part] = _("One move, to {square}").format(square=part)
    if table.caller.choice in choices:
        return table.caller.choice
    said = _(
        "{square} is {spaces} away, and {name} has Movement {movement}. Going there takes {count} actions."
    )
    values = {"square": square, "spaces": spaces_words(spaces), "movement": me.movement, "count": actions}
    raise Undecided(said.format(name=me.name, **values), choices)


def step(table: GameTable, board: Board, mover: Character, square: Square) -> None:
    """Put someone on a square, as part of this action's entry."""
    me, spaces = board.pieces[mover.number], board.walk(mover.number).get(square)
    said = ", ".join([f"{me.square} → {square}", *([spaces_words(spaces, me.movement)] if spaces else [])])
    table.remark(mover, text.sentences(f"{said}.", _("In cover.") if square in board.grid.cover else ""))
    table.update_fight(positions.put(fights.current(table), {mover.number: square}))


async def _go(table: GameTable, movers: Sequence[Character], goal: Goal | None, typed: str = "") -> Receipt:
    board, fight = await board_here(table), fights.current(table)
    for each in movers:
        if each.number not in board.pieces:
            raise RuleError(_("{name} is not in the fight.").format(name=each.name))
        table.require_control(each)
    goal = goal or _goal(board, typed)
    if [each.number for each in movers] == [goal]:
        raise RuleError(_("Name someone else to go next to, or give a square."))
    for each in movers:
        square = _square_for(table, board, each.number, goal, spread=len(movers) > 1)
        square = square if table.is_gm else _as_walked(table, board, each.number, square)
        if square != board.pieces[each.number].square:
            step(table, board, each, square)
            board = board.moved(each.number, square)
    if table.fight == fight:
        said = ngettext("{names} is there already.", "{names} are there already.", len(movers))
        raise RuleError(said.format(names=text.listing(each.name for each in movers)))
    return await ledger.record(table, _("Move"))


async def _named(table: GameTable, names: str | None) -> list[Character]:
    """Find those named or, by default, the caller's own combatant; for a GM, whoever is on turn."""
    if names is not None:
        named = await targets.named(table, names, here=True)
        table.follow(named[0].number)
        return named
    if table.fight and not (table.is_gm or await fights.own_combatant(table)):
        table.follow((await roster.find(table, None)).number)
    turn = _mapped(table).turn
    own = await table.character(turn) if table.is_gm and turn else await fights.own_combatant(table)
    if own is None and table.is_gm:
        raise RuleError(_("Say who moves, with the character option."))
    return [own or await roster.find(table, None)]


async def move(table: GameTable, to: str, names: str | None) -> Receipt:
    """Move someone, or a list, to what was typed."""
    return await _go(table, await _named(table, names), None, to)


async def on_turn(table: GameTable, token: str) -> list[Character]:
    """Give those whom the tracker's menu moves: the one on turn, with the rest of an enemy's group."""
    fight = fights.require_turn(table, token)
    movers = await fights.foes_on_turn(table) or [await table.character(fight.turn)]
    _mapped(table)
    return [table.require_control(each) for each in movers]


async def move_on_turn(table: GameTable, token: str, goal: Goal | None, typed: str = "") -> Receipt:
    """Move those on turn to a goal from the tracker's menu, or to what was typed in its form."""
    return await _go(table, await on_turn(table, token), goal, typed)


async def suggest(table: GameTable, names: str | None) -> dict[str, str]:
    """Offer the places that the mover might go to, with the distance."""
    mover, board = (await _named(table, names))[0], await board_here(table)
    found = options(board, mover.number) if mover.number in board.pieces else {}
    named = {goal: board.pieces[goal].name if isinstance(goal, int) else _("cover") for goal in found}
    return {
        _("next to {name}").format(name=name) if squares.read(name, strict=False) else name: found[goal]
        for goal, name in named.items()
    }


async def distance_to(table: GameTable, names: str | None, typed: str) -> dict[str, str]:
    """Offer a square that is being typed, with the distance to it."""
    mover, board = (await _named(table, names))[0], await board_here(table)
    square = squares.read(typed)
    spaces = board.walk(mover.number).get(square or "") if mover.number in board.pieces else None
    return {square: spaces_words(spaces, board.pieces[mover.number].movement)} if square and spaces else {}
