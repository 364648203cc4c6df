"""The points at which shared services hand over to a game's own.

A game that needs any of them subclasses `GameHooks`, and hands that to `games.register`.
"""

from collections.abc import Collection, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from bot.services.core.entities import Character, Record
from bot.services.core.game_table import GameTable
from bot.services.core.undo_fields import UndoFields
from rules.actions.action import Action, DamageType
from rules.fights.turns import Fight
from rules.games import GAMES, HOOKS
from rules.sheets.sheet import Body

if TYPE_CHECKING:
    from bot.services.core.ledger import Receipt


class Attack(NamedTuple):
    """An NPC's action on one victim, who has still to defend. `record` holds what it does."""

    foe: Character
    victim: Character
    name: str
    record: int


class GameHooks:
    """Does nothing at each point, which is all that a simple game needs."""

    # How undo treats the fields of its sheets, beyond the `amounts` and `entangled` of their kind.
    undo_fields = UndoFields()
    # Other names that members type for its skills.
    skill_aliases: Mapping[str, str] = MappingProxyType({})
    # Whether each round of its fights waits for initiative.
    has_initiative = False
    # Whether the target of a rolled action answers it, as the GM does where it has none.
    opposes = False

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

    async def undefended(self, table: GameTable) -> list[Attack]:
        """List the attacks of this turn whose victims have still to defend."""
        return []

    async def busy(self, table: GameTable) -> Collection[int]:
        """List those who can neither begin a rolled action nor be attacked with one just now."""
        return ()

    async def turn_details(self, table: GameTable, current: Character) -> object | None:
        """Gather what its buttons for a turn need, beyond the tracker."""
        return None

    async def complete(self, table: GameTable, actor: Character, use: Any) -> Any:
        """Fill in what a `Use` leaves to the game, such as the skill of a weapon."""
        return use

    def why_no_target(self, actor: Character, action: Action, target: Character) -> str:
        """Say why the game does not let an action be used on someone, with `{name}` for them."""
        return ""

    def is_rolled(self, actor: Character, action: Action) -> bool:
        """Say whether an action is settled by `roll`. Otherwise its results land at once."""
        return False

    async def ask_first(self, table: GameTable, plan: Any) -> None:
        """Raise any question that `roll` would, so that nobody moves for an action that is called off."""

    async def roll(self, table: GameTable, plan: Any) -> object:
        """Pay for a `Plan` and begin to settle it. Give the state that its message shows."""
        raise NotImplementedError

    def after_action(self, table: GameTable, actor: Character) -> None:
        """Take whatever acting costs in this game, for an action that had no roll."""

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

    def suggest_attributes(self, body: Body) -> dict[str, str]:
        """Give a character's attributes with their details, if the game has any."""
        return {}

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


def kinds_of(character: Character) -> set[str]:
    """Give the keys of the characters and the NPCs of someone's game."""
    pairs = ({key, game.npcs.kind.key} for key, game in GAMES.items())
    return next(pair for pair in pairs if character.kind.key in pair)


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
