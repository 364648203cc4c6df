"""All that knows Discord: one cog for each family of commands."""

from rules import moved_names

moved_names.install()
