"""How open things are listed: who each waits for, and the buttons that answer it."""

from functools import partial

from bot.services.core import prompts
from bot.services.core.game_table import GameTable
from bot.services.core.prompts import PAGE, Open, Owed
from bot.services.core.references import WAITING
from cogs.ui import views
from cogs.ui.markup import bold, lines, md, small
from cogs.ui.message import Block, Message, Tone, turning
from cogs.ui.views import View
from cogs.waiting import waiting_commands
from rules.language import _, ngettext


def _blocks(thing: Open) -> list[Block]:
    if (summary := views.summary(thing.state)) is None:
        return []
    players = [] if summary.gm_only else [each.owner_id for each in thing.waits_for if not each.is_npc]
    who = views.waiting_for(players) or summary.waits_for or _("Waiting for a GM")
    return [lines(summary.words, small(who)), summary.buttons]


async def show(page: int, table: GameTable) -> Message:
    """List a page of all that is open, in private."""
    waiting = await prompts.everything(table, page)
    count, page = waiting.total, waiting.page
    heading = ngettext("{count} thing is waiting", "{count} things are waiting", count).format(count=count)
    more = (page + 1) * PAGE < count
    blocks = [
        md("### {}", heading) if count else _("Nothing is waiting for anyone."),
        *(block for thing in waiting.things for block in _blocks(thing)),
        turning(waiting_commands.ShowWaiting, page, more=more, words=(_("Previous"), _("Next"))),
    ]
    tone = Tone.WAITING if count else Tone.PLAIN
    return Message(blocks, tone, private=True, replaces=True, subject=WAITING, redraw=partial(show, page))


def _damage_owed(owed: Owed) -> Message:
    """Remind the table of the damage that has been neither applied nor waived."""
    rest = owed.total - len(owed.things)
    more = ngettext("/waiting has {count} more.", "/waiting has {count} more.", rest).format(count=rest)
    blocks: list[Block] = []
    for summary in filter(None, (views.summary(thing.state) for thing in owed.things)):
        blocks += [summary.words, summary.buttons]
    return Message([bold(_("Damage still to apply")), *blocks, small(more if rest else "")], Tone.WAITING)


views.register(Owed, View(_damage_owed))
