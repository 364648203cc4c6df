"""What RBF adds to the shared services."""

from collections.abc import Collection

from bot.services.actions.plans import Plan
from bot.services.core.entities import Character
from bot.services.core.game_hooks import Attack, GameHooks
from bot.services.core.game_table import GameTable
from bot.services.core.undo_fields import UndoFields
from bot.services.maps import reach
from bot.services.rbf import attacks, autocomplete, threats, turns
from rules.actions.action import Action
from rules.games import HOOKS
from rules.language import _
from rules.rbf import health, influences
from rules.rbf.catalogue import ALIASES
from rules.rbf.game import RBF
from rules.rbf.sheet import Sheet
from rules.sheets.sheet import Body


class Hooks(GameHooks):
    """Rolls, group checks and conditions."""

    undo_fields = UndoFields(lists=("used", "talents"))
    skill_aliases = ALIASES

    complete = staticmethod(attacks.complete)
    why_no_target = staticmethod(attacks.why_no_target)
    fight_changed = staticmethod(threats.excuse)

    def is_rolled(self, actor: Character, action: Action) -> bool:
        """Roll for a skill, and for anything that an NPC does to its enemies."""
        return action.aim == "enemies" if actor.is_npc else bool(action.skill)

    async def ask_first(self, table: GameTable, plan: Plan) -> None:
        """Ask about a further attack in one turn."""
        if plan.action.aim == "enemies" and not plan.actor.is_foe and self.is_rolled(plan.actor, plan.action):
            await turns.place_in_turn(table, plan, "attack")

    async def roll(self, table: GameTable, plan: Plan) -> object:
        """Roll for a Ranger or an ally. An enemy's targets roll instead."""
        return await (threats.declare if plan.actor.is_foe else attacks.roll)(table, plan)

    async def undefended(self, table: GameTable) -> list[Attack]:
        """List the attacks of this turn that have had no defense roll."""
        return await turns.unanswered(table, await turns.threats(table))

    async def turn_details(self, table: GameTable, current: Character) -> object | None:
        """Gather the likeliest actions."""
        return await reach.measured(table, current, await turns.choices(table, current))

    def is_down(self, character: Character) -> bool:
        """Count a character at 0 HP as down, though they keep their turn."""
        return not character.sheet.hp if isinstance(character.sheet, Sheet) else not character.able

    def suggest_skills(self, table: GameTable, character: Character | None) -> dict[str, str]:
        """Give a character's skills, or the campaign's."""
        return super().suggest_skills(table, character) if character else autocomplete.categories(table)

    def suggest_conditions(self) -> dict[str, str]:
        """Give the built-in conditions, and those that stop healing."""
        built_in = {each.name: each.details for each in influences.BUILT_IN}
        return built_in | dict.fromkeys(health.STOPS_HEALING, _("stops RBF health from returning"))

    def condition_warning(self, body: Body, condition: str) -> str:
        """Warn if it looks like a misspelling of a condition that stops healing."""
        return health.near_miss(condition) if isinstance(body, Sheet) else ""

    def homebrew_skills(self, body: Body) -> Collection[str]:
        """List the skills that the character has levels in, or a category for."""
        return body.skills | body.categories if isinstance(body, Sheet) else ()


HOOKS[RBF.key] = Hooks()
