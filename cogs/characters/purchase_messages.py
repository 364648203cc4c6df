"""How a purchase looks, and any request that cannot be approved."""

from dataclasses import replace
from functools import partial

from bot.services.characters.approvals import Asked, Blocked, Bought
from bot.services.core import references
from cogs.characters import character_messages, sheet_commands
from cogs.log import receipts
from cogs.ui import views
from cogs.ui.markup import Md, lines, md, member, quoted, small
from cogs.ui.message import Button, Message, in_place
from cogs.ui.views import Summary, View
from rules.language import _


def asks_to_buy(asked: Asked) -> Md:
    """Say who wants to buy what."""
    sentence = _("**{name}** asks to buy **{what}** for {cost} XP.")
    return md(sentence, name=asked.name, what=asked.label, cost=asked.request.value.cost)


def purchase(result: Bought | Asked) -> Message:
    """Announce a purchase with any choice that it opens, or ask a GM about it."""
    if isinstance(result, Bought):
        receipt = receipts.show(result.receipt, character_messages.choice(result.shown))
        return replace(in_place(receipt), subject=references.of_record(result.request))
    request, asked = result.request, result.request.value
    if result.late and asked.verdict == "approved":
        return character_messages.approved_already()
    words = lines(
        asks_to_buy(result),
        small(quoted(asked.reason), member(request.member_id)),
    )
    return replace(
        character_messages.decision(
            words, partial(sheet_commands.DecidePurchase, request.number), asked.verdict
        ),
        subject=request.reference,
    )


def _open_request(asked: Asked) -> Summary:
    answers = character_messages.answers(partial(sheet_commands.DecidePurchase, asked.request.number))
    return Summary(asks_to_buy(asked), answers)


def _without_approve(buttons: list[Button]) -> list[Button]:
    return [each for each in buttons if each.style != "success"]


def _blocked(blocked: Blocked) -> Message | None:
    if (message := views.public(blocked.request)) is None:
        return None
    blocks = [_without_approve(each) if isinstance(each, list) else each for each in message.blocks]
    return replace(message, blocks=[blocks[0], small(blocked.why), *blocks[1:]])


def _open_and_blocked(blocked: Blocked) -> Summary | None:
    if (summary := views.summary(blocked.request)) is None:
        return None
    words = lines(summary.words, small(blocked.why))
    return summary._replace(words=words, buttons=_without_approve(summary.buttons))


views.register(Asked, View(purchase, _open_request))
views.register(Blocked, View(_blocked, _open_and_blocked))
