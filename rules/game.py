"""The one interface through which the bot treats every game alike."""

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from importlib.util import find_spec
from typing import Any, Generic

from rules.builder_steps import Menu, Step
from rules.changes import Reading
from rules.fields import Document
from rules.house_rules import House
from rules.npcs import Group
from rules.overrule import Setters
from rules.purchase import Offer, Wish
from rules.sheet import B, Hit, S
from rules.sheet_reader import Reader
from rules.turns import Fight, Moment


def unchanged(body: B, *_: object) -> tuple[B, str]:
    """Stand in for a rule that a game does not have."""
    return body, ""


@dataclass(frozen=True, kw_only=True)
class Kind(Generic[B]):
    """How one kind of character or NPC is hurt and shown. A rule gives the new value and a remark."""

    key: str
    title: str
    type: type[B]
    damage: Callable[[B, Hit], tuple[B, str]]
    heal: Callable[[B, Hit], tuple[B, str]]
    end_round: Callable[[B], tuple[B, str]] = unchanged
    refresh: Callable[[B, Collection[Moment]], tuple[B, str]] = unchanged
    # Drops what no longer applies. Every stored sheet has been through it.
    settle: Callable[[B], B] = lambda body: body
    alive: Callable[[B], bool] = lambda _: True
    conscious: Callable[[B], bool] = lambda _: True
    # What everyone may see: a line of health, and the facts that a change is reported in.
    status: Callable[[B], str]
    readings: Callable[[B], list[Reading]]
    secrets: Callable[[B], list[Reading]] = lambda _: []
    setters: Callable[[B, House], Setters[B]]
    # For undo: a later change of the first field also stands in the way of the others.
    entangled: tuple[str, ...] = ()
    # For undo: the fields that go back by as much as they changed.
    amounts: tuple[str, ...] = ()

    @property
    def has_maintenance(self) -> bool:
        """Whether anything happens to this kind at the end of a round."""
        return self.end_round is not unchanged


@dataclass(frozen=True, kw_only=True)
class Npcs:
    """How a game's NPCs are made from a GM's line."""

    kind: Kind[Any]
    words: Mapping[str, str]
    example: str
    make: Callable[[str, Group], Any]
    # Gives one who joins in mid-round any initiative, and the position that it earns.
    arrive: Callable[[Fight, int, Any], tuple[Fight, int | None]] = lambda fight, *_: (fight, None)


@dataclass(frozen=True, kw_only=True)
class Builder(Generic[S]):
    """A game's guided creation: the next step for a sheet so far, and the effect of each answer."""

    start: Callable[[str], S]
    step: Callable[[S, Collection[str], House], Step]
    pick: Callable[[S, str, Sequence[str], House], S]
    write: Callable[[S, str, Mapping[str, str], House], S]


@dataclass(frozen=True, kw_only=True)
class Game(Kind[S]):
    """A game's player characters."""

    amounts: tuple[str, ...] = ("xp", "money")
    npcs: Npcs
    builder: Builder[S]
    # Whether its characters hold cards, and lay one for initiative.
    cards: bool
    read: Callable[[Reader, House], S]
    write: Callable[[S], Document]
    # What no character may be; what no new one may be; what a new one needs a GM's word for.
    illegal: Callable[[S], list[str]]
    past_start: Callable[[S, House], list[str]]
    needs_approval: Callable[[S, House], list[str]]
    open_choice: Callable[[S, House], Menu | None]
    rest: Callable[[S, int, bool], tuple[S, str]]
    party_bonus: Callable[[S], tuple[S, str]] = unchanged
    warning: Callable[[S], str] = lambda _: ""
    skills: Callable[[S, House], dict[str, str]]
    offers: Callable[[S, House], list[Offer[S]]]
    quote: Callable[[S, Wish, House], Offer[S]]
    # The names of a sheet's talents or upgrades, and writing a note on one.
    talents: Callable[[S], list[str]]
    annotate: Callable[[S, str, str], S]
    adopt: Callable[[S, str, House], S]

    def terms(self) -> list[str]:
        """List the game's own names that are shown through `term`."""
        return []

    def pregens(self) -> dict[str, Document]:
        """Give the ready characters' sheet files, by template name."""
        if find_spec(f"rules.{self.key}") is None:
            return {}
        found: dict[str, Document] = json.loads(
            files(f"rules.{self.key}").joinpath("pregens.json").read_bytes()
        )
        return found
