"""How a map looks in a message, and in words for those who cannot see it."""

from collections.abc import Collection, Sequence
from functools import partial

from bot.services.core.entities import Character
from bot.services.core.ledger import Receipt
from bot.services.maps import backgrounds, moving
from bot.services.maps.editing import NoMap, Viewed
from cogs.log import receipts
from cogs.maps import drawing, map_commands
from cogs.maps.drawing import Scene, Token
from cogs.ui import failures
from cogs.ui.markup import Md, bold, join, lines, small
from cogs.ui.message import CHOICES, Block, Button, Message, Picture, Select, private
from rules import text
from rules.language import _, pgettext
from rules.maps import squares
from rules.maps.board import Board
from rules.maps.grid import Grid


def picture(board: Board, acting: Collection[int] = ()) -> Picture:
    """Show the map, with how far the one on turn can go."""
    labels, ground = board.labels, board.grid
    tokens = (Token(p.square, labels[who], p.side, p.down, who in acting) for who, p in board.pieces.items())
    walks = (board.walk(who, p.movement) for who, p in board.pieces.items() if who in acting and p.movement)
    scene = Scene(ground, tuple(tokens), tuple(next(walks, ())))
    where = [f"{text.clip(each.name, 16)} {each.square}" for each in board.pieces.values()]
    alt = _("A map of {columns} by {rows} squares. {positions}")
    alt = alt.format(columns=ground.columns, rows=ground.rows, positions=", ".join(where))
    return Picture(
        partial(drawing.draw, scene), alt, "map.jpg", scene, partial(backgrounds.load, ground.background)
    )


def terrain(ground: Grid, most: int) -> Md:
    """List a map's corners, walls and cover, with at most so many rectangles of each."""
    said = ((_("walls {squares}"), ground.walls), (_("cover {squares}"), ground.cover))
    listed = (
        words.format(squares=text.listing(squares.write_many(each), most=most))
        for words, each in said
        if each
    )
    return small(_("Map A1 to {last}").format(last=ground.last), *listed)


def where(board: Board | None, who: int) -> str:
    """Say where someone is, if they are on a map."""
    if not (board and who in board.pieces):
        return ""
    square = board.pieces[who].square
    return _("{square}, in cover").format(square=square) if board.in_cover(who) else square


def move_menu(board: Board, movers: Sequence[Character], token: str, *, has_targets: bool) -> Select:
    """Offer those on turn each place that they might go to."""
    first, group = movers[0], len(movers) > 1
    options = {}
    if first.is_foe and (group or has_targets) and board.nearest_opponent(first.number):
        options["targets"] = (
            _("Next to their targets") if has_targets else _("Next to the nearest opponents"),
            "",
        )
    found = moving.options(board, first.number)
    if group:
        # Others of the group may be further off than its first.
        others = (who for who, each in board.pieces.items() if each.side != "foe" and not each.down)
        found = {who: found.get(who, "") for who in others} | {g: d for g, d in found.items() if g == "cover"}
    for goal, detail in list(found.items())[: CHOICES - 1 - len(options)]:
        name = text.clip(board.pieces[goal].name, 40) if isinstance(goal, int) else ""
        options[str(goal)] = (_("Next to {name}").format(name=name) if name else _("Nearest cover"), detail)
    options[map_commands.TYPED] = (_("Type a square…"), "")
    names = text.listing((text.clip(each.name, 24) for each in movers), most=3)
    title = _("Move (GM): {names}") if first.is_npc else _("Move {names}")
    return Select(title.format(names=names), map_commands.MoveOnTurn(token), options)


def _blocks(viewed: Viewed) -> list[Block]:
    board, labels = viewed.board, viewed.board.labels
    rows = (
        join(
            [
                bold(labels[who]),
                text.clip(each.name, 24),
                where(board, who),
                each.down and pgettext("on the map", "down"),
            ]
        )
        for who, each in board.pieces.items()
    )
    buttons = [Button(_("Remove map"), map_commands.RemoveMap(viewed.holder), "danger")]
    if board.grid.background:
        buttons.insert(0, Button(_("Remove background"), map_commands.RemoveBackground(viewed.holder)))
    return [
        picture(board, viewed.acting),
        lines(*rows, terrain(board.grid, 80)),
        buttons if viewed.holder else [],
    ]


def show(viewed: Viewed) -> Message:
    """Show a map to whoever asked."""
    return private(bold(viewed.encounter) if viewed.encounter else "", *_blocks(viewed))


def prepared(receipt: Receipt, viewed: Viewed) -> Message:
    """Show a GM an encounter's map as it was saved."""
    hint = small(_("Start it from /encounter list, or by its name in /fight start."))
    return receipts.show(receipt, *_blocks(viewed), details=hint)


@failures.way_out.register
def _offer_a_map(error: NoMap, refusal: Message) -> Message:
    buttons = (
        [Button(_("Add a 12×8 map"), map_commands.AddMap(error.holder), "primary")] if error.holder else []
    )
    return private(*refusal.blocks, buttons, tone=refusal.tone)
