"""A roll's buttons for burning XP and using path features."""

from functools import partial

from bot.services.rbf import xp_burns
from cogs.rbf import roll_messages
from cogs.ui import clicks
from cogs.ui.respond import act
from cogs.ui.routes import Interaction, route
from rules.rbf.checks import Burn
from rules.rbf.sheet import FeatureKey


@route("burn")
async def burn(interaction: Interaction, number: int, revision: int, use: Burn) -> None:
    """Burn 1 XP from a roll's button."""
    show = partial(roll_messages.amended, privately=clicks.in_private(interaction))
    await act(interaction, lambda t: xp_burns.burn(t, number, revision, use), show)


@route("feature")
async def feature(interaction: Interaction, number: int, revision: int, key: FeatureKey, user: int) -> None:
    """Use a path feature on a roll."""
    show = partial(roll_messages.amended, privately=clicks.in_private(interaction))
    await act(interaction, lambda t: xp_burns.use_feature(t, number, revision, key, user), show)
