"""The builder's menus, forms and buttons."""

from bot.services.characters import builder
from cogs.characters import builder_messages, character_messages
from cogs.ui import failures, routes
from cogs.ui.message import Dialog, Message, closing
from cogs.ui.respond import act, look
from cogs.ui.routes import Click, Interaction
from rules.language import _


class Build(Click, name="build"):
    """Begin a character."""

    game: str

    async def run(self, interaction: Interaction) -> None:
        await act(interaction, lambda t: builder.start(t, self.game, None), builder_messages.show)


class Pick(Click, name="draft_pick"):
    """Answer from a menu."""

    number: int
    revision: int
    key: str

    async def run(self, interaction: Interaction) -> None:
        picks = routes.picks(interaction)
        await act(
            interaction,
            lambda t: builder.pick(t, self.number, self.revision, self.key, picks),
            builder_messages.show,
        )


class OpenForm(Click, name="draft_form"):
    """Open one of a step's forms."""

    number: int
    revision: int
    key: str

    async def run(self, interaction: Interaction) -> None:
        await look(
            interaction,
            lambda t: builder.form(t, self.number, self.revision, self.key),
            lambda found: Dialog(found, Write(self.number, self.revision, self.key)),
        )


class Write(Click, name="draft_write"):
    """Answer with a form."""

    number: int
    revision: int
    key: str

    async def run(self, interaction: Interaction) -> None:
        values = routes.filled(interaction)
        await act(
            interaction,
            lambda t: builder.write(t, self.number, self.revision, self.key, values),
            builder_messages.show,
        )


class Skip(Click, name="draft_skip"):
    """Skip a step."""

    number: int
    revision: int

    async def run(self, interaction: Interaction) -> None:
        await act(interaction, lambda t: builder.skip(t, self.number, self.revision), builder_messages.show)


class Back(Click, name="draft_back"):
    """Take back the last answer or, after asking, all of them."""

    number: int
    revision: int
    to_start: bool = False
    sure: bool = False

    async def run(self, interaction: Interaction) -> None:
        if self.to_start and not self.sure:
            await look(
                interaction,
                lambda t: builder.current(t, self.number, self.revision),
                builder_messages.start_over,
            )
            return
        await act(
            interaction,
            lambda t: builder.back(t, self.number, self.revision, to_start=self.to_start),
            builder_messages.show,
        )


class ShowDraft(Click, name="draft_show"):
    """Return to a draft as it stands."""

    number: int
    revision: int

    async def run(self, interaction: Interaction) -> None:
        await look(
            interaction, lambda t: builder.current(t, self.number, self.revision), builder_messages.show
        )


class Finish(Click, name="draft_finish"):
    """Bring the draft into play."""

    number: int
    revision: int

    async def run(self, interaction: Interaction) -> None:
        await act(
            interaction,
            lambda t: builder.finish(t, self.number, self.revision),
            lambda result: [closing(_("Your character is finished.")), character_messages.arrival(result)],
        )


@failures.way_out.register
def _catch_up(error: builder.Behind, _refusal: Message) -> Message:
    return builder_messages.show(error.screen)
