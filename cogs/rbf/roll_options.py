"""The options that name an RBF skill, or take a whole roll."""

from typing import Any

import discord
from discord.app_commands import Choice, Transform

from bot.services.core.game_table import GameTable
from bot.services.rbf import typed_rolls
from bot.services.rbf.autocomplete import listed_skills, reading
from bot.services.suggestions import autocomplete
from bot.services.suggestions.autocomplete import Details
from cogs.options import DEADLINE, LABEL_LENGTH, Suggested, label_seconds, look_up
from cogs.ui.message import CHOICES
from rules import text
from rules.actions.roll_line import Names


def _read_label(typed: str, names: Names) -> str:
    said = reading(typed, names)
    label = typed if said == typed else f"{typed}{text.DETAIL}{said}"
    return text.one_line(text.clip(label, LABEL_LENGTH)) if said else ""


class RollLine(Suggested):
    """A whole roll. Once it is more than a name, the first suggestion keeps it, and says how it reads."""

    async def transform(self, interaction: discord.Interaction[Any], value: str, /) -> str:
        """Turn a suggestion's label into what was typed."""
        if text.DETAIL in value and len(value) <= LABEL_LENGTH:
            names = await look_up(interaction, typed_rolls.names, label_seconds(interaction)) or Names()
            parts = value.split(text.DETAIL)
            for typed in (text.DETAIL.join(parts[:count]) for count in range(1, len(parts))):
                if _read_label(typed, names) == text.one_line(value):
                    return typed
        return await super().transform(interaction, value)

    async def autocomplete(self, interaction: discord.Interaction[Any], value: Any, /) -> list[Choice[Any]]:
        """Offer the line itself, or the names that fit."""

        async def both(table: GameTable, name: str | None) -> tuple[Names, Details]:
            return await typed_rolls.names(table, name), await self.source(table, name)

        if len(typed := text.one_line(str(value))) > LABEL_LENGTH:
            return []
        names, details = await look_up(interaction, both, DEADLINE) or (Names(), {})
        if not (label := _read_label(typed, names)):
            return self._choices(typed, details)
        begun = {key: each for key, each in details.items() if text.fold(key).startswith(text.fold(typed))}
        others = [each for each in self._choices(typed, begun) if each.value != typed]
        # A line that leaves no room for its reading is its own label.
        kept = label if label.startswith(typed + text.DETAIL) else typed
        return [Choice(name=kept, value=typed), *others][:CHOICES]


SkillOrDice = Transform[str, RollLine(autocomplete.skills_or_dice)]
ListedSkill = Transform[str, Suggested(listed_skills)]
