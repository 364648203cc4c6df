"""All that knows Discord: one cog for each family of commands."""
