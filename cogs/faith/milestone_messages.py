"""How a milestone's board and forms look."""

from bot.services.faith.milestones import Ballot, Board
from cogs.faith import milestone_buttons
from cogs.log import receipts
from cogs.ui.markup import bold, join, labelled, lines, md, member, quoted, small
from cogs.ui.message import Block, Button, Dialog, Message, Tone
from rules import limits, text
from rules.language import _, ngettext, term
from rules.sheets.builder_steps import Blank, Form

# The choice in the GM's form that gives nothing.
SKIP = "-"


def board(found: Board) -> list[Message]:
    """Show a milestone's nominations, and announce an award."""
    milestone, number = found.record.value, found.record.number
    advice = _("Name each character’s best moment, and a skill. The GM then picks.")
    completed = text.listing((each.name for each in found.completed), most=10)
    blocks: list[Block] = [lines(md("### {}", _("Milestone")), labelled(_("Completed:"), completed), advice)]
    for who, name in found.names.items():
        named = (
            small(term(each.skill), quoted(each.moment), member(each.member))
            for each in milestone.nominations
            if each.character == who
        )
        awarded, short = milestone.awarded.get(who), text.clip(name, 24)
        buttons = [
            Button(
                _("Nominate {name}").format(name=short),
                milestone_buttons.AskNomination(number, who),
                "primary",
            ),
            Button(_("Award {name} (GM)").format(name=short), milestone_buttons.AskAward(number, who)),
        ]
        blocks += [lines(join([bold(name), awarded], ": "), *named), [] if awarded else buttons]
    if found.left_out:
        names = text.listing(found.left_out)
        blocks.append(small(_("Left out, as they are not playing: {names}.").format(names=names)))
    if milestone.awarded:
        blocks.append([Button(_("Refresh"), milestone_buttons.ShowBoard(number))])
    tone = Tone.GOOD if found.names.keys() <= milestone.awarded.keys() else Tone.WAITING
    return [
        Message(blocks, tone, replaces=True, subject=found.record.reference),
        *receipts.if_any(found.receipt),
    ]


def nomination_form(ballot: Ballot, number: int, who: int) -> Dialog:
    """Ask a player for a moment and a skill."""
    blanks = [
        Blank("moment", _("Their best moment"), limits.NOTE),
        Blank("skill", _("The skill that should go up"), options=list(ballot.skills)),
    ]
    title = _("Nominate {name}").format(name=ballot.name)
    return Dialog(Form("nominate", title, blanks), milestone_buttons.Nominate(number, who))


def award_form(ballot: Ballot, number: int, who: int) -> Dialog:
    """Ask a GM for the skill and the XP. The skill with the most votes is picked already."""
    labels = {
        name: ngettext("{skill} · {votes} vote", "{skill} · {votes} votes", votes).format(
            skill=term(name), votes=votes
        )
        for name, votes in ballot.skills.items()
        if votes
    }
    skills, favourite = [*ballot.skills, SKIP], next(iter(labels), "")
    labels[SKIP] = _("Skip them: no skill and no XP")
    blanks = [
        Blank("skill", _("The skill that goes up"), default=favourite, options=skills, labels=labels),
        Blank("xp", _("XP"), default="1", options=("1", "2")),
    ]
    title = _("Award {name}").format(name=ballot.name)
    return Dialog(Form("milestone", title, blanks), milestone_buttons.Award(number, who))
