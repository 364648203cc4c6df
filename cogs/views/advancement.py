"""How purchases and milestones look."""

from dataclasses import replace

from bot.services.faith.milestones import Ballot, Board
from bot.services.play.approvals import Asked, Bought
from cogs.ui.markup import lines, md, member, quoted, small
from cogs.ui.message import Block, Button, Dialog, Message, Tone, in_place
from cogs.views import characters, receipts
from rules import limits, text
from rules.builder_steps import Blank, Form


def purchase(result: Bought | Asked) -> Message:
    """Announce a purchase with any choice that it opens, or ask a GM about it."""
    if isinstance(result, Bought):
        receipt = receipts.show(result.receipt, characters.choice(result.shown))
        return replace(in_place(receipt), subject=result.request)
    request, asked = result.request, result.request.value
    if result.late and asked.verdict == "approved":
        return characters.approved_already()
    words = lines(
        md("**{}** asks to buy **{}** for {} XP.", result.name, asked.label, asked.cost),
        small(quoted(asked.reason), member(request.row.member_id)),
    )
    return replace(
        characters.decision(words, ("purchase", request.number), asked.verdict), subject=request.number
    )


def board(found: Board) -> list[Message]:
    """Show a milestone's nominations, and announce an award."""
    milestone, number = found.record.value, found.record.number
    blocks: list[Block] = [
        md("### Milestone\nName each character’s best moment, and a skill. The GM then picks.")
    ]
    for who, name in found.names.items():
        named = (
            small(each.skill, quoted(each.moment), member(each.member))
            for each in milestone.nominations
            if each.character == who
        )
        awarded = milestone.awarded.get(who)
        buttons = [
            Button(f"Nominate {text.clip(name, 24)}", ("nominate_form", number, who), "primary"),
            Button(f"Award {text.clip(name, 24)} (GM)", ("milestone_form", number, who)),
        ]
        blocks += [
            lines(md("**{}**{}", name, f": {awarded}" if awarded else ""), *named),
            [] if awarded else buttons,
        ]
    blocks.append([Button("Refresh", ("milestone_board", number))] * bool(milestone.awarded))
    tone = Tone.GOOD if found.names.keys() <= milestone.awarded.keys() else Tone.WAITING
    return [Message(blocks, tone, replaces=True, subject=number), *receipts.if_any(found.receipt)]


def nomination_form(ballot: Ballot, number: int, who: int) -> Dialog:
    """Ask a player for a moment and a skill."""
    blanks = [
        Blank("moment", "Their best moment", limits.NOTE),
        Blank("skill", "The skill that should rise", options=list(ballot.skills)),
    ]
    return Dialog(Form("nominate", f"Nominate {ballot.name}", blanks), ("nominate", number, who))


def award_form(ballot: Ballot, number: int, who: int) -> Dialog:
    """Ask a GM for the skill and the XP. The most recommended skill is picked already."""
    skills = [
        name + f"{text.DETAIL}{text.count(votes, 'vote')}" * bool(votes)
        for name, votes in ballot.skills.items()
    ]
    blanks = [
        Blank(
            "skill", "The skill that rises", default=skills[0] * any(ballot.skills.values()), options=skills
        ),
        Blank("xp", "XP", default="1", options=("1", "2")),
    ]
    return Dialog(Form("milestone", f"Award {ballot.name}", blanks), ("milestone", number, who))
