"""What an action does to each target that it works on, once its dice are thrown."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from random import Random

from rules import text
from rules.actions import amounts
from rules.actions.action import Action, DamageType, Rounds, condition_words, damage_words, healing_words
from rules.actions.amounts import Thrown
from rules.fields import Word
from rules.language import _


@dataclass(frozen=True)
class Results:
    """Damage or healing, and a condition. The damage of an `open_ended` attack has still to be typed."""

    amount: Thrown = field(default_factory=Thrown)
    heals: bool = False
    type: DamageType = "physical"
    condition: Word = ""
    rounds: Rounds = 0
    open_ended: bool = False
    # The device that ACS damage, or its repair, is for.
    device: Word = ""

    def __bool__(self) -> bool:
        return bool(self.amount.total or self.condition or self.open_ended)

    @property
    def damage(self) -> int:
        """The damage that it does."""
        return 0 if self.heals else self.amount.total

    @property
    def hurts(self) -> bool:
        """Whether it does damage, of a known amount or not."""
        return bool(self.damage or self.open_ended)

    @property
    def words(self) -> str:
        """All that it does, as in `4 damage and prone for 1 round`."""
        amount = (healing_words if self.heals else damage_words)(self.amount.total, self.type)
        parts = [
            _("damage") if self.open_ended else amount if self.amount.total else "",
            self.condition and condition_words(self.condition, self.rounds),
        ]
        return text.listing(filter(None, parts))

    @property
    def headline(self) -> str:
        """Its words, at the start of a line."""
        return self.words[:1].upper() + self.words[1:]

    def with_damage(self, damage: int) -> "Results":
        """Give the results with damage that was typed."""
        return replace(self, amount=Thrown(damage), heals=False, open_ended=False)

    def halved(self) -> "Results":
        """Give half of the damage, rounded down, and nothing else."""
        return Results(Thrown(self.damage // 2), type=self.type, open_ended=self.open_ended)


def of(action: Action, levels: Mapping[str, int], rng: Random, *, attack: bool = False) -> Results:
    """Throw an action's amount. An `attack` that states no results does damage that is typed later."""
    return Results(
        amounts.throw(action.heal or action.damage, levels, rng),
        bool(action.heal),
        action.type,
        action.condition,
        action.rounds,
        open_ended=attack and not action.has_results,
    )
