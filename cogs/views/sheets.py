"""The parts of a sheet that every game has."""

from cogs.ui.markup import bold, labelled, md
from cogs.views import game_views
from rules.language import _, term
from rules.sheet import Sheet


def body(game: str, sheet: Sheet) -> list[str]:
    """Give all of a sheet below its name."""
    items: list[str] = [md("• {}", f"{i.name} ({i.details})" if i.details else i.name) for i in sheet.items]
    return [
        labelled(_("Conditions"), *map(term, sheet.conditions)),
        *game_views.of(game).numbers(sheet),
        bold(_("Gear")) if items else "",
        *items,
        labelled(_("Concept"), sheet.concept),
        labelled(_("Goal"), sheet.goal),
        labelled(_("Notes"), sheet.notes),
    ]
