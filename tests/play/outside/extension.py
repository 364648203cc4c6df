"""What a package of its own adds to Starhand: a third game, and dares that wait for an answer."""

from dataclasses import dataclass, replace
from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.services.core import ledger, roster
from bot.services.core.game_hooks import GameHooks
from bot.services.core.game_table import Stale
from bot.services.core.records import Prompt, RecordValue
from cogs.game_views import GameViews
from cogs.log import receipts
from cogs.ui import views
from cogs.ui.markup import md
from cogs.ui.message import Button, Message
from cogs.ui.respond import act
from cogs.ui.routes import Click, Interaction
from cogs.ui.views import Summary, View
from rules import games
from rules.fields import Note
from tests.play.tiny_game import TINY


class Hooks(GameHooks):
    def condition_warning(self, body, condition):
        return "Tiny heroes shake it off soon."


class Views(GameViews):
    def identity(self, hero):
        return ["♥" * hero.hearts]


@dataclass(frozen=True)
class Dare(RecordValue, kind="dare"):
    words: Note
    taken: bool = False

    always_logged = has_message = True
    own_fields = ("words",)

    def prompt(self, character):
        return None if self.taken else Prompt((character,))


async def dare(name, words, table):
    record = table.add_record(Dare(words), await roster.find(table, name))
    await ledger.record(table, "A dare is made")
    return record


async def take(number, table):
    record = await table.load_record(number, Dare)
    character = table.require_control(await table.character(record.character))
    if not record.prompt:
        raise Stale("That dare is over.", number)
    record.value, character.sheet = (
        replace(record.value, taken=True),
        replace(character.sheet, xp=character.sheet.xp + 1),
    )
    return await ledger.record(table, "A dare is taken")


class Take(Click, name="take_dare"):
    number: int

    async def run(self, interaction):
        await act(interaction, partial(take, self.number), receipts.show)


def summary(record):
    buttons = [Button("Take it", Take(record.number))] if record.prompt else []
    return Summary(md("Dare: {}", record.value.words), buttons)


def show(record):
    return Message(summary(record)[:2], subject=record.reference)


class DareCommands(commands.Cog):
    @app_commands.command(name="dare", description="Dare someone")
    @app_commands.describe(who="Who is dared", words="To do what")
    async def make(self, interaction: Interaction, who: str, words: str):
        await act(interaction, partial(dare, who, words), show)


games.register(TINY, hooks=Hooks(), views=Views)
views.register(Dare, View(show, summary))
