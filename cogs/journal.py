"""Notes, and the recap of a session."""

from discord.ext import commands


class Journal(commands.Cog):
    """Notes, and the recap of a session."""
