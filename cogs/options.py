"""The options that commands share: their bounds, their suggestions and their descriptions."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import lru_cache
from itertools import islice
from typing import Annotated, Any, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, Transform

from bot.services.core.game_table import GameTable
from bot.services.core.unit_of_work import StorageError
from bot.services.suggestions import autocomplete
from bot.services.suggestions.autocomplete import Details
from cogs.ui import context
from cogs.ui.message import CHOICES
from rules import games, language, limits, text
from rules.errors import RuleError
from rules.language import term

T = TypeVar("T")
Source = Callable[[GameTable, str | None], Awaitable[Details]]
# Seconds. Autocomplete cannot be deferred, so a slow database gets no suggestions.
DEADLINE = 2.5
# Seconds that one command may spend on recognising labels, since it has not been deferred by then.
_LABEL_DEADLINE = 1.0
LABEL_LENGTH = 100


def _labels(details: Details) -> dict[str, str]:
    """Give each value its label. A label that would read as another value goes without its details."""
    labels = {key: text.DETAIL.join(filter(None, [term(key), detail])) for key, detail in details.items()}
    return {key: key if label in details else label for key, label in labels.items()}


@lru_cache(64)
def _searchable(
    _language: str, keys: tuple[str, ...], details: tuple[str, ...]
) -> tuple[Details, text.Search]:
    """Give the labels, and their search. The latest are kept, since a campaign's lists can be long."""
    labels = _labels(dict(zip(keys, details, strict=True)))
    # A translated name is also found by its English one.
    return labels, text.Search(
        {key: each if term(key) == key else f"{each} {key}" for key, each in labels.items()}
    )


async def look_up(
    interaction: discord.Interaction[Any],
    work: Callable[[GameTable, str | None], Awaitable[T]],
    seconds: float,
) -> T | None:
    """Read something for the character that the command names so far; None if it cannot be had in time."""
    try:
        async with (
            asyncio.timeout(seconds),
            interaction.client.tables.read(context.caller(interaction)) as table,
        ):
            return await work(table, interaction.namespace.character or None)
    except (RuleError, StorageError, TimeoutError):
        return None


def label_seconds(interaction: discord.Interaction[Any]) -> float:
    """Give the time that this command has left for recognising labels."""
    now = asyncio.get_running_loop().time()
    deadline: float = interaction.extras.setdefault("label_deadline", now + _LABEL_DEADLINE)
    return deadline - now


def _blank_if_unseen(typed: str) -> str:
    return typed if text.fold(typed) else " "


class Suggested(app_commands.Transformer[Any]):
    """Text with autocomplete, for the character that the command names so far.

    Enter takes the first suggestion. Where `free` holds for the text, that is the text itself.
    """

    def __init__(self, source: Source, free: Callable[[str], bool] = lambda _typed: False) -> None:
        self.source, self.free = source, free

    async def transform(self, interaction: discord.Interaction[Any], value: str, /) -> str:
        """Turn a suggestion's label, which Discord sometimes sends, into its value. Other text stays."""
        if text.DETAIL not in value:
            return _blank_if_unseen(value) if self.free(value) else value
        labels = _labels(await self._details(interaction, label_seconds(interaction)))
        values = {text.one_line(text.clip(label, LABEL_LENGTH)): key for key, label in labels.items()}
        return values.get(text.one_line(value), value)

    async def _details(self, interaction: discord.Interaction[Any], seconds: float) -> Details:
        return await look_up(interaction, self.source, seconds) or {}

    async def autocomplete(self, interaction: discord.Interaction[Any], value: Any, /) -> list[Choice[Any]]:
        """Offer what fits the text so far."""
        return self._choices(text.one_line(str(value)), await self._details(interaction, DEADLINE))

    def _choices(self, typed: str, details: Details) -> list[Choice[Any]]:
        labels, search = _searchable(language.current(), tuple(details), tuple(details.values()))
        free = self.free(typed) and len(typed) <= LABEL_LENGTH
        found = {key: labels[key] for key in islice(search.fitting(typed), CHOICES)}
        fitting = islice((({typed: typed} if free else {}) | found).items(), CHOICES)
        return [Choice(name=text.clip(label, LABEL_LENGTH), value=key) for key, label in fitting]


class Written(app_commands.Transformer[Any]):
    """Text of a limited length, in the member's own words."""

    def __init__(self, longest: int) -> None:
        self.longest = longest

    @property
    def min_value(self) -> int:
        """The shortest text that Discord lets through."""
        return 1

    @property
    def max_value(self) -> int:
        """The longest text that Discord lets through."""
        return self.longest

    async def transform(self, _interaction: discord.Interaction[Any], value: str, /) -> str:
        """Turn text that shows as nothing into a space, so that it is treated as any blank is."""
        return _blank_if_unseen(value)


GAMES = [Choice(name=game.title, value=key) for key, game in games.GAMES.items()]
Anyone = Transform[str, Suggested(autocomplete.anyone)]
Player = Transform[str, Suggested(autocomplete.players)]
Mine = Transform[str, Suggested(autocomplete.controlled)]
Enemy = Transform[str, Suggested(autocomplete.enemies)]
Skill = Transform[str, Suggested(autocomplete.macros_and_skills)]
Weapon = Transform[str, Suggested(autocomplete.weapons)]
Name = Annotated[str, Written(limits.NAME)]
Note = Annotated[str, Written(limits.NOTE)]
Story = Annotated[str, Written(limits.STORY)]
Dice = Annotated[str, Written(limits.AMOUNT_TEXT)]
Reach = Range[int, 0, limits.RANGE]
Amount = Range[int, 1, limits.AMOUNT]
Count = Range[int, 0, limits.AMOUNT]
Signed = Range[int, -limits.AMOUNT, limits.AMOUNT]
Edge = Range[int, 0, limits.EDGE]
Quantity = Range[int, 1, limits.ITEMS]

_DESCRIPTIONS = {
    "character": "Who; your active character if left out",
    "game": "Which game",
    "skill": "Which skill",
    "type": "Physical if left out; neural and acs are FAITH's",
    "device": "The device, for ACS damage",
    "enemies": "RBF: 3 thugs, TN 12, 20 HP, 8 damage. FAITH: 2 guards, physical 4, mental 2, 4 health",
    "tn": "The target number to reach",
    "advantage": "How many advantages",
    "disadvantage": "How many disadvantages",
    "bonus": "A number to add, or below 0 to take off",
    "dice": "The dice to use; your best if left out",
    "feature": "A path feature to use on this roll",
    "energy": "Energy to spend on a spell",
    "note": "A few words on what it is for",
    "secret": "Show the result only to you and the GMs",
    "reason": "Why, for the log",
    "amount": "How much",
    "weapon": "A weapon from the inventory",
    "item": "Which item",
    "quantity": "How many",
    "price": "What one costs",
    "damage": "The damage that it does: a number or dice, such as 8 or 2d6+2",
    "heal": "What it heals: a number or dice, such as 5 or 1d6+medicine",
    "on": "Which rolls it reaches; attackers are those made against the bearer",
    "until": "When it ends by itself; used is the next roll that it reaches",
    "single_use": "Whether each use takes one away",
    "range": "How many spaces it reaches on a map; 0 for any distance",
    "armour": "What it takes off each hit, while worn",
    "cortex": "Whether it is linked to the cortex (FAITH)",
    "ambience": "The suit that the surroundings favour (FAITH)",
    "position": "The place in the turn order, from 1",
}


def describe(command: app_commands.Command[Any, ..., Any]) -> None:
    """Give the usual description to each option that the command's docstring leaves out."""
    described = {
        each.name: _DESCRIPTIONS[each.display_name] if each.description == "…" else each.description
        for each in command.parameters
    }
    app_commands.describe(**{name: app_commands.locale_str(words) for name, words in described.items()})(
        command
    )


def given(**options: object) -> dict[str, Any]:
    """Keep the options that were filled in."""
    return {name: value for name, value in options.items() if value is not None}
