"""What a member may see. Messages, suggestions and files all ask here.

Who is a GM is judged now, in the campaign that holds the thing, whoever was one when it was made.
"""

from functools import singledispatch
from typing import Any

from sqlalchemy import ColumnElement, and_, false, or_, true

from bot.services.characters.previews import Preview
from bot.services.core import game_packages
from bot.services.core.entities import Record
from bot.services.core.game_table import GameTable
from bot.services.core.last_action import LastAction
from bot.services.core.record_types import Application, DiceRoll, Draft, Purchase, RollSet
from bot.services.health.offer_types import Offer
from bot.storage.models import EditRow, NoteRow, SessionRow, ShelfRow
from rules.fields import Document, dump
from rules.games import GAMES

# Any other shelf holds what the GMs have prepared.
_SHELVES_FOR_PLAYERS = (NoteRow.__tablename__, SessionRow.__tablename__)


def sees_npc_numbers(table: GameTable) -> bool:
    """Say whether the caller may see NPCs' numbers."""
    return table.is_gm


def sees_record(table: GameTable, record: Record[Any]) -> bool:
    """Say whether the caller may see a record. A secret one is for the member who made it, and the GMs."""
    return not record.value.is_secret or record.member_id == table.caller.member_id or table.is_gm


def shelved(table: GameTable, model: type[ShelfRow]) -> ColumnElement[bool]:
    """Select the things on a shelf that the caller may see. A secret note is for its author and the GMs."""
    if table.is_gm:
        return true()
    if model.__tablename__ not in _SHELVES_FOR_PLAYERS:
        return false()
    return or_(~model.secret, model.member_id == table.caller.member_id)


def edits(table: GameTable) -> ColumnElement[bool]:
    """Select the changes to the shelves that the caller may see: those to things that they may see."""
    if table.is_gm:
        return true()
    open_to_them = or_(~EditRow.secret, EditRow.owner_id == table.caller.member_id)
    return and_(EditRow.shelf.in_(_SHELVES_FOR_PLAYERS), open_to_them)


def own_last_action(action: LastAction) -> Document:
    """Leave out an edit's number, which would tell how many changes others have made in secret."""
    return {key: value for key, value in dump(action).items() if (action.kind, key) != ("edit", "number")}


@singledispatch
def own_part(_value: object) -> Document:
    """Give the fields of a record that its maker may read as they are stored.

    Those are none until its type registers a rule: here, or in `bot/services/<game>/visibility.py`.
    """
    return {}


@own_part.register
def _whole(value: DiceRoll | RollSet | Draft | Preview | Application | Purchase | Offer) -> Document:
    return dump(value)


def fields(value: object, *names: str) -> Document:
    """Give only these fields of a value, so that one that is added later stays hidden."""
    whole = dump(value)
    return {name: whole[name] for name in names}


for _game in GAMES:
    game_packages.module(_game, "visibility")
