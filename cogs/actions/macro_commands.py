"""Saved spells, attacks and dice."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.services.actions import macros
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.suggestions import autocomplete
from cogs import options
from cogs.actions import macro_messages
from cogs.log import receipts
from cogs.ui import routes
from cogs.ui.message import Dialog, Message
from cogs.ui.respond import act, look
from cogs.ui.routes import Click, Interaction
from rules import limits, text
from rules.actions import option_lines
from rules.actions.action import Aim, DamageType, Period
from rules.language import _
from rules.rolls import dice
from rules.sheets.builder_steps import Blank, Form

Saved = Annotated[str, options.Suggested(macros.suggestions)]
SkillOrDice = Annotated[str, options.Suggested(macros.skill_suggestions, dice.looks_like_dice)]
Attribute = Annotated[str, options.Suggested(macros.attribute_suggestions)]
Defense = Annotated[str, options.Suggested(macros.defense_suggestions)]
Condition = Annotated[str, options.Suggested(autocomplete.usual_conditions, bool)]


def _changed(receipt: Receipt) -> Message:
    """Announce a change to a macro. An NPC's is in its secret lines."""
    return receipts.show(receipts.unveiled(receipt) if receipt.secret else receipt)


class MacroCommands(commands.Cog):
    """Saved spells, attacks and dice."""

    macro = app_commands.Group(name="macro", description="Save a spell, a usual attack or dice under a name")

    @macro.command()
    @app_commands.rename(kind="type", reach="range")
    async def save(
        self,
        interaction: Interaction,
        name: Annotated[str, options.Suggested(macros.name_suggestions, bool)],
        skill: SkillOrDice | None = None,
        attribute: Attribute | None = None,
        weapon: options.Weapon | None = None,
        damage: options.Dice | None = None,
        kind: DamageType | None = None,
        energy: options.Count | None = None,
        advantage: options.Edge | None = None,
        disadvantage: options.Edge | None = None,
        bonus: options.Signed | None = None,
        note: options.Note | None = None,
        character: options.Mine | None = None,
        tn: options.Count | None = None,
        target: Aim | None = None,
        heal: options.Dice | None = None,
        condition: Condition | None = None,
        rounds: app_commands.Range[int, 0, limits.ROUNDS] | None = None,
        uses: app_commands.Range[int, 0, limits.USES] | None = None,
        per: Period | None = None,
        reach: options.Reach | None = None,
        defense: Defense | None = None,
    ) -> None:
        """Save a spell, a usual attack or dice, to use with one tap.

        Args:
            name: What to call it; saving a name again keeps what you leave out
            skill: A skill, or plain dice such as 2d6+1; with none there is no roll, and - clears it
            attribute: The attribute, which is how many cards you may play (FAITH)
            character: Whose it is; a GM may name an NPC, saved or in play
            tn: A fixed TN; the enemy's if left out (RBF)
            target: Whom it is for; enemies with damage and allies with healing, if left out
            condition: A condition to put on each target that it works on
            rounds: How many of their turns the condition lasts
            uses: How often it can be used; 0 for no limit
            per: What brings the uses back
            defense: The skill that each target of an NPC's action rolls (RBF)
        """
        given = options.given(skill=skill, attribute=attribute, weapon=weapon, damage=damage, type=kind)
        given |= options.given(energy=energy, advantage=advantage, disadvantage=disadvantage, bonus=bonus)
        given |= options.given(note=note, tn=tn, target=target, heal=heal, condition=condition, rounds=rounds)
        given |= options.given(uses=uses, per=per, range=reach, defense=defense)
        # Private while it waits, since the options typed may be an NPC's.
        await act(
            interaction, lambda t: macros.save(t, character, name, given), _changed, private=bool(character)
        )

    @macro.command(name="list")
    async def show(self, interaction: Interaction, character: options.Anyone | None = None) -> None:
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
        await act(interaction, lambda t: macros.remove(t, character, name), _changed, private=bool(character))


class ListMacros(Click, name="macro_list"):
    """Turn a page of someone's macros."""

    number: int
    page: int

    async def run(self, interaction: Interaction) -> None:
        await look(
            interaction,
            lambda t: macros.owner(t, self.number),
            lambda found: macro_messages.listed(found, self.page),
        )


class RemoveMacro(Click, name="macro_remove"):
    """Remove a macro from its list."""

    number: int
    checksum: int
    page: int

    async def run(self, interaction: Interaction) -> None:
        async def work(table: GameTable) -> list[Message]:
            receipt = await macros.remove(table, self.number, self.checksum)
            return [
                macro_messages.listed(await macros.owner(table, self.number), self.page),
                _changed(receipt),
            ]

        await act(interaction, work, lambda reply: reply, private=True)


class AskEdit(Click, name="macro_edit_form"):
    """Show a macro's options, to be changed."""

    number: int
    checksum: int

    async def run(self, interaction: Interaction) -> None:
        def form(owner: macros.Owner) -> Dialog:
            name = macros.on_button(owner, self.checksum)
            lines = option_lines.write(owner.body.macros[name])
            blank = Blank("options", _("One option of /macro save to a line"), limits.STORY, False, lines)
            return Dialog(Form("macro", name, [blank]), EditMacro(self.number, self.checksum))

        await look(interaction, lambda t: macros.owner(t, self.number, to_change=True), form)


class EditMacro(Click, name="macro_edit"):
    """Save a macro as its form describes it."""

    number: int
    checksum: int

    async def run(self, interaction: Interaction) -> None:
        typed = routes.filled(interaction).get("options", "")

        async def work(table: GameTable) -> list[Message]:
            receipt = await macros.rewrite(table, self.number, self.checksum, typed)
            owner = await macros.owner(table, self.number)
            place = [*map(text.checksum, owner.body.macros)].index(self.checksum)
            return [macro_messages.listed(owner, place // macro_messages.PAGE), _changed(receipt)]

        await act(interaction, work, lambda reply: reply, private=True)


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
