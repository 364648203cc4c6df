"""What a GM's words are saved as, whether they come from a command or from a row of a workbook."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self, TypeVar

from bot.services.core import roster
from bot.services.core.entities import Record
from bot.services.core.finding import library
from bot.services.core.game_table import GameTable
from bot.services.npcs import npcs, saved_npcs
from bot.services.npcs.record_types import Encounter, SavedNpc
from bot.services.npcs.saved_npcs import Saved
from bot.storage import queries
from rules import limits, text
from rules.errors import RuleError
from rules.fights.npcs import stat_words, stats_of, with_stats, without_name
from rules.game import Game
from rules.games import GAMES
from rules.language import _
from rules.maps import grid

T = TypeVar("T")


def _name(typed: str) -> str:
    if set(name := text.name(typed)) & set(",;"):
        raise RuleError(_("A saved name cannot have a comma or a semicolon, since those separate names."))
    return name


def _note(typed: str | None, old: Record[Any] | None) -> str:
    if typed is None:
        return old.value.note if old else ""
    return "" if text.is_none(typed) else text.short(_("A reason or note"), typed)


@dataclass
class Preparations:
    """All that a new NPC or encounter is checked against. Everything is by its folded name."""

    table: GameTable
    npcs: dict[str, Saved]
    encounters: dict[str, Record[Encounter]]
    # Everyone in play, with the number of the saved NPC that they are, if any.
    taken: dict[str, int | None]
    # The games that the party plays.
    played: Collection[str]

    @classmethod
    async def load(cls, table: GameTable) -> Self:
        """Load it, for a GM."""
        table.require_gm()
        saved = {each.row.key: each for each in await library.newest(table, SavedNpc)}
        encounters = {each.row.key: each for each in await library.newest(table, Encounter)}
        taken = {
            text.fold(row.name): row.template for row in await queries.roll_call(table.session, table.id)
        }
        return cls(table, saved, encounters, taken, {each.game.key for each in await roster.party(table)})

    def _in_its_game(self, line: str, read: Callable[[Game[Any]], T]) -> T:
        """Read a line in the game in which it is right, or refuse it as the likeliest game would."""
        likeliest = sorted(
            GAMES.values(),
            key=lambda game: (-len(stat_words(line, game.npcs.words)), game.key not in self.played),
        )
        refusals = []
        for game in likeliest:
            try:
                return read(game)
            except RuleError as refusal:
                refusals.append(refusal)
        raise refusals[0]

    def npc(
        self,
        name: str,
        stats: str | None,
        key: str | None,
        ally: bool | None,
        note: str | None,
        *,
        keep: bool = False,
    ) -> tuple[SavedNpc, Saved | None]:
        """Give an NPC to save, and the one that it replaces. Its stats, side and note stay unless given.

        With `keep`, so does each number that `stats` leaves out.
        """
        old = self.npcs.get(folded := text.fold(name := _name(name)))
        if folded in self.taken and not (old and self.taken[folded] == old.number):
            raise roster.name_taken(name)
        if folded in self.encounters:
            raise RuleError(_("An encounter is called {name}. Choose another name.").format(name=name))
        line = without_name(stats or "", name)

        def numbers(game: Game[Any]) -> SavedNpc:
            words, example = game.npcs.words, game.npcs.example
            npc = SavedNpc(name, game.key, line, dict(stats_of(line, words, example)) if line else {})
            if keep and old and old.value.game == game.key:
                npc = replace(
                    npc, line=with_stats(old.value.line, line, words), stats=old.value.stats | npc.stats
                )
            if line:
                saved_npcs.body(npc, name)
            return npc

        typed = numbers(text.find(key, GAMES, _("game"))) if key else self._in_its_game(line, numbers)
        npc = old.value if old else typed
        if (
            old
            and line
            and (
                not npc.stats
                or saved_npcs.body(typed, name) != saved_npcs.body(replace(npc, macros={}), name)
            )
        ):
            macros = npc.macros if typed.game == npc.game else {}
            npc = replace(typed, ally=npc.ally, macros=macros, edition=self.table.campaign.next_number())
        return replace(npc, name=name, ally=npc.ally if ally is None else ally, note=_note(note, old)), old

    @cached_property
    def _by_name(self) -> text.Index[Saved]:
        """The saved NPCs as they were when the first encounter was read."""
        return text.Index({each.value.name: each for each in self.npcs.values()})

    def encounter(
        self, name: str, enemies: str, note: str | None
    ) -> tuple[Encounter, Record[Encounter] | None]:
        """Give an encounter to save, once it is known to make a fight, and the one that it replaces."""
        old = self.encounters.get(folded := text.fold(name := _name(name)))
        if folded in self.npcs:
            raise RuleError(_("A saved NPC is called {name}. Choose another name.").format(name=name))
        line = text.short(_("The enemies"), ", ".join(filter(None, enemies.splitlines())), limits.STORY)
        if not (described := npcs.among(line, self._by_name)).pieces:
            raise RuleError(_("An encounter needs enemies. Describe them as for /fight start."))
        groups = self._in_its_game(line, described.check)
        if ground := old.value.map if old else None:
            grid.require_open(ground, *(square for each in groups for square in each.at))
        return Encounter(name, line, _note(note, old), ground), old
