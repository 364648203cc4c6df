"""What is stored behind buttons. A record names characters by number, so it holds none of their text."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from rules.dice import Face, PlainRoll
from rules.faith.confrontation import ACTOR, Confrontation
from rules.fields import Amount, Document, Note, Snowflake
from rules.purchase import Wish
from rules.rbf.checks import Check

Verdict = Literal["waiting", "approved", "declined"]


@dataclass(frozen=True)
class DiceRoll:
    """Plain dice."""

    plain: PlainRoll
    note: Note = ""
    secret: bool = False


@dataclass(frozen=True)
class CheckRoll:
    """An RBF check. Against a `foe`, its TN is the foe's and stays hidden."""

    check: Check
    # Every die ever thrown for it, rerolled and taken-back ones too.
    thrown: tuple[Face, ...]
    note: Note = ""
    secret: bool = False
    foe: int | None = None
    weapon: str = ""
    damage: Amount = 0
    applied: bool = False
    call: int | None = None
    # The turn of the fight in which it was made, and whether it went beyond the one attack or defense of it.
    turn: str = ""
    extra: Literal["", "further", "out_of_turn"] = ""
    # Its damage was let go without being applied.
    waived: bool = False
    # Its cost was undone, so the roll no longer counts.
    void: bool = False

    @property
    def damage_due(self) -> bool:
        """Whether it does damage that has not been applied."""
        # With no damage on record, 2 is the least that Dangerous leaves anything of.
        return bool(
            self.foe
            and not (self.applied or self.waived or self.void)
            and self.check.damage(self.damage or 2)
        )


@dataclass(frozen=True)
class Call:
    """A GM's call for a check: the roll of each character who was asked, once it is made."""

    skill: str
    tn: int | None
    rolls: dict[int, int | None]


@dataclass(frozen=True)
class Draft:
    """A character in the builder: the sheet after each answer, so that Back drops the last."""

    game: str
    sheets: Annotated[tuple[Document, ...], Field(min_length=1)]
    answered: tuple[str, ...] = ()
    # Set aside while a GM decides, so that a declined character need not be built again.
    submitted: bool = False


@dataclass(frozen=True)
class Application:
    """A character that waits for a GM."""

    game: str
    sheet: Document
    objections: tuple[str, ...]
    verdict: Verdict = "waiting"
    draft: int | None = None


@dataclass(frozen=True)
class Purchase:
    """A wish to spend XP that waits for a GM."""

    wish: Wish
    label: str
    cost: int
    reason: Note
    verdict: Verdict = "waiting"


@dataclass(frozen=True)
class Nomination:
    """One member's word on a character's best moment."""

    member: Snowflake
    character: int
    skill: str
    moment: Note


@dataclass(frozen=True)
class Milestone:
    """A round of nominations, and the skill that each character has been given."""

    characters: tuple[int, ...]
    nominations: tuple[Nomination, ...] = ()
    awarded: dict[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Contest:
    """A confrontation. `round` names the fight's round that its cards count against, if any."""

    play: Confrontation
    round: str = ""
    note: Note = ""
    damage: Amount = 0
    patient: int | None = None
    applied: bool = False
    # Its damage was let go without being applied.
    waived: bool = False

    @property
    def damage_due(self) -> bool:
        """Whether the loser has still to take declared damage, or the hit of an NPC who won."""
        play = self.play
        if play.winner is None or self.applied or self.waived or self.patient:
            return False
        hurts = (play.winner == ACTOR and self.damage) or play.sides[play.winner].role == "npc"
        return bool(hurts and play.sides[1 - play.winner].who)


@dataclass(frozen=True)
class StandIn:
    """A GM holds the cards of the record's character, for the record's scene."""


RECORDS: dict[str, type] = {
    "dice": DiceRoll,
    "check": CheckRoll,
    "call": Call,
    "draft": Draft,
    "application": Application,
    "purchase": Purchase,
    "milestone": Milestone,
    "confrontation": Contest,
    "stand_in": StandIn,
}
RECORD_KINDS = {kind: key for key, kind in RECORDS.items()}


def waits(value: object) -> bool:
    """Say whether a record waits for someone: for an answer, a move, an award or its damage."""
    match value:
        case Application() | Purchase():
            return value.verdict == "waiting"
        case Call():
            return None in value.rolls.values()
        case Milestone():
            return not set(value.characters) <= value.awarded.keys()
        case Contest():
            return value.play.open or value.damage_due
        case CheckRoll():
            return value.damage_due
    return False
