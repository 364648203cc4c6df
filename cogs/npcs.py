"""NPCs and encounters that a GM prepares."""

from discord.ext import commands


class Npcs(commands.Cog):
    """NPCs and encounters that a GM prepares."""
