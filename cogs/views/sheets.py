"""How each game's sheet looks. A game adds a module here, and a line to `LOOKS`."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from cogs.ui.markup import Md, labelled, md
from cogs.ui.message import Button
from cogs.views.faith import sheet as faith
from cogs.views.rbf import sheet as rbf
from rules.sheet import Sheet


class Look(NamedTuple):
    """A game's line on who a character is, its lines of numbers, and its quickest actions."""

    identity: Callable[[Any], list[str]]
    numbers: Callable[[Any], Sequence[str]]
    buttons: Callable[[Any, int], list[Button]]
    # Where a message that everyone sees needs other buttons than the sheet does.
    shared_buttons: Callable[[Any, int], list[Button]] | None = None

    def public_buttons(self, sheet: Sheet, number: int) -> list[Button]:
        """Give the quickest actions for a message that everyone sees."""
        return (self.shared_buttons or self.buttons)(sheet, number)


LOOKS = {
    "rbf": Look(rbf.identity, rbf.numbers, rbf.buttons),
    "faith": Look(faith.identity, faith.numbers, faith.buttons, faith.shared_buttons),
}


def body(game: str, sheet: Sheet) -> list[str]:
    """Give all of a sheet below its name."""
    items: list[str] = [md("• {}", f"{i.name} ({i.details})" if i.details else i.name) for i in sheet.items]
    return [
        labelled("Conditions", *sheet.conditions),
        *LOOKS[game].numbers(sheet),
        *[Md("**Gear**")] * bool(items),
        *items,
        labelled("Concept", sheet.concept),
        labelled("Goal", sheet.goal),
        labelled("Notes", sheet.notes),
    ]
