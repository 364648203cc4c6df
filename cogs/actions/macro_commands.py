"""Saved spells, attacks and dice."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.services.actions import macros
from bot.services.faith.autocomplete import attributes
from cogs import options
from cogs.actions import macro_messages
from cogs.log import receipts
from cogs.ui import routes
from cogs.ui.message import Dialog
from cogs.ui.respond import act, look
from cogs.ui.routes import Click, Interaction
from rules import dice
from rules.builder_steps import Blank, Form
from rules.language import _
from rules.sheet import DamageType

Saved = Annotated[str, options.Suggested(macros.suggestions)]
SkillOrDice = Annotated[str, options.Suggested(macros.skill_suggestions, dice.looks_like_dice)]
Attribute = Annotated[str, options.Suggested(attributes)]


class MacroCommands(commands.Cog):
    """Saved spells, attacks and dice."""

    macro = app_commands.Group(name="macro", description="Save a spell, a usual attack or dice under a name")

    @macro.command()
    @app_commands.rename(kind="type")
    async def save(
        self,
        interaction: Interaction,
        name: options.Name,
        skill: SkillOrDice,
        attribute: Attribute | None = None,
        weapon: options.Weapon | None = None,
        damage: options.Count | None = None,
        kind: DamageType | None = None,
        energy: options.Count | None = None,
        advantage: options.Edge | None = None,
        disadvantage: options.Edge | None = None,
        bonus: options.Signed | None = None,
        note: options.Note | None = None,
        character: options.Mine | None = None,
    ) -> None:
        """Save a spell, a usual attack or dice, to use with one tap.

        Args:
            name: What to call it; a macro with this name is replaced
            skill: A skill, or plain dice such as 2d6+1
            attribute: The attribute, which is how many cards you may play (FAITH)
        """
        fields = options.given(skill=skill, attribute=attribute, weapon=weapon, damage=damage, type=kind)
        fields |= options.given(energy=energy, advantage=advantage, disadvantage=disadvantage)
        fields |= options.given(bonus=bonus, note=note)
        await act(interaction, lambda t: macros.save(t, character, name, fields), receipts.show)

    @macro.command(name="list")
    async def show(self, interaction: Interaction, character: options.Player | None = None) -> None:
        """See a character's macros."""
        await look(interaction, lambda t: macros.owner(t, character), macro_messages.listed)

    @macro.command()
    async def remove(
        self, interaction: Interaction, name: Saved, character: options.Mine | None = None
    ) -> None:
        """Remove a macro.

        Args:
            name: Which macro
        """
        await act(interaction, lambda t: macros.remove(t, character, name), receipts.show)


class ListMacros(Click, name="macro_list"):
    """Turn a page of a character's macros."""

    number: int
    page: int

    async def run(self, interaction: Interaction) -> None:
        await look(
            interaction,
            lambda t: macros.owner(t, self.number),
            lambda found: macro_messages.listed(found, self.page),
        )


class AskMacroName(Click, name="macro_save_form"):
    """Ask for a name, to save what a roll or a confrontation was made with."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        form = Form("macro", _("Save as macro"), [Blank("name", _("Name"))])
        await look(
            interaction,
            lambda t: macros.made_with(t, self.number),
            lambda _made: Dialog(form, SaveMacro(self.number)),
        )


class SaveMacro(Click, name="macro_save"):
    """Save a macro under the name that was filled in."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        name = routes.filled(interaction)["name"]
        await act(interaction, lambda t: macros.save_record(t, self.number, name), receipts.show)
