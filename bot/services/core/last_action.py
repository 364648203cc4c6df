"""What each member did last in a campaign, which is what a bare `/undo` acts on."""

from dataclasses import dataclass
from typing import Literal

from bot.storage.models import CampaignRow
from rules import limits
from rules.fields import Total, dump, load

# `entry` and `record` have a number.
# `cards` is a move that leaves none of them, and `pass` is in a confrontation.
ActionKind = Literal["entry", "record", "cards", "pass"]


@dataclass(frozen=True)
class LastAction:
    """One member's latest action.

    `revision` is its record's afterwards, and `entries` how long the log was by then.
    `unseen` is set when it was saved, but Discord showed the member nothing.
    """

    kind: ActionKind
    number: int = 0
    revision: Total = 0
    entries: Total = 0
    unseen: bool = False


def read(campaign: CampaignRow, member: int | None) -> LastAction | None:
    """Give a member's latest action, if one is known."""
    stored = campaign.last_actions.get(str(member))
    return load(LastAction, stored) if stored else None


def write(campaign: CampaignRow, member: int, action: LastAction | None) -> None:
    """Store a member's latest action, or forget it. Those who have been idle longest make room."""
    others = [pair for pair in campaign.last_actions.items() if pair[0] != str(member)]
    mine = [(str(member), dump(action))] if action else []
    campaign.last_actions = dict([*others, *mine][-limits.REMEMBERED_MEMBERS :])
