"""`/campaign check`: what a GM can try before the first session."""

from importlib.metadata import version

from bot.services.core.game_table import GM_ROLE_NAMES, GameTable
from cogs.ui import access, routes
from cogs.ui.markup import Md, bold, join, labelled, lines, md, quoted
from cogs.ui.message import Button, Dialog, Message, Tone, private
from cogs.ui.respond import look
from cogs.ui.routes import Click, Interaction
from rules import text
from rules.language import _
from rules.sheets.builder_steps import Blank, Form


async def _chosen_role(table: GameTable) -> int | None:
    table.require_gm()
    return table.house.options.gm_role


def _gms(interaction: Interaction, chosen: int | None) -> Md:
    known = interaction.guild.roles if interaction.guild and access.is_member(interaction) else ()
    roles = [chosen] if chosen else [each.id for each in known if text.fold(each.name) in GM_ROLE_NAMES]
    if not roles:
        return md(_("**GMs:** only those with Manage Server. Add a role with /campaign settings gm_role."))
    named = join((Md(f"<@&{each}>") for each in roles), ", ")
    return md(_("**GMs:** {role}, and anyone with Manage Server."), role=named)


def _report(interaction: Interaction, chosen: int | None, *then: str | list[Button]) -> Message:
    advice = access.advice(interaction)
    here = advice or _("I have every permission that I use.")
    about = lines(
        bold(f"Starhand {version('starhand')}"), labelled(_("This channel:"), here), _gms(interaction, chosen)
    )
    return private(about, *then, tone=Tone.WAITING if advice else Tone.GOOD, replaces=True)


async def check(interaction: Interaction) -> None:
    """Report on this channel, and offer to test a button."""

    def show(chosen: int | None) -> Message:
        return _report(interaction, chosen, [Button(_("Test a button"), TryButton(), "primary")])

    await look(interaction, _chosen_role, show)


class TryButton(Click, name="check_button"):
    """Show that a click arrives, and that its message can be edited."""

    async def run(self, interaction: Interaction) -> None:
        def show(chosen: int | None) -> Message:
            onward = Button(_("Test a form"), TryForm(), "primary")
            return _report(interaction, chosen, _("Buttons work."), [onward])

        await look(interaction, _chosen_role, show)


class TryForm(Click, name="check_form"):
    """Open a form."""

    async def run(self, interaction: Interaction) -> None:
        def show(_chosen: int | None) -> Dialog:
            return Dialog(Form("check", _("Test a form"), [Blank("words", _("Type anything"))]), EchoForm())

        await look(interaction, _chosen_role, show)


class EchoForm(Click, name="check_sent"):
    """Show that what was typed arrives."""

    async def run(self, interaction: Interaction) -> None:
        def show(chosen: int | None) -> Message:
            typed = quoted(text.one_line(routes.filled(interaction)["words"]))
            return _report(
                interaction, chosen, _("Buttons and forms work. You typed {words}").format(words=typed)
            )

        await look(interaction, _chosen_role, show)
