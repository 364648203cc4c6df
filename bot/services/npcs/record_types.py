"""What a GM prepares."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.services.core.records import RecordValue
from rules import limits
from rules.fields import Name, Note, Story, Total, Word
from rules.games import GAMES
from rules.language import N_
from rules.maps.grid import Grid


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

    Whoever appeared with another `edition` of it comes back afresh.
    """

    game: Word
    line: Story
    stats: dict[Word, Total]
    ally: bool = False
    note: Note = ""
    edition: Total = 0

    own_fields = ("name", "game", "line", "ally", "note")
    limit = limits.SAVED_NPCS, N_("A campaign can save {limit:,} NPCs. Remove one first.")

    def fits(self, character: int | None, kinds: Mapping[int, str]) -> bool:
        """Say whether its game is known."""
        return self.game in GAMES


@dataclass(frozen=True)
class Encounter(Prepared, kind="encounter"):
    """A line of enemies, ready to start a fight with."""

    enemies: Story
    note: Note = ""
    map: Grid | None = None

    own_fields = ("name", "enemies", "note", "map")
    limit = limits.ENCOUNTERS, N_("A campaign can save {limit:,} encounters. Remove one first.")
