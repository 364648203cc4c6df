"""A server's campaigns, and their settings."""

import logging
from typing import Annotated, Literal

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, AppCommandThread
from discord.ext import commands

from bot.services.campaigns import campaign_file, campaigns, house_rules, import_export, packing
from bot.services.core.game_table import GameTable
from bot.services.core.large.long_jobs import off_loop
from bot.services.core.unit_of_work import StorageError
from bot.services.suggestions import autocomplete
from cogs import options
from cogs.campaigns import campaign_messages, checkup
from cogs.log import receipts
from cogs.ui import context, long_jobs
from cogs.ui.markup import md
from cogs.ui.message import Message, closing
from cogs.ui.respond import Responder, act, confirm, look, respond
from cogs.ui.routes import Click, Interaction
from rules import limits
from rules.errors import RuleError
from rules.language import LANGUAGES, _, own_name
from rules.rbf.catalogue import Pool

log = logging.getLogger(__name__)
Named = Annotated[str, options.Suggested(autocomplete.campaign_names)]
Place = AppCommandChannel | AppCommandThread
# The settings that Confirm carries, in order.
_CARRIED = (
    "gm_role",
    "approval",
    "base_dice",
    "starting_paths",
    "decisive_margin",
    "critical_margin",
    "pace",
    "language",
    "remind",
)


def _place(interaction: Interaction, channel: Place | None) -> tuple[int, int, int]:
    """Give the place that is named, or this one, then a thread's parent and the category."""
    if isinstance(channel, AppCommandThread):
        return channel.id, channel.parent_id, getattr(channel.parent, "category_id", None) or 0
    return (channel.id, 0, channel.category_id or 0) if channel else context.places(interaction)


def _roles(interaction: Interaction) -> list[int]:
    """List the server's roles. A server that is not in the cache lists none, but the member's are known."""
    listed = interaction.guild.roles if interaction.guild else ()
    return [*(role.id for role in listed), *context.caller(interaction).roles]


async def _clear_away(interaction: Interaction) -> None:
    """After the answer, delete the rows of campaigns that have been put out of sight."""
    bot = interaction.client
    try:
        if await campaigns.leftovers(bot.database):
            async with long_jobs.queue(bot).turn(interaction.guild_id or 0):
                await campaigns.clear_away(bot.database)
    except (RuleError, StorageError) as error:
        log.warning("Left to the next sweep: %s", error)


class CampaignCommands(commands.Cog):
    """Several tables in one server."""

    campaign = app_commands.Group(
        name="campaign", description="Settings, and several campaigns in one server"
    )

    @campaign.command()
    @app_commands.choices(
        language=[app_commands.Choice(name=own_name(code), value=code) for code in LANGUAGES]
    )
    async def settings(
        self,
        interaction: Interaction,
        gm_role: discord.Role | None = None,
        clear_gm_role: bool = False,
        approval: bool | None = None,
        base_dice: Pool | None = None,
        starting_paths: app_commands.Range[int, 0, 3] | None = None,
        decisive_margin: options.Amount | None = None,
        critical_margin: options.Amount | None = None,
        pace: Literal["live", "post"] | None = None,
        language: str | None = None,
        remind: app_commands.Range[int, 0, limits.REMINDER_HOURS] | None = None,
    ) -> None:
        """See this campaign's settings or, as a GM, change them.

        Args:
            gm_role: The role whose members are GMs here
            clear_gm_role: Go back to any role named GM or Game Master
            approval: Whether spending XP waits for a GM
            base_dice: The dice that every RBF character may roll
            starting_paths: How many paths a new RBF character takes
            decisive_margin: The margin of a decisive success in FAITH
            critical_margin: The margin of a critical success in FAITH
            pace: live if you play together; post if you play over days, for more pings
            language: The language that I answer in
            remind: Hours until I ping whoever the table waits for; 0 for never. By post it starts at 24
        """
        changes = {"gm_role": None} if clear_gm_role else {}
        changes |= options.given(
            gm_role=gm_role and gm_role.id,
            approval=approval,
            base_dice=base_dice,
            pace=pace,
            language=language,
            remind=remind,
        )
        changes |= options.given(
            starting_paths=starting_paths, decisive_margin=decisive_margin, critical_margin=critical_margin
        )

        async def work(responder: Responder) -> Message:
            if question := await responder.read(lambda t: campaigns.role_question(t, changes)):
                carried = ",".join(str(changes.get(key, "")) for key in _CARRIED)
                return confirm(question, ChangeSettings(carried))
            return campaign_messages.configured(
                await responder.write(lambda t: house_rules.configure(t, changes)), changes
            )

        await (
            respond(interaction, work)
            if changes
            else look(interaction, house_rules.house, campaign_messages.settings)
        )

    @campaign.command()
    async def check(self, interaction: Interaction) -> None:
        """GM: see what I may do in this channel, and test buttons and forms."""
        await checkup.check(interaction)

    @campaign.command()
    async def create(
        self, interaction: Interaction, name: options.Name, channel: Place | None = None
    ) -> None:
        """GM: begin another campaign in this server.

        Args:
            name: Its name
            channel: A channel, category, thread or forum post to play it in
        """
        place, *within = _place(interaction, channel) if channel else (0,)
        await act(
            interaction,
            lambda t: campaigns.create(t, name, place, *within),
            lambda r: campaign_messages.linked(r, place),
        )

    @campaign.command()
    async def link(self, interaction: Interaction, name: Named, channel: Place | None = None) -> None:
        """GM: have a channel, category, thread or forum post play a campaign.

        Args:
            name: The campaign
            channel: The channel, category, thread or post; the one that you are in if left out
        """
        place, *within = _place(interaction, channel)
        await act(
            interaction,
            lambda t: campaigns.link(t, name, place, *within),
            lambda r: campaign_messages.linked(r, place),
        )

    @campaign.command(name="list")
    async def show(self, interaction: Interaction) -> None:
        """See this server's campaigns, and where each is played."""
        await look(interaction, campaigns.listing, campaign_messages.listing)

    @campaign.command()
    async def export(self, interaction: Interaction, history: bool = True) -> None:
        """GM: save this whole campaign as a file.

        Args:
            history: False leaves out old rolls and log entries, for a campaign that is too large
        """

        async def make(table: GameTable) -> tuple[tuple[str, bytes, str], bool]:
            file = await import_export.export_file(table, history=history)
            return file, await import_export.shows_hands(table)

        async def work(responder: Responder) -> Message:
            file, shows_hands = await responder.read(make)
            if shows_hands:
                # The table is told once there is a file, and before it is handed over.
                await responder.send(receipts.show(await responder.write(import_export.announce_hands)))
            return campaign_messages.export(*file, history=history)

        await long_jobs.respond_in_turn(interaction, work, check=long_jobs.require_gm)

    @campaign.command(name="import")
    async def import_file(
        self, interaction: Interaction, file: discord.Attachment, name: options.Name | None = None
    ) -> None:
        """GM: bring a whole campaign in from its file.

        Args:
            file: What /campaign export gave
            name: A name for it here, if its own is taken
        """
        roles = _roles(interaction)

        async def work(responder: Responder) -> list[Message]:
            data = await long_jobs.download(responder, file, packing.size_limit(file.filename))
            found = await off_loop(campaign_file.check, data, file.filename)
            called = name or found.head.campaign
            await responder.read(lambda t: import_export.make_room(t, called))
            try:
                async with import_export.staging(interaction.client.tables, found) as staged:
                    return campaign_messages.imported(
                        await responder.write(lambda t: import_export.reveal(t, staged, called, roles))
                    )
            except import_export.ReplacesSettings as asked:
                return [confirm(str(asked), ReplaceCampaign(asked.campaign, staged.id, staged.characters))]

        await long_jobs.respond_in_turn(interaction, work, check=long_jobs.require_gm)
        await _clear_away(interaction)

    @campaign.command()
    async def delete(self, interaction: Interaction, name: Named | None = None) -> None:
        """GM: delete a campaign with all that it holds, for good. It asks first.

        Args:
            name: The campaign; this channel's if left out
        """
        await look(interaction, lambda t: campaigns.doomed(t, name), campaign_messages.last_warning)


class DeleteCampaign(Click, name="campaign_delete"):
    """Delete the campaign that the button was posted for."""

    async def run(self, interaction: Interaction) -> None:
        await act(
            interaction,
            campaigns.discard,
            lambda name: [
                closing(_("Done.")),
                Message([md(_("The campaign **{name}** has been deleted."), name=name)]),
            ],
        )
        await _clear_away(interaction)


class ReplaceCampaign(Click, name="campaign_replace"):
    """Put an import in the place of a campaign that has only settings, as confirmed."""

    old: int
    staged: int
    characters: int

    async def run(self, interaction: Interaction) -> None:
        staged = import_export.Staged(self.staged, self.characters)
        await act(
            interaction,
            lambda t: import_export.reveal_in_place_of(t, staged, self.old, _roles(interaction)),
            lambda result: [closing(_("Done.")), *campaign_messages.imported(result)[1:]],
        )
        await _clear_away(interaction)


class ChangeSettings(Click, name="campaign_settings"):
    """Change the settings, as confirmed."""

    carried: str

    async def run(self, interaction: Interaction) -> None:
        given = zip(_CARRIED, self.carried.split(","), strict=True)
        changes = {key: None if value == "None" else value for key, value in given if value}
        await act(
            interaction,
            lambda t: house_rules.configure(t, changes),
            lambda r: [closing(_("Done.")), campaign_messages.configured(r, changes)],
        )
