"""What a campaign remembers besides its characters: saved NPCs, encounters, notes and sessions."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, Field

from rules import limits
from rules.fields import Name, Note, Snowflake, Story, Total, Word
from rules.games import GAMES


def _known_game(key: str) -> str:
    if key not in GAMES:
        raise ValueError("unknown game")
    return key


@dataclass(frozen=True)
class SavedNpc:
    """A GM's line of numbers under a name.

    `character` is that person once they have appeared, and `appeared_with` the line that they were made from.
    """

    name: Name
    game: Annotated[Word, AfterValidator(_known_game)]
    stats: Story
    ally: bool = False
    note: Note = ""
    character: Total | None = None
    appeared_with: Story = ""


@dataclass(frozen=True)
class Encounter:
    """A line of enemies, ready to start a fight with."""

    name: Name
    enemies: Story
    note: Note = ""


@dataclass(frozen=True)
class JournalNote:
    """A note in the journal. `after_entry` is how long the log was, which puts it in order in a recap."""

    text: Story
    at: Snowflake
    after_entry: Total


@dataclass(frozen=True)
class PlayedSession:
    """A session's time, and the numbers of the characters who were in it."""

    started: Snowflake | None = None
    ended: Snowflake | None = None
    played: Annotated[tuple[Total, ...], Field(max_length=limits.CHARACTERS)] = ()
