"""Putting the cogs on a bot."""

import logging

from discord import app_commands

from bot.app import Starhand
from cogs import (
    awards,
    builder,  # noqa: F401 - it has routes, and no commands
    campaigns,
    characters,
    checkup,  # noqa: F401 - routes only
    clock,
    fights,
    gear,
    guide,
    health,
    history,
    journal,
    macros,
    npcs,
    overruling,
    privacy,
    sheets,
    waiting,
    xp,
)
from cogs.faith import (
    actions,
    confrontations,
    hands,
    initiative,  # noqa: F401 - routes only
    milestones,  # noqa: F401 - routes only
)
from cogs.rbf import (
    attacks,
    energy,
    group_checks,
    rolls,
    xp_burns,  # noqa: F401 - routes only
)
from cogs.ui import options, routes
from cogs.ui.memory import Memory
from cogs.ui.message import Tone, closing, private
from cogs.ui.respond import say
from cogs.ui.routes import Interaction, route
from cogs.ui.translator import Translator
from rules import text
from rules.language import _

log = logging.getLogger(__name__)
# In the order in which the commands are listed.
COGS = (
    guide.Guide,
    rolls.Rolls,
    xp.Experience,
    sheets.Sheets,
    characters.Characters,
    health.Health,
    gear.Gear,
    history.History,
    waiting.Waiting,
    macros.Macros,
    attacks.Attacks,
    group_checks.GroupChecks,
    energy.Energy,
    hands.Cards,
    confrontations.Confrontations,
    actions.Actions,
    awards.Awards,
    clock.Clock,
    fights.Fights,
    npcs.Npcs,
    journal.Journal,
    overruling.Overruling,
    campaigns.Campaigns,
    privacy.Privacy,
)


@route("cancel")
async def cancel(interaction: Interaction) -> None:
    """Close a question."""
    await say(interaction, lambda: closing(_("Cancelled. Nothing was changed.")))


async def _unknown(interaction: Interaction, words: str) -> None:
    await say(interaction, lambda: private(text.sentences(words, _("Nothing was changed.")), tone=Tone.BAD))


async def on_interaction(interaction: Interaction) -> None:
    """Take every click and form."""
    if routes.campaign(interaction) is not None and not await routes.dispatch(interaction):
        await _unknown(interaction, _("That button is from a newer Starhand. Ask the bot's host to upgrade."))


async def on_error(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """Answer a command that never reached its cog."""
    log.warning("A command could not be read: %s", type(error).__name__)
    await _unknown(
        interaction, _("I could not read that command. Reload Discord, and pick it from the list.")
    )


async def install(bot: Starhand) -> None:
    """Add the commands and the routes."""
    await bot.add_cog(Memory(bot))
    for cog in COGS:
        await bot.add_cog(cog())
    for command in bot.tree.walk_commands():
        if isinstance(command, app_commands.Command):
            options.describe(command)
    await bot.tree.set_translator(Translator())
    bot.add_listener(on_interaction)
    bot.tree.error(on_error)
