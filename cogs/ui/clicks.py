"""Where a click came from."""

from cogs.ui.routes import Interaction


def in_private(interaction: Interaction) -> bool:
    """Say whether the clicked message is one that the member alone sees."""
    return bool(interaction.message and interaction.message.flags.ephemeral)
