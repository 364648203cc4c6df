"""How open things are listed: who each waits for, and the buttons that answer it."""

from collections.abc import Sequence
from functools import partial

from bot.services.core import prompts
from bot.services.core.game_table import GameTable
from bot.services.core.posted.reminders import Reminder
from bot.services.core.prompts import PAGE, Open, Owed
from bot.services.core.references import ANY_ACTION
from cogs.ui import views
from cogs.ui.markup import Md, bold, join, lines, md, member, small
from cogs.ui.message import Block, Button, Message, Tone, turning
from cogs.ui.views import Summary, View
from cogs.waiting import waiting_commands
from rules.language import _, ngettext


def players(thing: Open) -> tuple[int, ...]:
    """List the players whom a thing waits for. With none, it waits for a GM."""
    if (summary := views.summary(thing.state)) is None or summary.gm_only:
        return ()
    owners = (each.owner_id for each in thing.waits_for) if summary.players is None else summary.players
    return tuple(dict.fromkeys(filter(None, owners)))


def since(time: int) -> Md:
    """Say when something began to wait, in words that Discord keeps up to date."""
    return md(_("the wait began {when}"), when=Md(f"<t:{time}:R>"))


def nudge_button(record: int, time: int) -> Button:
    """Offer to ping whoever a record has waited for since some time."""
    return Button(_("Nudge"), waiting_commands.Nudge(record, time))


def _who(thing: Open, summary: Summary) -> Md:
    who = views.waiting_for(players(thing)) or summary.waits_for or _("Waiting for a GM")
    return small(who, since(thing.since))


def _blocks(thing: Open) -> list[Block]:
    if (summary := views.summary(thing.state)) is None:
        return []
    nudge = [] if thing.record.value.is_secret else [nudge_button(thing.record.number, thing.since)]
    return [lines(summary.words, _who(thing, summary)), [*summary.buttons, *nudge]]


def reminder(due: Sequence[Reminder], heading: str = "") -> Message:
    """Ping members about what waits for them, or for their players."""
    pinged = tuple(dict.fromkeys(who for each in due for who in each.members))
    summaries = ((each.thing, views.summary(each.thing.state)) for each in due[:PAGE])
    told = (lines(summary.words, _who(thing, summary)) for thing, summary in summaries if summary)
    first = join([*map(member, pinged), heading or _("The table is still waiting.")], " ")
    button = Button(_("What is waiting"), waiting_commands.ShowWaiting(0), "primary")
    return Message([lines(first, *told, _rest(len(due) - PAGE)), [button]], Tone.WAITING, pings=pinged)


def _rest(count: int) -> Md:
    more = ngettext("/waiting has {count} more.", "/waiting has {count} more.", count).format(count=count)
    return small(more if count > 0 else "")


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
    return Message(blocks, tone, private=True, replaces=True, subject=ANY_ACTION, redraw=partial(show, page))


def _damage_owed(owed: Owed) -> Message:
    """Remind the table of the damage that has been neither applied nor waived."""
    blocks: list[Block] = []
    for summary in filter(None, (views.summary(thing.state) for thing in owed.things)):
        blocks += [summary.words, summary.buttons]
    return Message(
        [bold(_("Damage still to apply")), *blocks, _rest(owed.total - len(owed.things))], Tone.WAITING
    )


views.register(Owed, View(_damage_owed))
