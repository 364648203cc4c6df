"""Putting the cogs on a bot."""

import logging
from collections.abc import Iterator
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import cast

from discord import app_commands
from discord.ext import commands

from bot.app import Starhand
from bot.services import features
from cogs import menus, options
from cogs.reminding import Reminding
from cogs.ui import routes
from cogs.ui.memory import Memory
from cogs.ui.message import Tone, private
from cogs.ui.respond import refuse_as_expired, say
from cogs.ui.routes import Interaction
from cogs.ui.translator import Translator
from rules import text
from rules.language import _

log = logging.getLogger(__name__)
# The features' folders, in the order in which their commands are listed.
FEATURES = (
    *("help", "rbf", "faith", "actions", "xp", "characters", "health", "inventory", "log", "waiting"),
    *("fights", "maps", "npcs", "sessions", "objectives", "journal", "campaigns", "privacy"),
)


def _modules() -> Iterator[ModuleType]:
    """Import each feature's modules, which registers their buttons and views, and then the extensions."""
    for feature in FEATURES:
        package = import_module(f"cogs.{feature}")
        yield from (import_module(each.name) for each in iter_modules(package.__path__, f"cogs.{feature}."))
    yield from features.extensions()


def _cogs_of(module: ModuleType) -> Iterator[type[commands.Cog]]:
    for each in vars(module).values():
        if isinstance(each, commands.CogMeta) and each.__module__ == module.__name__:
            yield cast(type[commands.Cog], each)


async def on_interaction(interaction: Interaction) -> None:
    """Take every click and form."""
    if click := routes.clicked(interaction):
        await click.run(interaction)
    elif routes.campaign(interaction) is not None:
        await refuse_as_expired(interaction)


async def on_error(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """Answer a command that never reached its cog."""
    log.warning("A command could not be read: %s", type(error).__name__)
    words = _("I could not read that command. Reload Discord, and pick it from the list.")
    await say(interaction, lambda: private(text.sentences(words, _("Nothing was changed.")), tone=Tone.BAD))


async def install(bot: Starhand) -> None:
    """Add the commands and the routes."""
    await bot.add_cog(Memory(bot))
    await bot.add_cog(Reminding(bot))
    for cog in [each for module in _modules() for each in _cogs_of(module)]:
        await bot.add_cog(cog())
    for command in bot.tree.walk_commands():
        if isinstance(command, app_commands.Command):
            options.describe(command)
    for menu in menus.menus():
        bot.tree.add_command(menu)
    await bot.tree.set_translator(Translator())
    bot.add_listener(on_interaction)
    bot.tree.error(on_error)
