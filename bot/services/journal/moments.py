"""What a game tells the recap. A game subclasses `RecapHooks`, and adds that to `RECAP_HOOKS`."""

from dataclasses import dataclass
from typing import Any

from bot.services.core.entities import Record
from rules.house_rules import House


@dataclass(frozen=True)
class Highlight:
    """A roll worth telling of. `rarity` is from 0 to 1, and the rarest are told."""

    character: int
    skill: str
    outcome: str
    note: str
    rarity: float


class RecapHooks:
    """Finds nothing to tell."""

    def actors(self, record: Record[Any]) -> list[int]:
        """List the characters who rolled or played in one of the game's records."""
        return []

    def highlight(self, record: Record[Any], house: House) -> Highlight | None:
        """Tell of one of the game's records, if it is remarkable. It must give away no hidden number."""
        return None

    def step(self, field: str, level: int) -> str:
        """Name a level that was gained, if the game has its own name for it."""
        return ""


RECAP_HOOKS: list[RecapHooks] = []
