"""How an offer looks, from when it is made until everyone has answered."""

from dataclasses import replace

from bot.services.core.ledger import Receipt
from bot.services.health import health
from bot.services.health.offer_types import Answer, Treatment
from bot.services.health.offers import Offered
from cogs.health import health_commands
from cogs.log import receipts
from cogs.ui import views
from cogs.ui.markup import Md, lines, md, member, small
from cogs.ui.message import Block, Button, Message, Reply, Tone, in_place
from cogs.ui.views import Summary, View
from rules import text
from rules.language import _, term


def _what(treatment: Treatment) -> str:
    condition, facts = term(treatment.condition), ", ".join(treatment.effect.facts)
    if treatment.deed == "add_condition":
        return f"{condition} ({facts})" if facts else condition
    if treatment.deed == "remove_condition":
        return _("no longer {name}").format(name=condition)
    pierce = _("pierce {amount:,}").format(amount=treatment.pierce) if treatment.pierce else ""
    said = health.headline(treatment.hit, "healing" if treatment.deed == "heal" else "damage")
    return ", ".join(filter(None, [said, pierce, treatment.device]))


def _names(offered: Offered, answer: Answer | None = None) -> str:
    answers = offered.record.value.answers
    return text.listing(each.name for each in offered.characters if answer in (None, answers[each.number]))


def _heading(offered: Offered, answer: Answer | None = None) -> Md:
    names, what = _names(offered, answer) or "—", _what(offered.record.value.treatment)
    return md(_("Offer for **{names}**: {what}"), names=names, what=what)


def _buttons(offered: Offered) -> list[Button]:
    number = offered.record.number
    accept = [] if offered.blocked else [Button(_("Accept"), health_commands.Accept(number), "success")]
    return [*accept, Button(_("Decline"), health_commands.Decline(number))]


def summary(offered: Offered) -> Summary:
    """Put an offer in a line, for `/waiting`."""
    return Summary(lines(_heading(offered, "waiting"), small(offered.blocked)), _buttons(offered))


def show(offered: Offered) -> Message:
    """Show what accepting has done so far, and who has still to answer."""
    sentences: dict[Answer, str] = {
        "waiting": _("Waiting for an answer for {names}, from their player or a GM."),
        "declined": _("Declined for {names}."),
        "withdrawn": _("Withdrawn for {names}."),
    }
    states = [said.format(names=names) for key, said in sentences.items() if (names := _names(offered, key))]
    maker = small(md(_("Offered by {member}"), member=member(offered.record.member_id)))
    blocks: list[Block] = [block for each in offered.receipts for block in receipts.show(each).blocks]
    words = lines(_heading(offered), *states, small(offered.blocked), maker)
    blocks.append(words if states or not blocks else maker)
    if offered.record.prompt:
        blocks.append(_buttons(offered))
    return Message(
        blocks, Tone.WAITING if offered.record.prompt else Tone.PLAIN, subject=offered.record.reference
    )


def made(result: Receipt | Offered) -> Message:
    """Announce a change, with a button that shows a GM any NPC's numbers. For an offer, ask the players."""
    if isinstance(result, Offered):
        return replace(show(result), pings=result.pings)
    if not any(line.secret for line in result.lines):
        return receipts.show(result)
    return receipts.show(result, [Button(_("GM: numbers"), health_commands.ShowEntryNumbers(result.id))])


def answered(offered: Offered, *, privately: bool) -> Reply:
    """Bring the clicked offer up to date. A private list of offers follows by itself."""
    return [] if privately else in_place(show(offered))


views.register(Offered, View(show, summary))
