"""Saved spells, attacks and dice."""

from discord.ext import commands


class Macros(commands.Cog):
    """Saved spells, attacks and dice."""
