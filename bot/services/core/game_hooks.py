"""The points at which shared services hand over to a game's own.

A game that needs any of them subclasses `GameHooks`, and hands that to `games.register`.
"""

from collections.abc import Collection, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from bot.services.core.entities import Character, Record
from bot.services.core.game_table import GameTable
from bot.services.core.undo_fields import UndoFields
from rules.games import GAMES, HOOKS
from rules.sheet import Body, DamageType
from rules.turns import Fight

if TYPE_CHECKING:
    from bot.services.core.ledger import Receipt


class GameHooks:
    """Does nothing at each point, which is all that a simple game needs."""

    # How undo treats the fields of its sheets, beyond the `amounts` and `entangled` of their kind.
    undo_fields = UndoFields()
    # Other names that members type for its skills.
    skill_aliases: Mapping[str, str] = MappingProxyType({})
    # Whether each round of its fights waits for initiative.
    has_initiative = False

    async def before_entry(self, table: GameTable) -> None:
        """Update its records to match the characters that an action changed, before that is logged."""

    async def call_off(self, table: GameTable, character: int | None = None) -> None:
        """Stop what is under way, for one character or for everyone."""

    async def begin_scene(self, table: GameTable) -> None:
        """Get ready for a new scene, before any sheet is refreshed."""

    async def scene_deals_cards(self, table: GameTable) -> bool:
        """Say whether a new scene would deal cards here, which a redo cannot do."""
        return False

    async def awaited(self, table: GameTable) -> list[int]:
        """List the characters that initiative waits for. The campaign's number stands for the GM."""
        return []

    async def open_round(self, table: GameTable) -> None:
        """Start the round's first turn, if initiative waits for nobody."""

    async def force_round(self, table: GameTable) -> "Receipt | None":
        """Decide initiative now, for those who have not."""
        return None

    async def question_at_round_end(self, table: GameTable) -> str:
        """Give what to ask before the round's last turn ends, if anything."""
        return ""

    async def before_maintenance(self, table: GameTable) -> None:
        """Settle what belongs to the round that is ending."""

    async def fight_changed(self, table: GameTable, before: Fight) -> None:
        """Tidy up after anyone who has left a fight."""

    async def undefended(self, table: GameTable) -> list[tuple[int, int]]:
        """List those of the fight's `attacks` whose victims have still to defend."""
        return []

    async def turn_details(self, table: GameTable, current: Character) -> object | None:
        """Gather what its buttons for a turn need, beyond the tracker."""
        return None

    def is_down(self, character: Character) -> bool:
        """Say whether the tracker marks someone as down."""
        return not character.able

    async def withdraw(self, table: GameTable, record: Record[Any]) -> "Receipt | None":
        """Take back the caller's record for `/undo`, if it is one that can be taken back."""
        return None

    def suggest_skills(self, table: GameTable, character: Character | None) -> dict[str, str]:
        """Give a character's skills with their details or, with no character, all of the game's."""
        if character is None or character.is_npc:
            return {}
        return character.game.skills(character.sheet, table.house)

    def suggest_gods(self) -> Collection[str]:
        """List the gods that its characters can follow."""
        return ()

    def suggest_conditions(self) -> dict[str, str]:
        """Give the conditions that its rules depend on, with what each does."""
        return {}

    def condition_warning(self, body: Body, condition: str) -> str:
        """Warn about a condition that was just added."""
        return ""

    def damage_types(self, body: Body) -> list[DamageType]:
        """List the types of damage that someone has, if the game has more than one."""
        return []

    def edit_warnings(self, before: Body, after: Body) -> list[str]:
        """List the ways in which an edit of a sheet's words also changes its numbers."""
        return []

    def homebrew_skills(self, body: Body) -> Collection[str]:
        """List a sheet's skills, if homebrew can add and remove the game's skills."""
        return ()


def of(game: str) -> GameHooks:
    """Give the hooks of the game with this key."""
    return HOOKS[game] or GameHooks()


def of_character(character: Character) -> GameHooks:
    """Give the hooks of a character's game, or an NPC's."""
    kind = character.kind.key
    return of(next(key for key, game in GAMES.items() if kind in (key, game.npcs.kind.key)))


def every() -> list[GameHooks]:
    """List the hooks of all games. One campaign can hold characters of several."""
    return [of(game) for game in GAMES]


def skill_aliases(skills: Collection[str]) -> dict[str, str]:
    """Give the other names that any game has for these skills."""
    return {
        name: skill for hooks in every() for name, skill in hooks.skill_aliases.items() if skill in skills
    }


async def call_off(table: GameTable, character: int | None = None) -> None:
    """Stop what is under way in every game, for one character or for everyone."""
    for hooks in every():
        await hooks.call_off(table, character)


async def fight_changed(table: GameTable, before: Fight) -> None:
    """Tell every game that a fight is no longer as it was."""
    with table.in_fight(before.number):
        for hooks in every():
            await hooks.fight_changed(table, before)
