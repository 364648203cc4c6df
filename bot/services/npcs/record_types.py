"""What a GM prepares."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated

from pydantic import Field

from bot.services.core.records import RecordValue
from bot.services.core.undo_fields import UndoFields
from rules import limits
from rules.actions.action import Action
from rules.changes import ShownFact
from rules.fields import Name, Note, Story, Total, Word
from rules.fights.npcs import Group
from rules.games import GAMES
from rules.language import N_
from rules.maps.grid import Grid
from rules.maps.squares import Square
from rules.sheets.sheet import Body, macro_readings


@dataclass(frozen=True)
class Prepared(RecordValue):
    """Something that the GMs keep under a name."""

    name: Name

    always_logged = is_shared = gms_only = unique = True

    @property
    def key(self) -> str:
        """Its name."""
        return self.name


@dataclass(frozen=True)
class SavedNpc(Prepared, kind="saved_npc"):
    """The template of an NPC: its numbers, and the `line` that the GM typed them in.

    Whoever appeared with another `edition` of it comes back afresh. With no numbers it is only in the story.
    """

    game: Word
    line: Story
    stats: dict[Word, Total]
    ally: bool = False
    note: Note = ""
    edition: Total = 0
    macros: Annotated[dict[Name, Action], Field(max_length=limits.MACROS)] = field(default_factory=dict)

    own_fields = ("name", "game", "line", "ally", "note")
    limit = limits.SAVED_NPCS, N_("A campaign can save {limit:,} NPCs. Remove one first.")

    def fits(self, character: int | None, kinds: Mapping[int, str]) -> bool:
        """Say whether its game is known."""
        return self.game in GAMES

    def readings(self) -> list[ShownFact]:
        """List its macros."""
        return macro_readings(Body(name=self.name, macros=self.macros))


@dataclass(frozen=True)
class Encounter(Prepared, kind="encounter"):
    """A line of enemies, ready to start a fight with."""

    enemies: Story
    note: Note = ""
    map: Grid | None = None

    own_fields = ("name", "enemies", "note", "map")
    limit = limits.ENCOUNTERS, N_("A campaign can save {limit:,} encounters. Remove one first.")


@dataclass(frozen=True)
class Entrants(RecordValue, kind="hidden_enemies"):
    """One group of a line of enemies, about to enter a fight. It is stored only while it is hidden.

    Until then they are not characters, so nothing that lists, numbers or draws characters can show them.
    """

    fight: Total
    name: Name
    size: Annotated[int, Field(ge=1, le=limits.COMBATANTS)]
    stats: dict[Word, Total]
    language: Word
    ally: bool
    at: tuple[Square, ...]
    # The saved NPC that they are copies of or, `in_person`, that this is. `stats` then go over its own.
    saved: Total | None = None
    in_person: bool = False

    always_logged = is_shared = gms_only = True
    undo_fields = UndoFields(together=("removed", "size"))
    own_fields = ("name", "size", "stats", "at")

    @property
    def key(self) -> str:
        """Its fight."""
        return str(self.fight)

    @property
    def group(self) -> Group:
        """The group, as the rules take it."""
        return Group(self.name, self.size, self.stats, self.language)

    def split(self) -> tuple["Entrants", "Entrants"]:
        """Give the first of several, and the rest."""
        one = replace(self, name=self.group.each, size=1)
        rest = replace(self if self.size > 2 else one, size=self.size - 1, at=self.at[1:] or self.at)
        return replace(one, at=self.at[:1]), rest
