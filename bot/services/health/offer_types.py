"""What is stored behind an offer's buttons."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from bot.services.core.records import Prompt, RecordValue
from rules.actions.action import DamageType
from rules.actions.effects import Effect
from rules.fields import Amount, Note, Word
from rules.sheets.sheet import Hit

Deed = Literal["damage", "heal", "add_condition", "remove_condition"]
Answer = Literal["waiting", "accepted", "declined", "withdrawn"]


@dataclass(frozen=True, kw_only=True)
class Treatment:
    """Damage, healing, or a condition to add or remove. Healing with no `type` heals whatever there is."""

    deed: Deed
    amount: Amount = 0
    type: DamageType | None = None
    pierce: Amount = 0
    internal: bool = False
    device: Word = ""
    condition: Word = ""
    effect: Effect = field(default_factory=Effect)
    # How the amount came about, if it was thrown.
    working: Note = ""

    @property
    def hit(self) -> Hit:
        """The damage, or the healing."""
        return Hit(self.amount, self.type or "physical", self.pierce, self.internal, self.device or None)


@dataclass(frozen=True)
class Offer(RecordValue, kind="offer"):
    """A treatment for other people's characters, with the answer for each of them."""

    treatment: Treatment
    answers: dict[int, Answer]
    # The roll that earned it. Such an offer needs no answer, and is kept so that a hit earns only one.
    roll: int | None = None
    # For each character that it was accepted for, the number of that entry in the log.
    entries: dict[int, int] = field(default_factory=dict)

    own_fields = ("treatment",)

    @property
    def awaited(self) -> list[int]:
        """Those who have not answered."""
        return [who for who, answer in self.answers.items() if answer == "waiting"]

    def prompt(self, character: int | None) -> Prompt | None:
        """Wait for the answers. Healing is for those who are down, too."""
        return Prompt(tuple(self.awaited), for_the_fallen=True) if self.awaited else None

    @property
    def has_message(self) -> bool:
        """What a roll earned is announced by its receipt."""
        return self.roll is None

    def answered(self, characters: list[int], answer: Answer) -> Self:
        """Give the same answer for some characters."""
        return replace(self, answers=self.answers | dict.fromkeys(characters, answer))

    def without(self, gone: Collection[int], character: int | None) -> Self:
        """Stop waiting for those who have left play."""
        return self.answered([who for who in self.awaited if who in gone], "withdrawn")
