"""What the bot may do in a channel, beyond answering commands and clicks. Play needs none of it."""

import discord

from cogs.ui.markup import Md, join, lines
from cogs.ui.routes import Interaction
from rules.language import _


def is_member(interaction: Interaction) -> bool:
    """Say whether the server has the bot itself, and not only its commands."""
    return interaction.client.get_guild(interaction.guild_id or 0) is not None


def can_edit(interaction: Interaction) -> bool:
    """Say whether the bot may change its own messages in this channel at any time."""
    return is_member(interaction) and interaction.app_permissions.view_channel


def _may_send(interaction: Interaction) -> bool:
    rights = interaction.app_permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    return rights.send_messages_in_threads if in_thread else rights.send_messages


def can_post(interaction: Interaction, *, files: bool = False) -> bool:
    """Say whether the bot may post a message here that is no answer to anything."""
    may_attach = interaction.app_permissions.attach_files or not files
    return can_edit(interaction) and _may_send(interaction) and may_attach


def missing(interaction: Interaction) -> list[str]:
    """Name the permissions that the bot would use here and does not have, as Discord's settings do."""
    in_thread = isinstance(interaction.channel, discord.Thread)
    allowed = {
        _("View Channel"): interaction.app_permissions.view_channel,
        _("Send Messages in Threads") if in_thread else _("Send Messages"): _may_send(interaction),
        _("Attach Files"): interaction.app_permissions.attach_files,
    }
    return [name for name, has in allowed.items() if not has]


def advice(interaction: Interaction) -> Md:
    """Say what the missing permissions cost, and how to give them; nothing if the bot has them all."""
    lacking = missing(interaction)
    if not is_member(interaction):
        fix = _(
            "This server has my commands, but not me. Ask the bot's host for the invite link, and open it."
        )
    elif lacking:
        fix = _("To fix it, open Edit Channel, then Permissions, add me, and allow: {permissions}.").format(
            permissions=join(lacking, ", ")
        )
    else:
        return Md()
    if not can_edit(interaction):
        cost = _(
            "Play works here, but I can update a message only for 15 minutes after it was posted or clicked. "
            "Older ones may be out of date."
        )
    elif not can_post(interaction):
        cost = _("Play works here, but each time the tracker moves down it leaves a line behind.")
    else:
        cost = _("Play works here, but a picture may appear as a reply to a deleted message.")
    return lines(cost, fix)
