"""FAITH's part of the recap: confrontations that were won, or lost, by a wide margin."""

from typing import Any

from bot.services.core.entities import Record
from bot.services.faith.record_types import Contest
from bot.services.journal import moments
from bot.services.journal.moments import Highlight
from rules.faith import secrecy
from rules.house_rules import House
from rules.language import _, term


class _Recap(moments.RecapHooks):
    """Reads confrontations."""

    def actors(self, record: Record[Any]) -> list[int]:
        """Give both sides."""
        sides = record.value.play.sides if isinstance(record.value, Contest) else ()
        return [side.who for side in sides if side.who and side.role == "character"]

    def highlight(self, record: Record[Any], house: House) -> Highlight | None:
        """Tell of a character's decisive or critical success, or of their loss to a critical one."""
        contest = record.value
        if not isinstance(contest, Contest) or (winner := contest.play.winner) is None or contest.several:
            return None
        play = contest.play
        grade, won = play.grade(house.options), play.sides[winner].role == "character"
        side = play.sides[winner if won else 1 - winner]
        outcomes = {
            (True, "critical success"): (_("a critical success"), _("a critical success, by {margin}")),
            (True, "decisive success"): (_("a decisive success"), _("a decisive success, by {margin}")),
            (False, "critical success"): (_("a heavy defeat"), _("a heavy defeat, by {margin}")),
        }
        if not (side.who and side.role == "character" and (won, grade) in outcomes):
            return None
        plain, with_margin = outcomes[won, grade]
        margin = secrecy.seen_margin(play, as_gm=False)
        outcome = plain if margin is None else with_margin.format(margin=margin)
        return Highlight(side.who, term(side.skill), outcome, contest.note, play.margin / (play.margin + 1))


moments.RECAP_HOOKS.append(_Recap())
