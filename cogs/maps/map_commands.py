"""The map, and moving on it."""

from dataclasses import replace
from typing import Annotated, Any

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.services.core.entities import Record
from bot.services.core.game_table import GameTable
from bot.services.core.large.long_jobs import off_loop
from bot.services.fights import fights
from bot.services.maps import editing, moving
from bot.services.maps.editing import Edit
from bot.services.npcs import npcs
from bot.services.npcs.record_types import Encounter
from cogs import name_lists, options
from cogs.log import receipts
from cogs.maps import map_messages
from cogs.ui import routes
from cogs.ui.message import Dialog, Message, Reply, closing
from cogs.ui.respond import Responder, act, look, respond
from cogs.ui.routes import Click, Interaction
from rules import limits
from rules.language import _
from rules.maps import backgrounds, squares
from rules.sheets.builder_steps import Blank, Form

# The value of the Move menu's last choice, which opens a form.
TYPED = "typed"


class _Destination(options.Suggested):
    """A name or a square, with the distance to it."""

    async def autocomplete(self, interaction: discord.Interaction[Any], value: Any, /) -> list[Choice[Any]]:
        """Offer a square that is typed, and no other, so that Enter takes it."""
        if not squares.read(typed := str(value), strict=False):
            return await super().autocomplete(interaction, value)
        found = await options.look_up(
            interaction, lambda t, who: moving.distance_to(t, who, typed), options.DEADLINE
        )
        return self._choices("", found or {})

    async def transform(self, interaction: discord.Interaction[Any], value: str, /) -> str:
        """Turn a suggestion's label into its value, a square's too."""
        square = squares.read(value.partition(" · ")[0], strict=False)
        return square or await super().transform(interaction, value)


Destination = Annotated[str, _Destination(moving.suggest)]
EncounterName = Annotated[str, options.Suggested(npcs.suggest_encounters)]


async def _change(table: GameTable, saved: Record[Encounter] | None, edit: Edit) -> Message:
    if saved:
        return map_messages.prepared(*await editing.prepare(table, saved, edit))
    return receipts.show(await editing.change(table, edit), headed=True)


async def _edit(
    interaction: Interaction, edit: Edit, file: discord.Attachment | None, name: str | None
) -> None:
    async def holder(table: GameTable) -> Record[Encounter] | None:
        table.require_gm()
        if name is None:
            fights.current(table)
        return None if name is None else await editing.encounter_named(table, name)

    async def work(responder: Responder) -> Reply:
        whole = edit
        if file:
            await responder.read(holder)
            data = await responder.download(file, limits.PICTURE_FILE)
            whole = replace(edit, picture=await off_loop(backgrounds.take_in, data))

        async def change(table: GameTable) -> Message:
            return await _change(table, await holder(table), whole)

        return await responder.write(change)

    await respond(interaction, work, private=name is not None)


class MapCommands(commands.Cog):
    """Where everyone in a fight is."""

    @app_commands.command(name="map")
    async def battle_map(
        self,
        interaction: Interaction,
        size: options.Name | None = None,
        picture: discord.Attachment | None = None,
        walls: options.Story | None = None,
        cover: options.Story | None = None,
        clear: options.Story | None = None,
        start: options.Name | None = None,
        encounter: EncounterName | None = None,
    ) -> None:
        """See the fight's map. With options, a GM makes or changes it.

        Args:
            size: Columns and rows, such as 12x8; at most 26x26
            picture: A background: a JPEG, PNG, WebP or GIF, stretched over the squares
            walls: Squares to wall, such as D1:D7, F4; none takes all walls away
            cover: Squares that give cover, such as C3, G5:H5; none takes all cover away
            clear: Squares to clear of walls and cover
            start: The square that the party starts around; its edge if left out
            encounter: A saved encounter, to prepare its map in private
        """

        async def viewed(table: GameTable) -> editing.Viewed:
            if encounter is None:
                return await editing.view(table)
            return await editing.preview(table, await editing.encounter_named(table, encounter))

        if (edit := Edit(size, walls, cover, clear, start)) == Edit() and picture is None:
            await look(interaction, viewed, map_messages.show)
        else:
            await _edit(interaction, edit, picture, encounter)

    @app_commands.command()
    async def move(
        self, interaction: Interaction, to: Destination, character: name_lists.Anyone | None = None
    ) -> None:
        """Move on the fight's map.

        Args:
            to: A square such as F2, a name to go next to, or cover
            character: Who moves; a GM can give a list or a group
        """
        await act(interaction, lambda t: moving.move(t, to, character), receipts.show)


class MoveOnTurn(Click, name="move"):
    """Move those on turn to what was picked, or ask for a square."""

    token: str

    async def run(self, interaction: Interaction) -> None:
        (picked,) = routes.picks(interaction)
        if picked != TYPED:
            goal = int(picked) if picked.isdigit() else picked
            await act(interaction, lambda t: moving.move_on_turn(t, self.token, goal), receipts.show)
            return

        def ask(_movers: object) -> Dialog:
            blank = Blank("to", _("A square such as F2, or a name"))
            return Dialog(Form("move", _("Move"), [blank]), MoveAsTyped(self.token))

        await look(interaction, lambda t: moving.on_turn(t, self.token), ask)


class MoveAsTyped(Click, name="move_typed"):
    """Move those on turn to what was typed in the form."""

    token: str

    async def run(self, interaction: Interaction) -> None:
        typed = routes.filled(interaction)["to"]
        await act(interaction, lambda t: moving.move_on_turn(t, self.token, None, typed), receipts.show)


async def _edit_by_button(interaction: Interaction, holder: int, edit: Edit) -> None:
    async def work(table: GameTable) -> Message:
        return await _change(table, await editing.holder(table, holder), edit)

    await act(interaction, work, lambda message: [closing(_("Done.")), message])


class AddMap(Click, name="map_add"):
    """Give a fight or an encounter a plain map."""

    holder: int

    async def run(self, interaction: Interaction) -> None:
        await _edit_by_button(interaction, self.holder, Edit())


class RemoveBackground(Click, name="map_plain"):
    """Take the picture from beneath a map."""

    holder: int

    async def run(self, interaction: Interaction) -> None:
        await _edit_by_button(interaction, self.holder, Edit(no_picture=True))


class RemoveMap(Click, name="map_remove"):
    """Take the map off a fight or an encounter."""

    holder: int

    async def run(self, interaction: Interaction) -> None:
        await act(interaction, lambda t: editing.remove(t, self.holder), receipts.confirmed)
