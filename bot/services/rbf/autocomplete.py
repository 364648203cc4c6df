"""What autocomplete offers in RBF alone."""

from bot.services.core.game_table import GameTable
from bot.services.play.autocomplete import Details
from rules.language import term


def categories(table: GameTable) -> Details:
    """Give the category of each of the campaign's skills."""
    return {name: term(category) for name, category in table.house.book.skills.items()}


async def listed_skills(table: GameTable, _name: str | None) -> Details:
    """Offer the campaign's skills."""
    return categories(table)


async def listed_talents(table: GameTable, _name: str | None) -> Details:
    """Offer the campaign's talents."""
    return {name: term(talent.category) for name, talent in table.house.book.talents.items()}
