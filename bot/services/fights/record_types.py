"""A fight, as it is stored. One that has ended is removed, so that its end can be undone."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.services.core.records import Prompt, RecordValue
from bot.services.core.undo_fields import UndoFields
from rules import limits
from rules.changes import ShownFact
from rules.fights.turns import Fight
from rules.games import GAMES
from rules.language import N_, _
from rules.maps import grid


@dataclass(frozen=True)
class StoredFight(Fight, RecordValue, kind="fight"):
    """Its `number` is its record's."""

    always_logged = always_loaded = is_shared = makes_headlines = True
    limit = limits.FIGHTS, N_("A campaign can have {limit} fights at once. End one first.")
    undo_fields = UndoFields(
        together=("removed", "round", "order", "turn", "acted", "attacks", "gm_card"), objects=("combatants",)
    )

    def prompt(self, character: int | None) -> Prompt:
        """Wait for whoever is on turn, or for those whom they attack."""
        victims = tuple(dict.fromkeys(victim for _attacker, victim in self.attacks))
        movers = victims or ((self.turn,) if self.turn else ())
        return Prompt(movers, about="turn", always_listed=True, step=(self.round, self.turn, self.attacks))

    @property
    def has_message(self) -> bool:
        """The tracker shows it."""
        return True

    def readings(self) -> list[ShownFact]:
        """Give the round and the map."""
        return [ShownFact(_("Round"), self.round), *grid.readings(self.map)]

    def fits(self, character: int | None, kinds: Mapping[int, str]) -> bool:
        """Say whether its game is known. Those who fought may have been erased since it ended."""
        return self.game in GAMES
