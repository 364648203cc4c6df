"""Damage, healing, conditions and rest."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.services.play import autocomplete, health
from cogs.ui import options
from cogs.ui.respond import act
from cogs.ui.routes import Interaction
from cogs.views import receipts
from rules.sheet import DamageType, Hit

Device = Annotated[str, options.Suggested(autocomplete.devices)]


class Health(commands.Cog):
    """Health and conditions."""

    condition = app_commands.Group(name="condition", description="Add or remove a condition")

    @app_commands.command()
    @app_commands.rename(kind="type")
    async def damage(
        self,
        interaction: Interaction,
        amount: options.Amount,
        kind: DamageType = "physical",
        character: options.Mine | None = None,
        pierce: options.Count = 0,
        internal: bool = False,
        device: Device | None = None,
    ) -> None:
        """Take damage. A GM can hurt anyone, NPCs too.

        Args:
            pierce: How much armour it ignores
            internal: It comes from within, past all armour
        """
        await act(
            interaction,
            lambda t: health.damage(t, character, Hit(amount, kind, pierce, internal, device)),
            receipts.with_numbers,
        )

    @app_commands.command()
    @app_commands.rename(kind="type")
    async def heal(
        self,
        interaction: Interaction,
        amount: options.Amount,
        kind: DamageType | None = None,
        character: options.Mine | None = None,
        device: Device | None = None,
    ) -> None:
        """Heal damage, or repair a device.

        Args:
            kind: Which damage; if left out, physical or else the only kind there is
        """
        chosen = kind or ("acs" if device else "physical")
        await act(
            interaction,
            lambda t: health.heal(
                t, character, Hit(amount, chosen, device=device), any_type=not (kind or device)
            ),
            receipts.with_numbers,
        )

    @condition.command()
    async def add(
        self,
        interaction: Interaction,
        condition: Annotated[str, options.Suggested(autocomplete.usual_conditions, bool)],
        character: options.Mine | None = None,
    ) -> None:
        """Put a condition on someone.

        Args:
            condition: Any word, such as poisoned or prone
        """
        await act(interaction, lambda t: health.add_condition(t, character, condition), receipts.show)

    @condition.command()
    async def remove(
        self,
        interaction: Interaction,
        condition: Annotated[str, options.Suggested(autocomplete.conditions)],
        character: options.Mine | None = None,
    ) -> None:
        """Take a condition off someone.

        Args:
            condition: Which one
        """
        await act(interaction, lambda t: health.remove_condition(t, character, condition), receipts.show)

    @app_commands.command()
    async def rest(
        self,
        interaction: Interaction,
        hours: options.Amount,
        poor: bool = False,
        character: options.Player | None = None,
    ) -> None:
        """GM: let time pass, so that the party recovers.

        Args:
            hours: How long
            poor: A poor rest, which gives RBF characters energy but no health
            character: Who rests; the party if left out
        """
        await act(interaction, lambda t: health.rest(t, character, hours, poor), receipts.show)
