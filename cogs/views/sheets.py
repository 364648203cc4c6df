"""The parts of a sheet that every game has."""

from cogs.ui.markup import labelled, md
from cogs.views import game_views
from cogs.views.sections import section
from rules import conditions
from rules.language import _
from rules.sheet import Sheet


def body(game: str, sheet: Sheet) -> list[str]:
    """Give all of a sheet below its name. Conditions follow the first of a game's numbers, its health."""
    numbers = game_views.of(game).numbers(sheet)
    items = (md("• {}", f"{i.name} ({i.details})" if i.details else i.name) for i in sheet.items)
    return [
        *numbers[:1],
        labelled(_("Conditions"), *conditions.labels(sheet)),
        *numbers[1:],
        section(_("Gear"), *items),
        section(_("Concept"), sheet.concept),
        section(_("Goal"), sheet.goal),
        section(_("Notes"), sheet.notes),
    ]
