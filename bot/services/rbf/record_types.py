"""What is stored behind RBF's buttons."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self

from pydantic import Field

from bot.services.actions.record_types import Roll
from bot.services.core.records import Prompt, RecordValue
from bot.services.core.undo_fields import UndoFields
from rules import limits
from rules.actions.action import Action
from rules.actions.results import Results
from rules.fields import Amount, Document, Name, Note, Positive, Word
from rules.language import ngettext
from rules.rbf.checks import Ask, Check
from rules.rbf.game import RBF
from rules.rolls.dice import Face
from rules.sheets.conditions import Influence


@dataclass(frozen=True)
class Target:
    """Someone whom a roll is for. `result` says what it did to them."""

    number: int
    name: Name
    tn: Positive | None
    result: str = ""
    # What their conditions do to the roll, where it is against others too.
    influences: tuple[Influence, ...] = ()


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
    results: Results = field(default_factory=Results)
    applied: bool = False
    call: int | None = None
    # The turn of the fight in which it was made, and whether it went beyond the one attack or defense of it.
    turn: str = ""
    extra: Literal["", "further", "out_of_turn"] = ""
    # Its damage was let go without being applied.
    waived: bool = False
    # Its cost was undone, so the roll no longer counts.
    void: bool = False
    # What a form was filled in with, or the name of the macro that was used.
    made_with: Action | None = None
    macro: Word = ""
    # Everyone that it is for, unless that is only the `foe`. Of several, `foe` has the highest TN.
    targets: tuple[Target, ...] = ()
    # It came from the turn's own button, so applying its damage ends that turn.
    ends_turn: bool = False
    # Dice that count only against those targets whose conditions give an advantage or a disadvantage.
    spare: tuple[Face, ...] = ()
    # For a defense: the name of the enemy's action, and whether the skill was the defender's to choose.
    threat: Word = ""
    chosen: bool = False

    undo_fields = UndoFields(
        amounts=("check.plus_ones",),
        side_effects=("waived",),
        entangled=("applied", "check.plus_ones", "check.features", "void"),
        all_or_nothing=("void",),
        after_the_scene=("applied", "waived"),
    )
    own_fields = ("check", "thrown", "note", "secret", "weapon", "void", "made_with", "macro")

    @property
    def is_defense(self) -> bool:
        """Whether it meets an enemy's action, and so has its results fall on the roller."""
        return (
            self.check.role == "defense"
            and bool(self.foe and (self.results or self.turn))
            and not self.targets
        )

    @property
    def is_attack(self) -> bool:
        """Whether it is meant to harm those whom it is against."""
        return (
            self.check.role == "attack"
            and bool(self.against and (self.results or self.turn))
            and not self.results.heals
        )

    @property
    def against(self) -> dict[int, Check]:
        """The check as it turns out for each target, or against the foe, by their number."""
        several = {
            t.number: replace(self.check.under(t.influences, self.spare), tn=t.tn) for t in self.targets
        }
        return several or ({self.foe: self.check} if self.foe else {})

    @property
    def weakest(self) -> Check:
        """The check as it turns out where it has not succeeded, if there is such a target."""
        failed = (each for each in self.against.values() if not each.succeeded)
        return (
            min(failed, key=lambda each: (each.tn or 0) - each.total, default=self.check)
            if self.targets
            else self.check
        )

    @property
    def hits_in_words(self) -> str:
        """How many of its targets it hits."""
        hits = sum(check.succeeded for check in self.against.values())
        words = ngettext("{hits} hit of {count}", "{hits} hits of {count}", hits)
        return words.format(hits=hits, count=len(self.targets))

    def landing(self, character: int | None) -> dict[int, Results]:
        """Give what it does to each whom it does anything to, by their number."""
        if self.is_defense:
            found = {character or 0: Results() if self.check.succeeded else self.results}
        else:
            found = {who: check.results(self.results) for who, check in self.against.items()}
        return {who: results for who, results in found.items() if results}

    def prompt(self, character: int | None) -> Prompt | None:
        """Wait for its results to be applied to everyone whom they fall on."""
        if not self.damage_due:
            return None
        return Prompt(tuple(self.landing(character)), "session", "damage", for_the_fallen=self.results.heals)

    def mentions(self, character: int | None) -> Collection[int]:
        """List the roller and the foes."""
        return [character or 0, *self.against]

    def without(self, gone: Collection[int], character: int | None) -> Self:
        """Drop the targets who have left. With none left it is waived whole, so that it still names them."""
        rest = tuple(each for each in self.targets if each.number not in gone)
        if not rest:
            return replace(self, waived=True) if self.damage_due and self.victim(character) in gone else self
        hardest = max(rest, key=lambda each: each.tn or 0)
        foe = hardest.number if self.foe else None
        fewer = replace(self, targets=rest, foe=foe, check=replace(self.check, tn=hardest.tn))
        return self if rest == self.targets else fewer

    def fits(self, character: int | None, kinds: Mapping[int, str]) -> bool:
        """Say whether a Ranger or an ally rolled it."""
        return kinds.get(character or 0) in (RBF.key, RBF.npcs.kind.key)

    def own_part(self) -> Document:
        """Leave out every enemy's TN, which of several is the hardest to hit, and an attacker's damage."""
        own: Document = super().own_part() | ({} if self.is_defense else {"results": self.results.words})
        if self.foe:
            own["check"]["tn"] = None
        return own | {"targets": [each.name for each in self.targets]}

    def as_macro(self) -> Action:
        """Give what would make the same roll again."""
        return self.made_with or Action(self.check.skill, note=self.note)

    @property
    def damage_due(self) -> bool:
        """Whether it has results that have not been applied."""
        return not (self.applied or self.waived or self.void) and bool(self.results and self.landing(None))

    @property
    def part_of(self) -> int | None:
        """The group check that it answers."""
        return self.call

    @property
    def is_secret(self) -> bool:
        """Whether it was rolled in secret."""
        return self.secret

    def victims(self, character: int | None) -> list[int]:
        """List everyone whom it could affect: the roller for a defense, and otherwise its targets."""
        return [character or 0] if self.is_defense else list(self.against)

    def victim(self, character: int | None) -> int | None:
        """Give the roller for a defense, and otherwise the foe or the first target."""
        return character if self.is_defense else self.foe or next(iter(self.against), None)


@dataclass(frozen=True)
class Threat(RecordValue, kind="threat"):
    """An enemy's action: the defense of each target, once it is rolled. A plain attack has no `name`."""

    name: Word
    results: Results
    rolls: dict[int, int | None]
    # With none, it is the enemy's own, and the target chooses the skill.
    tn: Amount = 0
    defense: Word = ""
    # What the action itself does to each defense.
    influences: tuple[Influence, ...] = ()
    # The enemy's own turn, if it was made in that. The tracker then shows it, until that turn ends.
    turn: str = ""
    paid: bool = False
    void: bool = False
    note: Note = ""

    own_fields = ("name", "note")

    @property
    def awaited(self) -> list[int]:
        """Those who have not defended."""
        return [] if self.void else [who for who, roll in self.rolls.items() if roll is None]

    @property
    def key(self) -> str:
        """The turn that it belongs to."""
        return self.turn

    @property
    def has_message(self) -> bool:
        """Whether it has a message of its own."""
        return not self.turn

    def prompt(self, character: int | None) -> Prompt | None:
        """Wait for the defenses, in its own scene. On a turn, it is the fight that waits."""
        return Prompt(tuple(self.awaited), "scene") if self.awaited and not self.turn else None

    def mentions(self, character: int | None) -> Collection[int]:
        """List the enemy and the targets."""
        return [character or 0, *self.rolls]

    def without(self, gone: Collection[int], character: int | None) -> Self:
        """Drop those who have left, unless they have defended. If the enemy has left, that is everyone."""
        return replace(
            self, rolls={w: r for w, r in self.rolls.items() if r or not (w in gone or character in gone)}
        )

    def fits(self, character: int | None, kinds: Mapping[int, str]) -> bool:
        """Say whether it is an RBF enemy's, on RBF targets."""
        known = (RBF.key, RBF.npcs.kind.key, None)
        return kinds.get(character or 0) == RBF.npcs.kind.key and all(
            kinds.get(who) in known for who in self.rolls
        )


@dataclass(frozen=True)
class Call(RecordValue, kind="call"):
    """A GM's call for a check: the roll of each character who was asked, once it is made."""

    skill: str
    tn: int | None
    rolls: dict[int, int | None]
    # Whether its results are for the GMs alone.
    secret: bool = False
    # The skills that may be rolled instead.
    others: Annotated[tuple[str, ...], Field(max_length=limits.CALLED_SKILLS - 1)] = ()
    advantage: int = 0
    disadvantage: int = 0
    bonus: int = 0
    note: Note = ""

    follows_play = True
    own_fields = ("skill", "others", "tn", "secret", "note")

    @property
    def skills(self) -> tuple[str, ...]:
        """The skills to choose from."""
        return self.skill, *self.others

    def ask(self, skill: str) -> Ask:
        """Give the check with one of its skills."""
        return Ask(skill, self.tn, self.advantage, self.disadvantage, self.bonus)

    def prompt(self, character: int | None) -> Prompt | None:
        """Wait, in its own scene, for those who have not rolled."""
        late = tuple(who for who, roll in self.rolls.items() if roll is None)
        return Prompt(late, "scene") if late else None

    def mentions(self, character: int | None) -> Collection[int]:
        """List those who were asked."""
        return list(self.rolls)

    def without(self, gone: Collection[int], character: int | None) -> Self:
        """Drop those who have left, unless they have rolled."""
        return replace(self, rolls={who: roll for who, roll in self.rolls.items() if roll or who not in gone})
