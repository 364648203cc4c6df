"""What is stored behind RBF's buttons."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Literal, Self

from bot.services.actions.record_types import Roll
from bot.services.core.records import Prompt, RecordValue
from bot.services.core.undo_fields import UndoFields
from rules.dice import Face
from rules.fields import Amount, Document, Name, Note, Positive, Word
from rules.macros import Macro
from rules.rbf.checks import Check
from rules.rbf.game import RBF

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
class CheckRoll(Roll, kind="check"):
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

    undo_fields = _CHECK_FIELDS
    own_fields = ("check", "thrown", "note", "secret", "weapon", "void", "made_with", "macro")

    @property
    def against(self) -> dict[int, Check]:
        """The check as it turns out against each enemy, by their number."""
        several = {each.number: replace(self.check, tn=each.tn) for each in self.targets}
        return several or ({self.foe: self.check} if self.foe else {})

    def prompt(self, character: int | None) -> Prompt | None:
        """Wait for its damage to be applied to everyone whom it falls on."""
        if not self.damage_due:
            return None
        hit = tuple(foe for foe, check in self.against.items() if check.damage(self.damage or 2))
        return Prompt(hit if self.targets else (self.victim(character) or 0,), "session", "damage")

    def mentions(self, character: int | None) -> Collection[int]:
        """List the roller and the foes."""
        return [character or 0, *self.against]

    def without(self, gone: Collection[int], character: int | None) -> Self:
        """Drop the targets who have left. With none left it is waived whole, so that it still names them."""
        rest = tuple(each for each in self.targets if each.number not in gone)
        if not rest:
            return replace(self, waived=True) if self.victim(character) in gone else self
        hardest = max(rest, key=lambda each: each.tn)
        fewer = replace(self, targets=rest, foe=hardest.number, check=replace(self.check, tn=hardest.tn))
        return self if rest == self.targets else fewer

    def fits(self, character: int | None, kinds: Mapping[int, str]) -> bool:
        """Say whether an RBF character rolled it."""
        return kinds.get(character or 0) == RBF.key

    def own_part(self) -> Document:
        """Leave out every enemy's TN, which of several is the hardest to hit, and an attacker's damage."""
        own: Document = super().own_part() | ({} if self.check.role == "defense" else {"damage": self.damage})
        if self.foe:
            own["check"]["tn"] = None
        return own | {"targets": [each.name for each in self.targets]}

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
    def part_of(self) -> int | None:
        """The group check that it answers."""
        return self.call

    @property
    def is_secret(self) -> bool:
        """Whether it was rolled in secret."""
        return self.secret

    def victim(self, character: int | None) -> int | None:
        """Give the roller for a defense, and the foe for an attack."""
        return character if self.check.role == "defense" else self.foe


@dataclass(frozen=True)
class Call(RecordValue, kind="call"):
    """A GM's call for a check: the roll of each character who was asked, once it is made."""

    skill: str
    tn: int | None
    rolls: dict[int, int | None]
    # Whether its results are for the GMs alone.
    secret: bool = False

    own_fields = ("skill", "tn", "secret")

    def prompt(self, character: int | None) -> Prompt | None:
        """Wait, in its own scene, for those who have not rolled."""
        late = tuple(who for who, roll in self.rolls.items() if roll is None)
        return Prompt(late, "scene") if late else None

    def without(self, gone: Collection[int], character: int | None) -> Self:
        """Drop those who have left, unless they have rolled."""
        return replace(self, rolls={who: roll for who, roll in self.rolls.items() if roll or who not in gone})
