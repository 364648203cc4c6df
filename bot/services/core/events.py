"""The moments at which the core lets features act, without knowing any of them."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Generic, ParamSpec, TypeVar

if TYPE_CHECKING:
    from bot.services.core.entities import Character
    from bot.services.core.game_table import GameTable
    from bot.storage.models import ChangeRow

P = ParamSpec("P")
T = TypeVar("T")


class Event(Generic[P, T]):
    """Functions to call in turn, within the action."""

    def __init__(self) -> None:
        self._handlers: list[Callable[P, Awaitable[T]]] = []

    def subscribe(self, handler: Callable[P, Awaitable[T]]) -> Callable[P, Awaitable[T]]:
        """Have a function called each time."""
        self._handlers.append(handler)
        return handler

    def subscribe_first(self, handler: Callable[P, Awaitable[T]]) -> Callable[P, Awaitable[T]]:
        """Have a function called each time, ahead of those that may give a weaker answer."""
        self._handlers.insert(0, handler)
        return handler

    async def __call__(self, *arguments: P.args, **named: P.kwargs) -> T | None:
        """Call each function until one gives an answer, and give that."""
        for handler in self._handlers:
            if (answer := await handler(*arguments, **named)) is not None:
                return answer
        return None


# An entry is being written, with these changes by subject.
logging: Event[["GameTable", Mapping[int, "ChangeRow"]], None] = Event()
# Some characters have left play.
left_play: Event[["GameTable", Sequence["Character"]], None] = Event()
# A GM has typed a name that nobody in play has. The answer is who that is, or a hint for the refusal.
unknown_name: Event[["GameTable", str], "Character | str | None"] = Event()
# The caller is erasing their data.
erasing: Event[["GameTable"], None] = Event()
