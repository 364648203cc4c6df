"""How the party's stash looks."""

from bot.services.inventory.stash import Stash, money_label
from cogs.inventory import item_commands
from cogs.ui.markup import bold, join, labelled, md, small
from cogs.ui.message import Message, paged, private
from rules.language import _, figure


def show(stash: Stash, page: int = 0) -> Message:
    """List the money, then the items."""
    rows = [
        *(labelled(money_label(game), figure(amount)) for game, amount in stash.money.items() if amount),
        *(join([bold(item.name), item.details], " ") for item in stash.items),
    ]
    words, buttons = paged(
        md("### {}", _("Stash")), rows or [_("The stash is empty.")], item_commands.ShowStash, page
    )
    how = _("Put in: /money or /item give, with to:Stash. Take out: the same, with character:Stash.")
    return private(words, small(how), buttons, replaces=True)
