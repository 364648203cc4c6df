"""Damage, healing, conditions and rest."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.services.core.game_table import GameTable
from bot.services.core.roster import Who
from bot.services.health import health, offers
from bot.services.health.offer_types import Deed, Treatment
from bot.services.health.offers import WhichDevice
from bot.services.suggestions import autocomplete, target_suggestions
from cogs import name_lists, options
from cogs.health import offer_messages
from cogs.log import receipts
from cogs.ui import clicks, routes
from cogs.ui.message import Reply, Select, Tone, closing, private
from cogs.ui.respond import act, is_second_tap, look
from cogs.ui.routes import Click, Interaction
from rules import limits, text
from rules.actions import amounts
from rules.actions.action import DamageType
from rules.actions.effects import Effect, Rolls, Until
from rules.fields import checked, dump
from rules.language import _

Device = Annotated[str, options.Suggested(autocomplete.devices)]
_WHO = app_commands.describe(
    character="A name, a list, a group, party or enemies; your character if left out"
)


async def _treat(interaction: Interaction, name: str | None, make: Callable[[], Treatment]) -> None:
    """Treat someone, or offer to. `make` runs within the action, where its refusals are explained."""
    await act(
        interaction, lambda t: offers.treat(t, name, checked(Treatment, dump(make()))), offer_messages.made
    )


async def _amount(
    interaction: Interaction, who: Who, amount: str, treatment: Treatment, *, closes: bool = False
) -> None:
    """Deal or heal an amount, after asking for the device if there are several."""

    async def work(table: GameTable) -> Reply:
        result = await offers.hurt_or_heal(table, who, amount, checked(Treatment, dump(treatment)))
        if not isinstance(result, WhichDevice):
            return [*([closing(_("Done."))] if closes else []), offer_messages.made(result)]
        picked = PickDevice(result.character.number, treatment.deed, str(amounts.read(amount)))
        menu = Select(_("Device"), picked, {n: (n, "") for n in result.devices})
        return private(
            _("Which of {name}’s devices?").format(name=result.character.name), menu, tone=Tone.WAITING
        )

    await act(interaction, work, lambda reply: reply)


class PickDevice(Click, name="device"):
    """Deal or repair ACS damage on the device that was picked."""

    who: int
    deed: Deed
    amount: str

    async def run(self, interaction: Interaction) -> None:
        treatment = Treatment(deed=self.deed, type="acs", device=routes.picks(interaction)[0])
        if not await is_second_tap(interaction):
            await _amount(interaction, self.who, self.amount, treatment, closes=True)


class HealthCommands(commands.Cog):
    """Health and conditions."""

    condition = app_commands.Group(name="condition", description="Add or remove a condition")

    @app_commands.command()
    @app_commands.rename(kind="type")
    @_WHO
    async def damage(
        self,
        interaction: Interaction,
        amount: options.Dice,
        kind: DamageType = "physical",
        character: name_lists.Anyone | None = None,
        pierce: options.Count = 0,
        internal: bool = False,
        device: Device | None = None,
    ) -> None:
        """Deal or take damage. For someone else's character, their player or a GM accepts it.

        Args:
            amount: A number or dice, such as 8 or 2d6+2
            pierce: How much armour it ignores
            internal: It comes from within, past all armour
        """
        treatment = Treatment(deed="damage", type=kind, pierce=pierce, internal=internal, device=device or "")
        await _amount(interaction, character, amount, treatment)

    @app_commands.command()
    @app_commands.rename(kind="type")
    @_WHO
    async def heal(
        self,
        interaction: Interaction,
        amount: options.Dice,
        kind: DamageType | None = None,
        character: name_lists.Anyone | None = None,
        device: Device | None = None,
    ) -> None:
        """Heal damage, or repair a device.

        Args:
            amount: A number or dice, such as 5 or 1d6+medicine
            kind: Which damage; if left out, physical or else the only kind there is
        """
        treatment = Treatment(deed="heal", type=kind or ("acs" if device else None), device=device or "")
        await _amount(interaction, character, amount, treatment)

    @condition.command()
    @_WHO
    async def add(
        self,
        interaction: Interaction,
        condition: Annotated[str, options.Suggested(autocomplete.usual_conditions, bool)],
        character: name_lists.Anyone | None = None,
        rounds: app_commands.Range[int, 1, limits.ROUNDS] | None = None,
        bonus: options.Signed = 0,
        advantage: options.Edge = 0,
        disadvantage: options.Edge = 0,
        on: Rolls | None = None,
        until: Until | None = None,
    ) -> None:
        """Put a condition on someone.

        Args:
            condition: Any word, such as poisoned or prone
            rounds: How many of their turns it lasts; until it is removed if left out
            bonus: What it adds to their rolls, or below 0 takes off
            advantage: The advantages that it gives their rolls
            disadvantage: The disadvantages that it gives their rolls
        """
        effect = Effect(rounds or 0, bonus, advantage, disadvantage, on or "", until or "")
        await _treat(
            interaction,
            character,
            lambda: Treatment(
                deed="add_condition", condition=text.name(condition, _("A condition")), effect=effect
            ),
        )

    @condition.command()
    @_WHO
    async def remove(
        self,
        interaction: Interaction,
        condition: Annotated[str, options.Suggested(target_suggestions.conditions)],
        character: name_lists.Anyone | None = None,
    ) -> None:
        """Take a condition off someone.

        Args:
            condition: Which one
        """
        await _treat(interaction, character, lambda: Treatment(deed="remove_condition", condition=condition))

    @app_commands.command()
    async def rest(
        self,
        interaction: Interaction,
        hours: options.Amount,
        poor: bool = False,
        character: name_lists.Players | None = None,
    ) -> None:
        """GM: let time pass, so that the party recovers.

        Args:
            hours: How long
            poor: A poor rest, which gives RBF characters energy but no health
            character: Who rests: a name or a list; all who are playing if left out
        """
        await act(interaction, lambda t: health.rest(t, character, hours, poor), receipts.show)


class ShowEntryNumbers(Click, name="entry_numbers"):
    """Show a GM what an entry did to NPCs."""

    entry: int

    async def run(self, interaction: Interaction) -> None:
        await look(interaction, lambda t: health.hidden_numbers(t, self.entry), receipts.numbers)


class Accept(Click, name="offer_accept"):
    """Accept an offer."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        show = partial(offer_messages.answered, privately=clicks.in_private(interaction))
        await act(interaction, lambda t: offers.accept(t, self.number), show)


class Decline(Click, name="offer_decline"):
    """Decline an offer, or withdraw one's own."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        show = partial(offer_messages.answered, privately=clicks.in_private(interaction))
        await act(interaction, lambda t: offers.decline(t, self.number), show)
