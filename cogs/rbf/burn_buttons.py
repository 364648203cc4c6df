"""A roll's buttons for burning XP, using path features and a Warrior's condition."""

from functools import partial

from bot.services.rbf import warrior, xp_burns
from cogs.log import receipts
from cogs.rbf import roll_messages
from cogs.ui import clicks, routes
from cogs.ui.message import Dialog
from cogs.ui.respond import act, look
from cogs.ui.routes import Click, Interaction
from rules.language import _
from rules.rbf.checks import Burn
from rules.rbf.sheet import FeatureKey
from rules.sheets.builder_steps import Blank, Form


class BurnXp(Click, name="burn"):
    """Burn 1 XP from a roll's button."""

    number: int
    revision: int
    use: Burn

    async def run(self, interaction: Interaction) -> None:
        show = partial(roll_messages.amended, privately=clicks.in_private(interaction))
        await act(interaction, lambda t: xp_burns.burn(t, self.number, self.revision, self.use), show)


class UseFeature(Click, name="feature"):
    """Use a path feature on a roll."""

    number: int
    revision: int
    key: FeatureKey
    user: int

    async def run(self, interaction: Interaction) -> None:
        show = partial(roll_messages.amended, privately=clicks.in_private(interaction))
        await act(
            interaction,
            lambda t: xp_burns.use_feature(t, self.number, self.revision, self.key, self.user),
            show,
        )


class AskCondition(Click, name="offer_condition"):
    """Ask which condition a Warrior's hit brings."""

    number: int
    target: int

    async def run(self, interaction: Interaction) -> None:
        def ask(_enemy: object) -> Dialog:
            blank = Blank("condition", _("The condition, such as stunned or prone"))
            form = Form("condition", _("A condition for 1 turn"), [blank])
            return Dialog(form, InflictCondition(self.number, self.target))

        await look(interaction, lambda t: warrior.victim(t, self.number, self.target), ask)


class InflictCondition(Click, name="offer_condition_named"):
    """Put the condition from the form on the enemy."""

    number: int
    target: int

    async def run(self, interaction: Interaction) -> None:
        condition = routes.filled(interaction)["condition"]
        await act(
            interaction, lambda t: warrior.inflict(t, self.number, self.target, condition), receipts.show
        )
