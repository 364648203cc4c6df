"""Reaching a simulated server's campaign directly, to set up or read what no message shows."""

from bot.services.core.game_table import Caller


def table_of(member):
    """One action at the table of this member's channel."""
    caller = Caller(member.server.guild.id, member.id, (member.channel.id,))
    return member.server.bot.tables.write(caller)
