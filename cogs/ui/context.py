"""Who is behind an interaction, and whether they are going too fast."""

import json
from hashlib import blake2b
from weakref import WeakKeyDictionary

import discord
from discord.ext.commands import Cooldown, CooldownMapping

from bot.services.core.game_table import Caller
from cogs.ui import routes
from cogs.ui.routes import Interaction
from rules.errors import RuleError
from rules.language import _

WINDOW = 10
_COOLDOWNS: WeakKeyDictionary[discord.Client, CooldownMapping[int]] = WeakKeyDictionary()


def pace(interaction: Interaction) -> None:
    """Count an action, or refuse one past the rate limit."""
    bot = interaction.client
    if not (limit := bot.settings.rate_limit):
        return
    if bot not in _COOLDOWNS:
        _COOLDOWNS[bot] = CooldownMapping(Cooldown(limit, WINDOW), lambda member: member)
    if _COOLDOWNS[bot].update_rate_limit(interaction.user.id, interaction.created_at.timestamp()) is not None:
        words = _("Too fast: the limit is {limit} actions in {seconds} seconds. Try again in a moment.")
        raise RuleError(words.format(limit=limit, seconds=WINDOW))


def places(interaction: Interaction) -> tuple[int, int, int]:
    """Give the channel, a thread's parent and the category, with 0 for none."""
    channel, guild = interaction.channel, interaction.guild
    if isinstance(channel, discord.Thread):
        parent = guild.get_channel(channel.parent_id) if guild else None
        return channel.id, channel.parent_id, getattr(parent, "category_id", None) or 0
    return interaction.channel_id or 0, 0, getattr(channel, "category_id", None) or 0


def _fingerprint(interaction: Interaction) -> int:
    """Name an interaction, so that a second delivery is known."""
    identity = json.dumps([interaction.id, interaction.user.id, interaction.data], sort_keys=True)
    return int.from_bytes(blake2b(identity.encode(), digest_size=8).digest()) >> 1


def _roles(member: discord.Member) -> dict[int, str]:
    """Give a member's roles by id. Their names are known only where the bot is itself a member."""
    # `roles` leaves out what is not cached; only `_roles` has all that the interaction listed.
    unnamed = dict.fromkeys((member.guild.id, *member._roles), "")
    return unnamed | {role.id: role.name for role in member.roles if role}


def caller(interaction: Interaction) -> Caller:
    """Say who is asking, and where."""
    member, rights = interaction.user, interaction.permissions
    if interaction.guild_id is None or not isinstance(member, discord.Member):
        raise RuleError(
            _("In a direct message I roll only plain dice, such as 2d6+1. Characters live in a server.")
        )
    return Caller(
        guild_id=interaction.guild_id,
        member_id=member.id,
        places=places(interaction),
        manages_server=rights.manage_guild or rights.administrator,
        roles=_roles(member),
        campaign_id=routes.campaign(interaction),
        fingerprint=_fingerprint(interaction),
        drawn=routes.drawn(interaction),
    )
