"""A GM's private list of a fight's hidden enemies, and its buttons."""

from functools import partial

from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.fights import fights, hidden, tracker
from bot.services.fights.tracker import HiddenGroup, Numbers
from cogs.log import receipts
from cogs.ui.markup import bold, join, labelled, lines, small
from cogs.ui.message import Block, Button, Message, private, turning
from cogs.ui.respond import Work, act, look
from cogs.ui.routes import Click, Interaction
from rules import text
from rules.language import _

_PAGE = 5


def _group(each: HiddenGroup) -> list[Block]:
    number, enemies = each.record.number, each.record.value
    name = f"{enemies.size} × {enemies.group.each}" if enemies.size > 1 else enemies.name
    numbers = join(
        (f"{reading.label} {reading.value}" for reading in each.numbers if reading.group == "gauge"), ", "
    )
    reveal = partial(RevealHidden, number, enemies.size)
    buttons = [
        Button(_("Reveal"), reveal(one=False), "primary"),
        *([Button(_("Reveal one"), reveal(one=True))] if enemies.size > 1 else []),
        Button(_("Remove"), RemoveHidden(number, enemies.size)),
    ]
    return [labelled(name, numbers, text.listing(enemies.at, most=4), between=" · ") or bold(name), buttons]


def show(found: Numbers, page: int = 0) -> Message:
    """Show a page of the hidden groups."""
    if not found.hidden:
        return private(_("Nobody is hidden now."), replaces=True)
    page = min(page, (len(found.hidden) - 1) // _PAGE)
    groups, more = found.hidden[page * _PAGE :][:_PAGE], len(found.hidden) > (page + 1) * _PAGE
    hint = _(
        "Players see no trace of them. Naming one in an action, even /move or /gm set, reveals that one."
    )
    return private(
        lines(bold(_("Hidden enemies")), small(hint)),
        *(block for each in groups for block in _group(each)),
        turning(partial(ShowHidden, found.fight), page, more=more, words=(_("Previous"), _("Next"))),
        replaces=True,
    )


async def _change(interaction: Interaction, work: Work[Receipt]) -> None:
    """Change who is hidden, and show the list as it is then."""

    async def both(table: GameTable) -> tuple[Receipt, Numbers]:
        return await work(table), await tracker.numbers(table)

    await act(interaction, both, lambda done: [show(done[1]), receipts.show(done[0])], private=True)


class ShowHidden(Click, name="hidden"):
    """Turn to a page of the list."""

    fight: int
    page: int

    async def run(self, interaction: Interaction) -> None:
        await look(
            interaction, lambda t: tracker.numbers(fights.choose(t, self.fight)), lambda n: show(n, self.page)
        )


class RevealHidden(Click, name="hidden_reveal"):
    """Bring a hidden group into the fight, or one of it. Its size tells a second tap."""

    number: int
    size: int
    one: bool

    async def run(self, interaction: Interaction) -> None:
        await _change(interaction, lambda t: hidden.reveal(t, self.number, self.size, one=self.one))


class RemoveHidden(Click, name="hidden_remove"):
    """Drop a hidden group."""

    number: int
    size: int

    async def run(self, interaction: Interaction) -> None:
        await _change(interaction, lambda t: hidden.remove(t, self.number, self.size))
