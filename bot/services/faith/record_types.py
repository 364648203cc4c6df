"""What is stored behind FAITH's buttons."""

from dataclasses import dataclass, field

from bot.services.core.record_value import RecordValue
from rules.faith.confrontation import ACTOR, Confrontation
from rules.fields import Amount, Note, Snowflake
from rules.language import _
from rules.macros import Macro
from rules.sheet import DamageType


@dataclass(frozen=True)
class Nomination:
    """One member's word on a character's best moment."""

    member: Snowflake
    character: int
    skill: str
    moment: Note


@dataclass(frozen=True)
class Milestone(RecordValue):
    """A round of nominations, and the skill that each character has been given."""

    follows_play = True

    characters: tuple[int, ...]
    nominations: tuple[Nomination, ...] = ()
    awarded: dict[int, str] = field(default_factory=dict)
    # Those of the party who were not playing.
    left_out: tuple[int, ...] = ()

    @property
    def waits(self) -> bool:
        """Whether anyone has still to get their award."""
        return bool(self.waits_for(None))

    def waits_for(self, character: int | None) -> list[int]:
        """List those who have no award yet."""
        return [who for who in self.characters if who not in self.awarded]


@dataclass(frozen=True)
class Contest(RecordValue):
    """A confrontation. `round` names the fight's round that its cards count against, if any."""

    follows_play = True

    play: Confrontation
    round: str = ""
    note: Note = ""
    damage: Amount = 0
    patient: int | None = None
    applied: bool = False
    # Its damage was let go without being applied.
    waived: bool = False
    type: DamageType = "physical"
    # The turn of a fight whose own action it is.
    turn: str = ""
    # The log entry that applied or waived its damage.
    entry: int | None = None
    # What the actor chose in a form.
    made_with: Macro | None = None
    # Its round ended before its neural damage was applied.
    late: bool = False

    def as_macro(self) -> Macro | None:
        """Give what the actor chose in a form, to save under a name."""
        return self.made_with

    @property
    def damage_type(self) -> DamageType:
        """The type of the winner's damage. Only the actor declares one."""
        return self.type if self.play.winner == ACTOR else "physical"

    @property
    def damage_due(self) -> bool:
        """Whether the loser has still to take declared damage, or the hit of an NPC who won."""
        play = self.play
        if play.winner is None or self.applied or self.waived or self.patient:
            return False
        hurts = (play.winner == ACTOR and self.damage) or play.sides[play.winner].role == "npc"
        return bool(hurts and play.sides[1 - play.winner].who)

    @property
    def waits(self) -> bool:
        """Whether it waits for a move, or for its damage."""
        return self.play.open or self.damage_due

    @property
    def can_do_damage(self) -> bool:
        """A confrontation can be an attack."""
        return True

    @property
    def always_listed(self) -> bool:
        """One that is under way can always be called off."""
        return self.play.open

    def why_no_undo(self) -> str:
        """Say that a played card cannot be taken back."""
        return _("Your last action was a move with cards, and that stays played. Nothing was changed.")

    def victim(self, character: int | None) -> int | None:
        """Give the loser, once there is one."""
        return None if self.play.winner is None else self.play.sides[1 - self.play.winner].who

    def waits_for(self, character: int | None) -> list[int]:
        """Give the side whose move it is, or else the loser."""
        play = self.play
        who = play.sides[1 if play.stage == "asked" else play.turn].who if play.open else self.victim(None)
        return [who] if who else []


@dataclass(frozen=True)
class StandIn(RecordValue):
    """A GM holds the cards of the record's character, for the record's scene."""

    @property
    def has_message(self) -> bool:
        """No message shows it."""
        return False


RECORDS: dict[str, type] = {"milestone": Milestone, "confrontation": Contest, "stand_in": StandIn}
