"""How the builder looks: the character so far, then the question."""

from bot.services.play.builder import Screen
from cogs.ui.markup import bold, lines, small
from cogs.ui.message import Button, Message, Tone, private
from cogs.views import characters, sheets
from rules.builder_steps import UNNAMED
from rules.language import _


def show(screen: Screen) -> Message:
    """Show a draft and its next step."""
    draft, step, game = screen.draft, screen.step, screen.game.key
    at, named = (draft.number, draft.row.revision), screen.sheet.name != UNNAMED
    wanted = "" if named else "story"
    forward = [
        *[Button("Finish", ("draft_finish", *at), "success")] * (step.last and named),
        *(
            Button(
                form.title, ("draft_form", *at, form.key), "primary" if form.key == wanted else "secondary"
            )
            for form in step.forms
        ),
        *[Button(step.skip, ("draft_skip", *at))] * bool(step.skip),
    ]
    back = [Button("Back", ("draft_back", *at, 0)), Button("Start over", ("draft_back", *at, 1))]
    question, stop, hint = step.prompt.partition(". ")
    so_far = [characters.heading(game, screen.sheet), *sheets.body(game, screen.sheet)]
    return private(
        lines(*(so_far if draft.value.answered else [bold(f"A new {screen.game.title} character")])),
        lines(small(screen.notice), bold(f"➜ {question}{stop.strip()}"), hint),
        *(characters.select(menu, ("draft_pick", *at)) for menu in step.menus),
        forward + back * bool(draft.value.answered),
        replaces=True,
    )


def start_over(screen: Screen) -> Message:
    """Ask before every choice is cleared."""
    at = screen.draft.number, screen.draft.row.revision
    buttons = [
        Button(_("Keep my choices"), ("draft_show", *at), "primary"),
        Button(_("Clear them"), ("draft_back", *at, 1, 1), "danger"),
    ]
    question = _("Start over? That clears every choice. The name and the story stay.")
    return private(question, buttons, tone=Tone.WAITING, replaces=True)
