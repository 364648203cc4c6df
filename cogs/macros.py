"""Saved spells, attacks and dice."""

from discord.ext import commands

from bot.services.play import macros
from cogs.ui import routes
from cogs.ui.message import Dialog
from cogs.ui.respond import act, look
from cogs.ui.routes import Interaction, route
from cogs.views import receipts
from rules.builder_steps import Blank, Form
from rules.language import _


class Macros(commands.Cog):
    """Saved spells, attacks and dice."""


@route("macro_save_form")
async def macro_save_form(interaction: Interaction, number: int) -> None:
    """Ask for a name, to save what a roll or a confrontation was made with."""
    form = Form("macro", _("Save as macro"), [Blank("name", _("Name"))])
    await look(
        interaction, lambda t: macros.made_with(t, number), lambda _made: Dialog(form, ("macro_save", number))
    )


@route("macro_save")
async def macro_save(interaction: Interaction, number: int) -> None:
    """Save a macro under the name that was filled in."""
    name = routes.filled(interaction)["name"]
    await act(interaction, lambda t: macros.save_record(t, number, name), receipts.show)
