"""How open things are listed: who each waits for, and the buttons that answer it."""

from bot.services.core.entities import Record
from bot.services.core.shown_records import RecordState
from bot.services.faith.confrontations import Standing
from bot.services.faith.milestones import Board
from bot.services.play.approvals import Asked
from bot.services.play.tracker import Tracker
from bot.services.play.waiting import PAGE, Open, Waiting
from bot.services.rbf.checks import Rolled
from bot.services.rbf.group_checks import Called
from cogs.ui.markup import Md, bold, join, lines, md, member, small
from cogs.ui.message import Block, Button, Message, Tone, turning
from cogs.views.faith import confrontations
from cogs.views.rbf import group_checks, rolls
from rules import text
from rules.language import _, ngettext


def _answers(route: str, number: int) -> list[Button]:
    return [
        Button(_("Approve"), (route, number, 1), "success"),
        Button(_("Decline"), (route, number, 0), "danger"),
    ]


def _roll(rolled: Rolled) -> Md:
    foe = rolled.foe or _("an enemy")
    if rolled.record.value.check.role == "defense":
        return md(_("**{name}** has not yet taken the hit from {foe}."), name=rolled.name, foe=foe)
    return md(_("**{name}** hit {foe}, and the damage is not applied yet."), name=rolled.name, foe=foe)


def _confrontation(standing: Standing) -> Md:
    play, (actor, opponent) = standing.record.value.play, standing.names
    if play.open:
        return md(_("**{actor}** is in a confrontation with {opponent}."), actor=actor, opponent=opponent)
    winner, loser = (opponent, actor) if play.winner else (actor, opponent)
    return md(_("**{winner}** beat {loser}, and the damage is not applied yet."), winner=winner, loser=loser)


def _described(state: RecordState) -> tuple[Md, list[Button]]:
    match state:
        case Rolled():
            return _roll(state), rolls.next_steps(state)
        case Standing():
            return _confrontation(state), confrontations.next_steps(state)
        case Called():
            words = md(_("The GM called for a **{skill}** roll."), skill=state.record.value.skill)
            return words, group_checks.next_steps(state)
        case Board():
            again = Button(_("Show the milestone"), ("post_again", state.record.number), "primary")
            return md(_("A **milestone** has awards left to give.")), [again]
        case Asked():
            asked = state.request.value
            sentence = _("**{name}** asks to buy **{what}** for {cost} XP.")
            words = md(sentence, name=state.name, what=asked.label, cost=asked.cost)
            return words, _answers("purchase", state.request.number)
        case Record():
            words = md(_("**{name}** needs a GM’s approval to join."), name=state.value.sheet["name"])
            return words, [*_answers("admit", state.number), Button(_("Sheet"), ("applicant", state.number))]


def _blocks(thing: Open) -> list[Block]:
    words, buttons = _described(thing.state)
    players = dict.fromkeys(
        each.row.owner_id for each in thing.waits_for if not (each.is_npc or isinstance(thing.state, Board))
    )
    if isinstance(thing.state, Rolled | Standing) and not players and not _is_open(thing.state):
        who = _("the attacker or a GM")
    else:
        who = join(map(member, players), ", ") or _("a GM")
    return [lines(words, small(md(_("Waiting for {who}"), who=who))), buttons]


def _is_open(state: Rolled | Standing) -> bool:
    return isinstance(state, Standing) and state.record.value.play.open


def _initiative(fight: Tracker) -> list[Block]:
    names = text.listing((text.clip(name, 24) for name in fight.awaited), most=6)
    return [
        md(_("**Initiative** needs a card from {names}."), names=names),
        [
            Button(_("My hand"), ("fight_hand",), "primary"),
            Button(_("Start the round (GM)"), ("turn", fight.token)),
        ],
    ]


def show(waiting: Waiting) -> Message:
    """List a page of all that is open, in private."""
    count = waiting.total + (1 if waiting.initiative else 0)
    heading = ngettext("{count} thing is waiting", "{count} things are waiting", count).format(count=count)
    more = (waiting.page + 1) * PAGE < waiting.total
    blocks = [
        md("### {}", heading) if count else _("Nothing is waiting for anyone."),
        *(_initiative(waiting.initiative) if waiting.initiative else ()),
        *(block for thing in waiting.things for block in _blocks(thing)),
        turning(("waiting",), waiting.page, more=more, words=(_("Previous"), _("Next"))),
    ]
    tone = Tone.WAITING if count else Tone.PLAIN
    return Message(blocks, tone, private=True, replaces=True, waiting_page=waiting.page)


def damage_owed(owed: Waiting) -> Message:
    """Remind the table of the damage that has been neither applied nor waived."""
    rest = owed.total - len(owed.things)
    more = ngettext("/waiting has {count} more.", "/waiting has {count} more.", rest).format(count=rest)
    blocks = (block for thing in owed.things for block in _described(thing.state))
    return Message([bold(_("Damage still to apply")), *blocks, small(more if rest else "")], Tone.WAITING)
