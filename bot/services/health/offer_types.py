"""What is stored behind an offer's buttons."""

from dataclasses import dataclass, field, replace
from typing import Literal, Self

from bot.services.core.record_value import RecordValue
from rules.effects import Effect
from rules.fields import Amount, Word
from rules.sheet import DamageType, Hit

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

    @classmethod
    def of_hit(cls, deed: Deed, hit: Hit, *, any_type: bool = False) -> Self:
        """Describe damage or healing."""
        kind, device = None if any_type else hit.type, hit.device or ""
        return cls(
            deed=deed, amount=hit.amount, type=kind, pierce=hit.pierce, internal=hit.internal, device=device
        )

    @property
    def hit(self) -> Hit:
        """The damage, or the healing."""
        return Hit(self.amount, self.type or "physical", self.pierce, self.internal, self.device or None)


@dataclass(frozen=True)
class Offer(RecordValue):
    """A treatment for other people's characters, with the answer for each of them."""

    treatment: Treatment
    answers: dict[int, Answer]
    # The roll that earned it. Such an offer needs no answer, and is kept so that a hit earns only one.
    roll: int | None = None
    # For each character that it was accepted for, the number of that entry in the log.
    entries: dict[int, int] = field(default_factory=dict)

    @property
    def waits(self) -> bool:
        """Whether anyone has still to answer."""
        return "waiting" in self.answers.values()

    @property
    def always_listed(self) -> bool:
        """Healing is for those who are down, too."""
        return True

    @property
    def has_message(self) -> bool:
        """What a roll earned is announced by its receipt."""
        return self.roll is None

    def waits_for(self, character: int | None) -> list[int]:
        """List those who have not answered."""
        return [who for who, answer in self.answers.items() if answer == "waiting"]

    def answered(self, characters: list[int], answer: Answer) -> Self:
        """Give the same answer for some characters."""
        return replace(self, answers=self.answers | dict.fromkeys(characters, answer))

    def without(self, character: int) -> Self:
        """Stop waiting for a character who has left play."""
        return self.answered([character], "withdrawn") if character in self.waits_for(None) else self
