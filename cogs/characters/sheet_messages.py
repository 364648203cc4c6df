"""The parts of a sheet that every game has."""

from collections.abc import Callable

from cogs import game_views
from cogs.drawing.sections import section
from cogs.ui.markup import labelled, md
from rules.language import _
from rules.sheets import conditions
from rules.sheets.gear import Item
from rules.sheets.sheet import Sheet


def _item(item: Item) -> str:
    return md("• {}", f"{item.name} ({item.details})" if item.details else item.name)


def body(game: str, sheet: Sheet, show_item: Callable[[Item], str] = _item) -> list[str]:
    """Give all of a sheet below its name. Conditions follow the first of a game's numbers, its health."""
    numbers = game_views.of(game).numbers(sheet)
    return [
        *numbers[:1],
        labelled(_("Conditions"), *conditions.labels(sheet)),
        *numbers[1:],
        section(_("Gear"), *map(show_item, sheet.items)),
        section(_("Concept"), sheet.concept),
        section(_("Goal"), sheet.goal),
        section(_("Notes"), sheet.notes),
    ]
