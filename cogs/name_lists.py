"""Options that take several names, with commas between them."""

from typing import Any

import discord
from discord.app_commands import Choice, Transform

from bot.services.suggestions import target_suggestions
from cogs.options import Suggested
from rules import text

# Of a suggestion's value and of its label.
_LONGEST = 100


class SuggestedList(Suggested):
    """Suggests the next name of a list, and keeps the names before it."""

    async def autocomplete(self, interaction: discord.Interaction[Any], value: Any, /) -> list[Choice[Any]]:
        """Offer what fits the text after the last comma, unless that comma is part of a name."""
        typed = text.one_line(str(value))
        whole = await super().autocomplete(interaction, typed)
        before, comma, last = typed.rpartition(",")
        if not comma or any(text.fold(each.value).startswith(text.fold(typed)) for each in whole):
            return whole
        named = text.parts(before)
        lists = [
            ", ".join([*named, each.value])
            for each in await super().autocomplete(interaction, last)
            if not text.exact(each.value, named)
        ]
        return [Choice(name=each, value=each) for each in lists if len(each) <= _LONGEST]


Anyone = Transform[str, SuggestedList(target_suggestions.anyone)]
Players = Transform[str, SuggestedList(target_suggestions.players)]
PlayersOrStash = Transform[str, SuggestedList(target_suggestions.awarded)]
