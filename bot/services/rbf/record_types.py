"""What is stored behind RBF's buttons."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from bot.services.core.record_value import RecordValue
from bot.services.core.undo_fields import UndoFields
from rules.dice import Face
from rules.fields import Amount, Name, Note, Positive, Word
from rules.language import _
from rules.macros import Macro
from rules.rbf.checks import Check

_CHECK_FIELDS = UndoFields(
    amounts=("check.plus_ones",),
    entangled=("applied", "check.plus_ones", "check.features", "void"),
    all_or_nothing=("void",),
    after_the_scene=("applied", "waived"),
)


@dataclass(frozen=True)
class Target:
    """One of several enemies that a roll attacks. `result` says what its damage did to them."""

    number: int
    name: Name
    tn: Positive
    result: str = ""


@dataclass(frozen=True)
class CheckRoll(RecordValue):
    """An RBF check. Against a `foe`, its TN is the foe's and stays hidden."""

    follows_play = True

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
    # What the spell form was filled in with, or the name of the macro that was used.
    made_with: Macro | None = None
    macro: Word = ""
    # Everyone that an attack on several is aimed at. `foe` is the one with the highest TN.
    targets: tuple[Target, ...] = ()
    # It came from the turn's own button, so applying its damage ends that turn.
    ends_turn: bool = False

    @property
    def against(self) -> dict[int, Check]:
        """The check as it turns out against each enemy, by their number."""
        several = {each.number: replace(self.check, tn=each.tn) for each in self.targets}
        return several or ({self.foe: self.check} if self.foe else {})

    def without(self, character: int) -> Self:
        """Drop one of several targets. The last one stays."""
        rest = tuple(each for each in self.targets if each.number != character)
        if len(rest) in (0, len(self.targets)):
            return self
        hardest = max(rest, key=lambda each: each.tn)
        return replace(self, targets=rest, foe=hardest.number, check=replace(self.check, tn=hardest.tn))

    def as_macro(self) -> Macro | None:
        """Give what would make the same roll again."""
        return self.made_with or Macro(self.check.skill, note=self.note)

    @property
    def damage_due(self) -> bool:
        """Whether it does damage that has not been applied."""
        # With no damage on record, 2 is the least that Dangerous leaves anything of.
        return bool(
            self.foe
            and not (self.applied or self.waived or self.void)
            and any(check.damage(self.damage or 2) for check in self.against.values())
        )

    @property
    def can_do_damage(self) -> bool:
        """A check can be an attack or a defense."""
        return True

    @property
    def part_of(self) -> int | None:
        """The group check that it answers."""
        return self.call

    @property
    def undo_fields(self) -> UndoFields:
        """Applied damage locks what was spent on the roll."""
        return _CHECK_FIELDS

    @property
    def is_secret(self) -> bool:
        """Whether it was rolled in secret."""
        return self.secret

    def why_no_undo(self) -> str:
        """Say that a roll cannot be taken back."""
        return _("Your last action was a roll, and a roll stands. Nothing was changed.")

    def waits_for(self, character: int | None) -> list[int]:
        """List everyone whom its damage falls on."""
        hit = [foe for foe, check in self.against.items() if check.damage(self.damage or 2)]
        return hit if self.targets else super().waits_for(character)

    def victim(self, character: int | None) -> int | None:
        """Give the roller for a defense, and the foe for an attack."""
        return character if self.check.role == "defense" else self.foe


@dataclass(frozen=True)
class Call(RecordValue):
    """A GM's call for a check: the roll of each character who was asked, once it is made."""

    skill: str
    tn: int | None
    rolls: dict[int, int | None]
    # Whether its results are for the GMs alone.
    secret: bool = False

    @property
    def waits(self) -> bool:
        """Whether anyone has still to roll."""
        return None in self.rolls.values()

    @property
    def lasts(self) -> Literal["scene"]:
        """A call takes answers only in its own scene."""
        return "scene"

    def waits_for(self, character: int | None) -> list[int]:
        """List those who have not rolled."""
        return [who for who, roll in self.rolls.items() if roll is None]

    def without(self, character: int) -> Self:
        """Drop a character, unless they have rolled."""
        return replace(
            self, rolls={who: roll for who, roll in self.rolls.items() if roll or who != character}
        )


RECORDS: dict[str, type] = {"check": CheckRoll, "call": Call}
