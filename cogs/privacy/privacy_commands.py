"""A member's own data."""

from discord import app_commands
from discord.ext import commands

from bot.services.campaigns import campaigns
from bot.services.privacy import privacy
from cogs.help import help_messages
from cogs.ui import context, long_jobs
from cogs.ui.message import Download, Message, closing, private
from cogs.ui.respond import Responder, confirm, say
from cogs.ui.routes import Click, Interaction
from rules.language import N_, _, ngettext

_QUESTION = N_(
    "Erase your characters, rolls and words from every campaign of this server? "
    "It cannot be undone, and messages that are already posted stay in Discord. "
    "/privacy export gives you a copy first."
)


class PrivacyCommands(commands.Cog):
    """Seeing and erasing what is kept."""

    group = app_commands.Group(name="privacy", description="Your own data")

    @group.command()
    async def export(self, interaction: Interaction) -> None:
        """Get a copy of all that is kept about you in this server."""

        async def work(responder: Responder) -> Message:
            data, ending = await responder.read(privacy.export_file)
            return private(_("All that I keep about you in this server."), Download(f"my-data{ending}", data))

        await long_jobs.respond_in_turn(interaction, work)

    @group.command()
    async def erase(self, interaction: Interaction) -> None:
        """Erase all that is kept about you in this server, for good. It asks first."""
        await say(interaction, lambda: confirm(_(_QUESTION), Erase()))

    @group.command()
    async def policy(self, interaction: Interaction) -> None:
        """Read what is kept, and for how long."""
        await say(interaction, lambda: private(help_messages.article("privacy")))


class Erase(Click, name="erase"):
    """Erase the member, as confirmed."""

    async def run(self, interaction: Interaction) -> None:
        async def work(responder: Responder) -> Message:
            # If Discord has given up on the click, this fails before anything is erased.
            await responder.out.acknowledge()
            caller = context.caller(interaction)
            erased, table = await privacy.erase_in_steps(interaction.client.tables, caller)
            if table:
                responder.replies.note_saved(table)
            responder.saved = True
            words = ngettext(
                "Erased: {count} character, with your rolls and words.",
                "Erased: {count} characters, with your rolls and words.",
                erased,
            )
            return closing(words.format(count=erased))

        await long_jobs.respond_in_turn(interaction, work, check=campaigns.listing)
