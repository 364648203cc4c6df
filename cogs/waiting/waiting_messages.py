"""How open things are listed: who each waits for, and the buttons that answer it."""

from functools import partial

from bot.services.characters.approvals import Asked
from bot.services.core.entities import Character, Record
from bot.services.core.shown_records import RecordState
from bot.services.core.waiting import PAGE, Open, Waiting
from bot.services.fights.tracker import Tracker
from bot.services.health.offers import Offered
from cogs import game_views
from cogs.characters import character_commands, character_messages, purchase_messages, sheet_commands
from cogs.fights import fight_commands, tracker_messages
from cogs.game_views import Summary
from cogs.health import offer_messages
from cogs.ui.markup import bold, join, lines, md, member, small
from cogs.ui.message import Block, Button, Message, Tone, turning
from cogs.waiting import waiting_commands
from rules.language import _, ngettext


def _summary(state: RecordState) -> Summary | None:
    match state:
        case Asked():
            buttons = character_messages.answers(partial(sheet_commands.DecidePurchase, state.request.number))
            return Summary(purchase_messages.asks_to_buy(state), buttons)
        case Offered():
            return offer_messages.summary(state)
        case Record():
            said = (
                _("An update to **{name}** needs a GM’s approval.")
                if state.character
                else _("**{name}** needs a GM’s approval to join.")
            )
            words = md(said, name=state.value.sheet["name"])
            sheet = Button(_("Sheet"), character_commands.ShowApplicant(state.number))
            return Summary(
                words, [*character_messages.answers(partial(character_commands.Admit, state.number)), sheet]
            )
    views = game_views.showing(state)
    return views.summary(state) if views else None


def _who(characters: list[Character], otherwise: str = "") -> str:
    if players := dict.fromkeys(each.owner_id for each in characters if not each.is_npc):
        return md(_("Waiting for {players}"), players=join(map(member, players), ", "))
    return otherwise or _("Waiting for a GM")


def _blocks(thing: Open) -> list[Block]:
    if (summary := _summary(thing.state)) is None:
        return []
    who = _who([] if summary.gm_only else thing.waits_for, summary.waits_for)
    return [lines(summary.words, small(who)), summary.buttons]


def _fight(fight: Tracker) -> list[Block]:
    """Say whom the fight waits for, with the buttons that move it on."""
    views, current = game_views.of(fight.fight.game), fight.current
    if fight.undefended:
        return [tracker_messages.attacks(fight), views.defense_buttons(fight)]
    if current:
        words = md(_("It is **{name}**’s turn."), name=current.name)
        repost = Button(_("Show the fight"), fight_commands.Repost(), "primary")
        return [lines(words, small(_who([current]))), [repost, tracker_messages.end_turn(fight)]]
    if fight.awaited and (summary := views.initiative_summary(fight)):
        return [summary.words, [*summary.buttons, tracker_messages.start_round(fight)]]
    if any(each.able for each in fight.combatants):
        return [
            lines(_("The round is ready to start."), small(_who([]))),
            [tracker_messages.start_round(fight)],
        ]
    return [lines(_("Nobody in the fight can act."), small(_who([]))), [tracker_messages.end_fight(fight)]]


def show(waiting: Waiting) -> Message:
    """List a page of all that is open, in private."""
    count = waiting.total + (len(waiting.fight.undefended) or 1 if waiting.fight else 0)
    heading = ngettext("{count} thing is waiting", "{count} things are waiting", count).format(count=count)
    more = (waiting.page + 1) * PAGE < waiting.total
    blocks = [
        md("### {}", heading) if count else _("Nothing is waiting for anyone."),
        *(_fight(waiting.fight) if waiting.fight else ()),
        *(block for thing in waiting.things for block in _blocks(thing)),
        turning(waiting_commands.ShowWaiting, waiting.page, more=more, words=(_("Previous"), _("Next"))),
    ]
    tone = Tone.WAITING if count else Tone.PLAIN
    return Message(blocks, tone, private=True, replaces=True, waiting_page=waiting.page)


def damage_owed(owed: Waiting) -> Message:
    """Remind the table of the damage that has been neither applied nor waived."""
    rest = owed.total - len(owed.things)
    more = ngettext("/waiting has {count} more.", "/waiting has {count} more.", rest).format(count=rest)
    blocks: list[Block] = []
    for summary in filter(None, (_summary(thing.state) for thing in owed.things)):
        blocks += [summary.words, summary.buttons]
    return Message([bold(_("Damage still to apply")), *blocks, small(more if rest else "")], Tone.WAITING)
