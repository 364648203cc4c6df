"""How objectives look: each one's card, and the lists."""

from dataclasses import replace
from functools import partial

from bot.services.core.game_table import GameTable
from bot.services.objectives import objectives
from bot.services.objectives.objectives import LISTED, OPEN, Card, Listing, Move
from bot.services.objectives.record_types import Objective
from cogs.drawing import bars
from cogs.objectives import objective_commands
from cogs.ui import views
from cogs.ui.markup import Md, bold, join, lines, md, small
from cogs.ui.message import Block, Button, Message, Tone, turning
from cogs.ui.views import View
from rules.language import _, pgettext

_TONES = {"": Tone.PLAIN, "completed": Tone.GOOD, "failed": Tone.BAD}


def _progress(objective: Objective) -> str:
    outcomes = {"completed": pgettext("objective", "completed"), "failed": pgettext("objective", "failed")}
    steps = bars.steps(objective.done, objective.count) if objective.count > 1 else ""
    return join([steps, outcomes.get(objective.outcome)])


def line(objective: Objective) -> Md:
    """Give an objective's name, and how far it has come."""
    return join([bold(objective.name), _progress(objective)])


def _reward(shown: Card) -> str:
    objective = shown.record.value
    if not objective.xp or objective.outcome:
        return ""
    if not shown.pays:
        return _("counts towards a milestone")
    return (_("{amount:,} XP for each step") if objective.count > 1 else _("{amount:,} XP")).format(
        amount=objective.xp
    )


def _words(shown: Card, title: str = "") -> Md:
    objective = shown.record.value
    about = small(title, _reward(shown), _("secret") if objective.secret else "")
    return lines(bold(objective.name), _progress(objective), about)


def _buttons(shown: Card, page: int | None = None) -> list[Button]:
    record, objective = shown.record, shown.record.value

    def action(move: Move) -> objective_commands.ChangeObjective:
        return objective_commands.ChangeObjective(record.number, record.revision, move, page)

    steps = [
        Button("+1", action("up"), "primary", disabled=objective.done == objective.count),
        Button("\u22121", action("down"), disabled=not objective.done),
    ]
    ends = [Button(_("Complete"), action("complete"), "success"), Button(_("Fail"), action("fail"))]
    moves = [] if objective.outcome else [*steps, *ends] if objective.count > 1 else ends
    return [*moves, Button(_("Reveal"), action("reveal"))] if objective.secret else moves


def card(shown: Card) -> Message:
    """Show an objective with a GM's buttons, in private if it is secret."""
    record, objective = shown.record, shown.record.value
    title = _("Objective") if objective.xp else _("Counter")
    blocks: list[Block] = (
        [lines(md("~~{}~~", objective.name), small(title, _("undone")))]
        if record.removed
        else [_words(shown, title), _buttons(shown)]
    )
    # Red is for refusals, where a message is private.
    tone = Tone.PLAIN if objective.secret else _TONES[objective.outcome]
    return Message(blocks, tone, private=objective.secret, subject=record.reference)


def own(shown: Card) -> Message:
    """Show a GM their private card, which stays private once the table has its own."""
    return replace(card(shown), private=True, tone=Tone.PLAIN)


def _public(shown: Card) -> Message | None:
    return None if shown.record.value.secret else card(shown)


def known(found: Listing) -> Message | None:
    """Remind the table of the open objectives, if there are any."""
    listed = (md("- {}", line(each.record.value)) for each in found.cards)
    return Message([lines(md("### {}", _("Objectives")), *listed)], subject=OPEN) if found.cards else None


async def listing(page: int, table: GameTable) -> Message:
    """List the open objectives in private, with their buttons for a GM."""
    found = await objectives.listing(table, page)
    nothing = _("No objective is open. A GM sets one with /objective add.")
    blocks: list[Block] = [md("### {}", _("Objectives")) if found.cards else nothing]
    for each in found.cards:
        blocks += [_words(each), _buttons(each, found.page) if found.for_gm else []]
    words = _("Previous"), _("Next")
    blocks.append(turning(objective_commands.ListObjectives, found.page, more=found.more, words=words))
    return Message(blocks, private=True, replaces=True, subject=LISTED, redraw=partial(listing, found.page))


views.register(Card, View(_public, in_full=own, needed_for_play=True))
views.register(Listing, View(known))
