"""The tracker's button for initiative."""

from bot.services.faith import initiative
from bot.services.fights import fights
from cogs.log import receipts
from cogs.ui.respond import act, is_second_tap
from cogs.ui.routes import Click, Interaction


class LayTopCard(Click, name="lay_top"):
    """Lay the top card of the deck for initiative."""

    fight: int

    async def run(self, interaction: Interaction) -> None:
        # A member may have two decks to lay from, and a second tap would lay from the other.
        if not await is_second_tap(interaction):
            await act(
                interaction, lambda t: initiative.lay_own(fights.choose(t, self.fight)), receipts.if_any
            )
