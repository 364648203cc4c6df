"""Building a game from keyword arguments, as in `Game(key="tiny", damage=hurt, …)`, with no subclass."""

from dataclasses import dataclass
from typing import Any, ClassVar


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class KindParts:
    """The arguments of `Kind`, which describes each. One that is given replaces what the class has."""

    _required: ClassVar[tuple[str, ...]] = ("key", "title", "type")

    key: Any = None
    title: Any = None
    type: Any = None
    damage: Any = None
    heal: Any = None
    end_round: Any = None
    refresh: Any = None
    settle: Any = None
    alive: Any = None
    conscious: Any = None
    status: Any = None
    readings: Any = None
    secrets: Any = None
    setters: Any = None
    entangled: Any = None
    amounts: Any = None

    def __post_init__(self) -> None:
        # An argument that was left out must not hide the class's own method.
        for name in [name for name, given in vars(self).items() if given is None]:
            del vars(self)[name]
        if missing := [name for name in self._required if getattr(self, name) is None]:
            raise TypeError(f"{type(self).__name__} needs {', '.join(missing)}.")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class GameParts(KindParts):
    """The further arguments of `Game`."""

    _required: ClassVar[tuple[str, ...]] = ("key", "title", "type", "npcs")

    npcs: Any = None
    builder: Any = None
    cards: Any = None
    read: Any = None
    write: Any = None
    illegal: Any = None
    past_start: Any = None
    needs_approval: Any = None
    open_choice: Any = None
    rest: Any = None
    party_bonus: Any = None
    warning: Any = None
    skills: Any = None
    offers: Any = None
    quote: Any = None
    talents: Any = None
    annotate: Any = None
    adopt: Any = None
    check_macro: Any = None
