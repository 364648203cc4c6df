"""How each thing that is kept up to date looks. A feature registers a view for the state that it gathers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from bot.services.core.entities import Record
from cogs.ui.markup import Md, join, md, member
from cogs.ui.message import Button, Message
from cogs.ui.outbox import Outbox
from rules.language import _

S = TypeVar("S")


class Summary(NamedTuple):
    """An open thing in a line, and the buttons that answer it."""

    words: Md
    buttons: list[Button]
    # Who it waits for when that is no player, if not simply a GM.
    waits_for: str = ""
    gm_only: bool = False
    # The players whom it waits for, where its prompt cannot tell.
    players: tuple[int, ...] | None = None


@dataclass(frozen=True)
class View(Generic[S]):
    """The ways to show one kind of state."""

    # For everyone. It gives None if there is no public message.
    public: Callable[[S], Message | None]
    # For `/waiting`.
    summary: Callable[[S], Summary | None] | None = None
    # For a member whom the services allow to see all of it, if that is more.
    in_full: Callable[[S], Message | None] | None = None
    # Whether play cannot go on without its message, which is then posted again if it cannot be edited.
    needed_for_play: bool = False
    # Who must be told of it now, given whether a turn has begun. Its message then moves down the channel.
    to_ping: Callable[[S, Outbox, bool], tuple[int, ...]] | None = None


_VIEWS: dict[type, View[Any]] = {}


def register(kind: type, view: View[Any]) -> None:
    """Give the view of a type of state or, for a record that is its own state, of its value."""
    _VIEWS[kind] = view


def of(state: object) -> View[Any]:
    """Give a state's view. What has none is never shown."""
    return _VIEWS.get(type(state.value if isinstance(state, Record) else state)) or View(lambda _state: None)


def public(state: object) -> Message | None:
    """Show a thing to everyone; None if it has no public message."""
    return of(state).public(state)


def in_full(state: object) -> Message | None:
    """Show a thing to a member who may see all of it."""
    view = of(state)
    return (view.in_full or view.public)(state)


def summary(state: object) -> Summary | None:
    """Describe a thing while it is open."""
    describe = of(state).summary
    return describe(state) if describe else None


def waiting_for(members: Iterable[int | None]) -> str:
    """Name the members who must answer, if there are any."""
    named = join(map(member, dict.fromkeys(members)), ", ")
    return md(_("Waiting for {players}"), players=named) if named else ""
