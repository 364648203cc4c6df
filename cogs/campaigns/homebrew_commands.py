"""A GM's changes to sheets and to the lists."""

from typing import Annotated

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.services.campaigns import house_rules, workbooks
from bot.services.characters import overruling
from bot.services.core.large.long_jobs import off_loop
from bot.services.faith.autocomplete import faith_skills
from bot.services.rbf.autocomplete import listed_talents
from bot.services.suggestions import autocomplete, target_suggestions
from cogs import options
from cogs.campaigns import campaign_messages, workbook_buttons, workbook_messages
from cogs.log import receipts
from cogs.rbf import roll_options
from cogs.ui import long_jobs
from cogs.ui.message import Message
from cogs.ui.respond import Responder, act, look
from cogs.ui.routes import Click, Interaction
from rules import homebrew, limits
from rules.actions.effects import Rolls, Until
from rules.faith.catalogue import UpgradeKind
from rules.rbf.catalogue import CategoryName, TalentCategoryName
from rules.workbook import reading


class HomebrewCommands(commands.Cog):
    """Overruling a sheet, and homebrew."""

    overrule = app_commands.Group(name="gm", description="GM: overrule a sheet")
    brew = app_commands.Group(
        name="homebrew", description="The campaign's own skills, talents, upgrades and prices"
    )

    @overrule.command(name="set")
    async def set_field(
        self,
        interaction: Interaction,
        character: options.Anyone,
        field: Annotated[str, options.Suggested(autocomplete.fields)],
        value: options.Story,
        reason: options.Note | None = None,
    ) -> None:
        """GM: set anything on a sheet, in the open.

        Args:
            character: Whose sheet
            field: What to set, such as hp, xp or a skill
            value: Its new value. +5 adds and -5 takes away; -Name removes a talent or upgrade
        """
        # Private while it waits, since the options typed may be an NPC's numbers.
        await act(
            interaction,
            lambda t: overruling.overrule(t, character, field, value, reason),
            receipts.with_numbers,
            private=True,
        )

    @brew.command()
    async def skill(self, interaction: Interaction, name: options.Name, category: CategoryName) -> None:
        """GM: add an RBF skill, or move one to another category.

        Args:
            name: The skill
            category: Its category
        """
        await act(
            interaction,
            lambda t: house_rules.brew(t, homebrew.skill, name, {"category": category}),
            receipts.show,
        )

    @brew.command()
    async def talent(
        self,
        interaction: Interaction,
        name: Annotated[str, options.Suggested(listed_talents, bool)],
        category: TalentCategoryName | None = None,
        skill: roll_options.ListedSkill | None = None,
        level: Range[int, 0, limits.LEVEL] | None = None,
        after: Annotated[str, options.Suggested(listed_talents)] | None = None,
        health: options.Signed | None = None,
        energy: options.Signed | None = None,
        bonus: options.Signed | None = None,
        advantage: options.Edge | None = None,
        approval: bool | None = None,
        note: options.Note | None = None,
    ) -> None:
        """GM: add an RBF talent, or give a listed one its effects.

        Args:
            name: The talent
            category: Its category
            skill: The skill that it needs, and that its bonus and advantage are on; - clears it
            level: The level that it needs in that skill
            after: A talent that must come first; - clears it
            health: What it adds to maximum HP
            energy: What it adds to maximum energy
            bonus: What it adds to that skill's checks
            advantage: The advantages that it gives that skill's checks
            approval: Whether a new character needs a GM's approval for it
            note: What it does, in words; - clears it
        """
        given = options.given(category=category, skill=skill, level=level, after=after, approval=approval)
        given |= options.given(health=health, energy=energy, bonus=bonus, advantage=advantage, note=note)
        await act(
            interaction,
            lambda t: house_rules.brew(t, homebrew.talent, name, given),
            receipts.show,
        )

    @brew.command()
    async def upgrade(
        self,
        interaction: Interaction,
        name: options.Name,
        kind: UpgradeKind | None = None,
        cost: options.Count | None = None,
        note: options.Note | None = None,
        skill: Annotated[str, options.Suggested(faith_skills)] | None = None,
        bonus: options.Signed | None = None,
        advantage: options.Edge | None = None,
        armour: options.Count | None = None,
        physical: options.Signed | None = None,
        neural: options.Signed | None = None,
        secret: bool | None = None,
    ) -> None:
        """GM: add a FAITH upgrade, or change one. What you leave out stays as it is.

        Args:
            name: The upgrade
            kind: Its kind; a new upgrade needs one
            cost: Its XP cost; 2 for a new one if left out
            note: What it does, in words; - clears it
            skill: The skill that its bonus and advantage are on; - clears it
            bonus: What it adds to that skill's confrontations
            advantage: The advantages that it gives that skill's confrontations
            armour: The armour that it gives
            physical: What it adds to physical health
            neural: What it adds to neural health
            secret: Keep it from the players until a GM gives it to a character
        """
        given = options.given(kind=kind, cost=cost, note=note, skill=skill, bonus=bonus, advantage=advantage)
        given |= options.given(armour=armour, physical=physical, neural=neural, secret=secret)
        await act(
            interaction,
            lambda t: house_rules.brew(t, homebrew.upgrade, name, given),
            campaign_messages.brewed,
            private=True,
        )

    @brew.command()
    @app_commands.rename(reach="range")
    async def item(
        self,
        interaction: Interaction,
        name: Annotated[str, options.Suggested(target_suggestions.prices, bool)],
        price: options.Count | None = None,
        damage: options.Dice | None = None,
        skill: Annotated[str, options.Suggested(target_suggestions.every_skill)] | None = None,
        armour: options.Count | None = None,
        energy: options.Count | None = None,
        cortex: bool | None = None,
        note: options.Note | None = None,
        heal: options.Dice | None = None,
        single_use: bool | None = None,
        reach: options.Reach | None = None,
        secret: bool | None = None,
    ) -> None:
        """GM: put an item on the price list, or change one. What you leave out stays as it is.

        Args:
            name: The item
            skill: The skill that attacks with it; - clears it
            energy: A device's energy (FAITH)
            note: Anything else about it; - clears it
            secret: Keep it from the players until a GM gives it to a character
        """
        given = options.given(price=price, damage=damage, skill=skill, armour=armour)
        given |= options.given(heal=heal, single_use=single_use, range=reach)
        given |= options.given(energy=energy, cortex=cortex, note=note, secret=secret)
        await act(
            interaction,
            lambda t: house_rules.set_price(t, name, given),
            campaign_messages.brewed,
            private=True,
        )

    @brew.command()
    async def condition(
        self,
        interaction: Interaction,
        name: Annotated[str, options.Suggested(autocomplete.usual_conditions, bool)],
        bonus: options.Signed | None = None,
        advantage: options.Edge | None = None,
        disadvantage: options.Edge | None = None,
        on: Rolls | None = None,
        until: Until | None = None,
        note: options.Note | None = None,
    ) -> None:
        """GM: say what a condition does in this campaign. What you leave out stays as it is.

        Args:
            name: The condition
            note: What else it does, in words; - clears it
        """
        given = options.given(
            bonus=bonus, advantage=advantage, disadvantage=disadvantage, on=on, until=until, note=note
        )
        await act(interaction, lambda t: house_rules.brew(t, homebrew.condition, name, given), receipts.show)

    @brew.command()
    async def remove(
        self, interaction: Interaction, name: Annotated[str, options.Suggested(house_rules.suggest_entries)]
    ) -> None:
        """GM: remove an entry, or hide a default one. Characters who have it keep it.

        Args:
            name: The skill, talent, upgrade, item, action or condition
        """
        await act(interaction, lambda t: house_rules.unbrew(t, name), campaign_messages.brewed, private=True)

    @brew.command()
    async def export(self, interaction: Interaction) -> None:
        """GM: get this campaign's lists as a spreadsheet, to fill in and use anywhere."""

        async def work(responder: Responder) -> Message:
            return workbook_messages.export(*await responder.read(workbooks.export_file))

        await long_jobs.respond_in_turn(interaction, work, check=long_jobs.require_gm)

    @brew.command(name="import")
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        """GM: add or change many entries from a spreadsheet. You see a preview first.

        Args:
            file: What /homebrew export gave, filled in, or one of its tabs as CSV
        """

        async def work(responder: Responder) -> Message:
            await responder.out.acknowledge()
            book = await off_loop(
                reading.read, await long_jobs.download(responder, file, limits.HOMEBREW_FILE)
            )
            plan = await responder.read(lambda t: workbooks.try_out(t, book))
            return await workbook_buttons.preview(responder, book, plan)

        await long_jobs.respond_in_turn(interaction, work, check=long_jobs.require_gm)

    @brew.command(name="list")
    async def show(self, interaction: Interaction) -> None:
        """See what this campaign has added and hidden."""
        await look(interaction, house_rules.listed, campaign_messages.homebrew)


class ListHomebrew(Click, name="homebrew"):
    """Turn a page of the homebrew."""

    page: int

    async def run(self, interaction: Interaction) -> None:
        await look(
            interaction, house_rules.listed, lambda house: campaign_messages.homebrew(house, self.page)
        )
