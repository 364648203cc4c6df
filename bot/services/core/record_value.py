"""What shared services can ask of any record, whichever game it belongs to."""

from typing import ClassVar, Literal, Self

from bot.services.core.undo_fields import UndoFields
from rules.macros import Macro


class RecordValue:
    """The base of every record type. `character` is the number of the character that the record is about."""

    # Whether its message offers what depends on the sheets and the scene, even once it waits for nobody.
    follows_play: ClassVar[bool] = False

    @property
    def waits(self) -> bool:
        """Whether it waits for someone: for an answer, a move, an award or its damage."""
        return self.damage_due

    @property
    def lasts(self) -> Literal["scene", "session"] | None:
        """What it stops waiting at the end of, if anything."""
        return "session" if self.damage_due else None

    @property
    def damage_due(self) -> bool:
        """Whether it does damage that has been neither applied nor waived."""
        return False

    @property
    def can_do_damage(self) -> bool:
        """Whether a change to it can change the list of damage to apply."""
        return False

    @property
    def always_listed(self) -> bool:
        """Whether `/waiting` lists it even when those it waits for are gone or down."""
        return False

    @property
    def has_message(self) -> bool:
        """Whether a message shows it, and has to be edited when it changes."""
        return True

    @property
    def is_secret(self) -> bool:
        """Whether only the member who made it and the GMs may see it."""
        return False

    @property
    def part_of(self) -> int | None:
        """The number of another record whose message also shows this one."""
        return None

    @property
    def undo_fields(self) -> UndoFields:
        """How undo treats its fields."""
        return UndoFields()

    def as_macro(self) -> Macro | None:
        """Give what it was made with, if that can be saved and used again."""
        return None

    def why_no_undo(self) -> str:
        """Explain why `/undo` does nothing when this was the member's last action."""
        return ""

    def victim(self, character: int | None) -> int | None:
        """Give the number of the character who takes its damage."""
        return None

    def waits_for(self, character: int | None) -> list[int]:
        """List the numbers of the characters that it waits for."""
        return [who] if (who := self.victim(character)) else []

    def without(self, character: int) -> Self:
        """Stop waiting for a character who has left play."""
        return self
