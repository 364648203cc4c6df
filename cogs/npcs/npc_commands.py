"""NPCs and encounters that a GM prepares."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.fights import fights
from bot.services.npcs import npcs, preparation
from cogs import options
from cogs.fights import fight_commands, tracker_messages
from cogs.log import receipts
from cogs.npcs import npc_messages
from cogs.ui.message import Reply
from cogs.ui.respond import act, look
from cogs.ui.routes import Click, Interaction
from rules import text
from rules.language import ngettext

SavedName = Annotated[str, options.Suggested(npcs.suggest_saved)]
EncounterName = Annotated[str, options.Suggested(npcs.suggest_encounters)]


def _removed(done: preparation.Removed) -> Reply:
    said = ngettext(
        "The encounter {names} cannot start until you change it, or undo this.",
        "The encounters {names} cannot start until you change them, or undo this.",
        len(done.needed_by),
    )
    warning = said.format(names=text.listing(done.needed_by)) if done.needed_by else ""
    return [receipts.show(done.receipt, details=warning), *receipts.if_any(done.left)]


class NpcCommands(commands.Cog):
    """NPCs and encounters that a GM prepares."""

    npc = app_commands.Group(name="npc", description="Prepare NPCs in private")
    encounter = app_commands.Group(name="encounter", description="Prepare fights in private")

    @npc.command(name="save")
    @app_commands.choices(game=options.GAMES)
    async def save_npc(
        self,
        interaction: Interaction,
        name: options.Name,
        stats: options.Story | None = None,
        game: str | None = None,
        ally: bool | None = None,
        note: options.Note | None = None,
    ) -> None:
        """GM: save an NPC for later, or change a saved one. Players see nothing.

        Args:
            name: What the NPC is called
            stats: RBF: TN 12, 20 HP, 8 damage. FAITH: physical 4, mental 2, 4 health
            game: Which game; told from the stats if left out
            ally: Whether they fight beside the party
            note: A reminder that only GMs see; - removes it
        """
        await act(
            interaction,
            lambda t: preparation.save_npc(t, name, stats, game, ally, note),
            npc_messages.npc_saved,
            private=True,
        )

    @npc.command(name="list")
    async def list_npcs(self, interaction: Interaction) -> None:
        """GM: see the saved NPCs, and how each is doing."""
        await ListNpcs(0).run(interaction)

    @npc.command(name="remove")
    async def remove_npc(self, interaction: Interaction, name: SavedName) -> None:
        """GM: remove a saved NPC.

        Args:
            name: Which one
        """
        await act(interaction, lambda t: preparation.remove_npc(t, name), _removed, private=True)

    @encounter.command(name="save")
    async def save_encounter(
        self,
        interaction: Interaction,
        name: options.Name,
        enemies: options.Story,
        note: options.Note | None = None,
    ) -> None:
        """GM: save a fight's enemies for later. Players see nothing.

        Args:
            name: What to call the encounter
            enemies: Saved names and groups, such as: Voss; 3 Thug; 2 dogs, TN 10, 8 HP
            note: A reminder that only GMs see; - removes it
        """
        await act(
            interaction,
            lambda t: preparation.save_encounter(t, name, enemies, note),
            npc_messages.encounter_saved,
            private=True,
        )

    @encounter.command(name="list")
    async def list_encounters(self, interaction: Interaction) -> None:
        """GM: see the saved encounters, and start one."""
        await ListEncounters(0).run(interaction)

    @encounter.command(name="remove")
    async def remove_encounter(self, interaction: Interaction, name: EncounterName) -> None:
        """GM: remove a saved encounter.

        Args:
            name: Which one
        """
        await act(interaction, lambda t: preparation.remove_encounter(t, name), receipts.show, private=True)


class ListNpcs(Click, name="npcs"):
    """Show a page of the saved NPCs."""

    page: int

    async def run(self, interaction: Interaction) -> None:
        await look(interaction, lambda t: preparation.list_npcs(t, self.page), npc_messages.npcs)


class ListEncounters(Click, name="encounters"):
    """Show a page of the encounters."""

    page: int

    async def run(self, interaction: Interaction) -> None:
        await look(interaction, lambda t: preparation.list_encounters(t, self.page), npc_messages.encounters)


class SendAway(Click, name="npc_leave"):
    """Take a saved NPC off stage, and show the list as it is then."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        async def work(table: GameTable) -> tuple[Receipt, preparation.Page[preparation.Listed]]:
            return await preparation.send_away(table, self.number), await preparation.list_npcs(table, 0)

        await act(
            interaction, work, lambda done: [npc_messages.npcs(done[1]), receipts.show(done[0])], private=True
        )


class StartAfresh(Click, name="npc_afresh"):
    """Have a saved NPC come back unhurt."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        await act(
            interaction, lambda t: preparation.start_afresh(t, self.number), receipts.show, private=True
        )


class StartEncounter(Click, name="encounter_start"):
    """Begin an encounter's fight. The enemies' numbers take the place of the list."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        async def work(table: GameTable) -> Receipt:
            return await fights.start(table, None, await preparation.encounter_name(table, self.number))

        await fight_commands.bring(interaction, work, tracker_messages.begun, has_npcs=True)
