"""RBF's part of the recap: critical rolls, long shots, and the names of paths."""

from typing import Any

from bot.services.core.entities import Record
from bot.services.journal import moments
from bot.services.journal.moments import Highlight
from bot.services.rbf.record_types import CheckRoll
from rules.house_rules import House
from rules.language import _, term
from rules.rbf.catalogue import PATHS, TIERS, path_name

# The chance at or below which a success is a long shot.
_LONG_SHOT = 0.15


class _Recap(moments.RecapHooks):
    """Reads checks."""

    def actors(self, record: Record[Any]) -> list[int]:
        """Give the roller."""
        return [record.character] if isinstance(record.value, CheckRoll) and record.character else []

    def highlight(self, record: Record[Any], house: House) -> Highlight | None:
        """Tell of a critical, the best or worst dice, or a success against the odds."""
        roll = record.value
        if not isinstance(roll, CheckRoll) or roll.void or not record.character:
            return None
        check = roll.check
        # Odds would give away a foe's TN.
        chance = float(check.chance(check.tn)) if check.succeeded and check.tn and not roll.foe else 1
        if check.outcome == "critical success":
            outcome, rarity = _("a critical success, with {total}"), 0.95
        elif check.outcome == "critical failure":
            outcome, rarity = _("a critical failure, with {total}"), 0.9
        elif chance <= _LONG_SHOT:
            outcome, rarity = _("a long shot that came off, with {total}"), 0.9 - chance
        elif check.outcome is None and check.extreme:
            best = check.extreme == "high"
            outcome = _("the best dice, for {total}") if best else _("the worst dice, for {total}")
            rarity = 0.6
        else:
            return None
        return Highlight(
            record.character, term(check.skill), outcome.format(total=check.total), roll.note, rarity
        )

    def step(self, field: str, level: int) -> str:
        """Name a path's tier."""
        names = (path_name(path, level) for path in PATHS if field == f"paths.{path}" and level < len(TIERS))
        return term(next(names, ""))


moments.RECAP_HOOKS.append(_Recap())
