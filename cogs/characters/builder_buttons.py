"""The builder's menus, forms and buttons."""

from bot.services.characters import builder
from cogs.characters import builder_messages, character_messages
from cogs.ui import routes
from cogs.ui.message import Dialog, closing
from cogs.ui.respond import act, look
from cogs.ui.routes import Interaction, route
from rules.language import _


@route("build")
async def build(interaction: Interaction, game: str) -> None:
    """Begin a character."""
    await act(interaction, lambda t: builder.start(t, game, None), builder_messages.show)


@route("draft_pick")
async def pick(interaction: Interaction, number: int, revision: int, key: str) -> None:
    """Answer from a menu."""
    picks = routes.picks(interaction)
    await act(interaction, lambda t: builder.pick(t, number, revision, key, picks), builder_messages.show)


@route("draft_form")
async def form(interaction: Interaction, number: int, revision: int, key: str) -> None:
    """Open one of a step's forms."""
    await look(
        interaction,
        lambda t: builder.form(t, number, revision, key),
        lambda found: Dialog(found, ("draft_write", number, revision, key)),
    )


@route("draft_write")
async def write(interaction: Interaction, number: int, revision: int, key: str) -> None:
    """Answer with a form."""
    values = routes.filled(interaction)
    await act(interaction, lambda t: builder.write(t, number, revision, key, values), builder_messages.show)


@route("draft_skip")
async def skip(interaction: Interaction, number: int, revision: int) -> None:
    """Skip a step."""
    await act(interaction, lambda t: builder.skip(t, number, revision), builder_messages.show)


@route("draft_back")
async def back(interaction: Interaction, number: int, revision: int, to_start: int, sure: int = 0) -> None:
    """Take back the last answer or, after asking, all of them."""
    if to_start and not sure:
        await look(interaction, lambda t: builder.current(t, number, revision), builder_messages.start_over)
        return
    await act(
        interaction,
        lambda t: builder.back(t, number, revision, to_start=bool(to_start)),
        builder_messages.show,
    )


@route("draft_show")
async def show(interaction: Interaction, number: int, revision: int) -> None:
    """Return to a draft as it stands."""
    await look(interaction, lambda t: builder.current(t, number, revision), builder_messages.show)


@route("draft_finish")
async def finish(interaction: Interaction, number: int, revision: int) -> None:
    """Bring the draft into play."""
    await act(
        interaction,
        lambda t: builder.finish(t, number, revision),
        lambda result: [closing(_("Your character is finished.")), character_messages.arrival(result)],
    )
