"""What RBF adds to the shared services."""

from collections.abc import Collection

from bot.services.core.entities import Character
from bot.services.core.game_hooks import GameHooks
from bot.services.core.game_table import GameTable
from bot.services.core.undo_fields import UndoFields
from bot.services.rbf import autocomplete, turns
from rules.games import HOOKS
from rules.language import _
from rules.rbf import health
from rules.rbf.catalogue import ALIASES
from rules.rbf.game import RBF
from rules.rbf.sheet import Sheet
from rules.sheet import Body


class Hooks(GameHooks):
    """Rolls, group checks and conditions."""

    undo_fields = UndoFields(lists=("used", "talents"))
    skill_aliases = ALIASES

    async def undefended(self, table: GameTable) -> list[tuple[int, int]]:
        """List the attacks that have had no defense roll."""
        return await turns.undefended(table)

    async def turn_details(self, table: GameTable, current: Character) -> object | None:
        """Gather a character's macros and last spell."""
        return await turns.choices(table, current)

    def is_down(self, character: Character) -> bool:
        """Count a character at 0 HP as down, though they keep their turn."""
        return not character.sheet.hp if isinstance(character.sheet, Sheet) else not character.able

    def suggest_skills(self, table: GameTable, character: Character | None) -> dict[str, str]:
        """Give a character's skills, or the campaign's."""
        return super().suggest_skills(table, character) if character else autocomplete.categories(table)

    def suggest_conditions(self) -> dict[str, str]:
        """Give the conditions that stop healing."""
        return dict.fromkeys(health.STOPS_HEALING, _("stops RBF health from returning"))

    def condition_warning(self, body: Body, condition: str) -> str:
        """Warn if it looks like a misspelling of a condition that stops healing."""
        return health.near_miss(condition) if isinstance(body, Sheet) else ""

    def homebrew_skills(self, body: Body) -> Collection[str]:
        """List the skills that the character has levels in, or a category for."""
        return body.skills | body.categories if isinstance(body, Sheet) else ()


HOOKS[RBF.key] = Hooks()
