"""How the builder looks: the character so far, then the question."""

from dataclasses import replace

from bot.services.characters.builder import Screen
from cogs.characters import builder_buttons, character_messages, sheet_messages
from cogs.ui.markup import bold, lines, small
from cogs.ui.message import Button, Message, Tone, private
from rules.language import _
from rules.sheets.builder_steps import UNNAMED


def show(screen: Screen) -> Message:
    """Show a draft and its next step."""
    draft, step, game = screen.draft, screen.step, screen.game.key
    at, named = (draft.number, draft.revision), screen.sheet.name != UNNAMED
    wanted = "" if named else "story"
    buttons = [Button(_("Finish"), builder_buttons.Finish(*at), "success")] if step.last and named else []
    buttons += [
        Button(
            form.title,
            builder_buttons.OpenForm(*at, form.key),
            "primary" if form.key == wanted else "secondary",
        )
        for form in step.forms
    ]
    if step.skip:
        buttons.append(Button(step.skip, builder_buttons.Skip(*at)))
    if draft.value.answered:
        buttons += [
            Button(_("Back"), builder_buttons.Back(*at)),
            Button(_("Start over"), builder_buttons.Back(*at, to_start=True)),
        ]
        sheet = screen.sheet if named else replace(screen.sheet, name=_(UNNAMED))
        so_far = lines(character_messages.heading(game, sheet), *sheet_messages.body(game, screen.sheet))
    else:
        so_far = bold(_("A new {game} character").format(game=screen.game.title))
    return private(
        so_far,
        lines(small(screen.notice), bold(f"➜ {step.prompt}"), step.hint),
        *(character_messages.select(menu, builder_buttons.Pick(*at, menu.key)) for menu in step.menus),
        buttons,
        character_messages.select(step.changes, builder_buttons.Pick(*at, step.changes.key))
        if step.changes
        else "",
        replaces=True,
    )


def start_over(screen: Screen) -> Message:
    """Ask before every choice is cleared."""
    at = screen.draft.number, screen.draft.revision
    buttons = [
        Button(_("Keep my choices"), builder_buttons.ShowDraft(*at), "primary"),
        Button(_("Clear them"), builder_buttons.Back(*at, to_start=True, sure=True), "danger"),
    ]
    question = _("Start over? That clears every choice. The name and the story stay.")
    return private(question, buttons, tone=Tone.WAITING, replaces=True)
