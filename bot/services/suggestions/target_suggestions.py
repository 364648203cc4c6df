"""What autocomplete offers where a command takes a list of characters, the stash or a listed item."""

from bot.services.core.finding import targets
from bot.services.core.game_table import GameTable
from bot.services.inventory import gear, stash
from bot.services.inventory.stash import NAME
from bot.services.suggestions import autocomplete
from bot.services.suggestions.autocomplete import Details
from rules.homebrew_changes import reading
from rules.house_rules import House
from rules.language import _, kept_on_value


def _then(first: Details, more: Details) -> Details:
    """Add suggestions at the end. A character keeps a name that one of them also has."""
    return first | more | first


def _party() -> Details:
    return {_("party"): _("everyone who is playing")}


def _stash() -> Details:
    return {NAME: _("what the party owns together")}


async def anyone(table: GameTable, name: str | None) -> Details:
    """Offer every character and NPC, then the party, the enemies and each group of them."""
    fight = {_("enemies"): _("all who are still standing")} if table.fight else {}
    groups = dict.fromkeys(await targets.groups(table), _("the whole group"))
    return _then(await autocomplete.anyone(table, name), _party() | fight | groups)


async def players(table: GameTable, name: str | None) -> Details:
    """Offer every player character, then the party."""
    return _then(await autocomplete.players(table, name), _party())


async def awarded(table: GameTable, name: str | None) -> Details:
    """Offer every player character, then the party and the stash."""
    return _then(await players(table, name), _stash())


async def holders(table: GameTable, name: str | None) -> Details:
    """Offer those whom the caller may act for, then the stash."""
    return _then(await autocomplete.controlled(table, name), _stash())


async def receivers(table: GameTable, name: str | None) -> Details:
    """Offer every player character and the stash, but not the giver."""
    if await stash.is_named(table, name):
        return await autocomplete.players(table, name)
    return _then(await autocomplete.receivers(table, name), _stash())


async def items(table: GameTable, name: str | None) -> Details:
    """Offer what a character or the stash holds."""
    if await stash.is_named(table, name):
        return {item.name: item.details for item in (await stash.contents(table)).items}
    return await autocomplete.items(table, name)


async def conditions(table: GameTable, name: str | None) -> Details:
    """Offer the conditions that any of those named have."""
    return {each: "" for who in await targets.or_own(table, name) for each in who.sheet.conditions}


@kept_on_value
def _prices(house: House) -> tuple[Details, Details]:
    """Give the price list as players know it, and as GMs do."""
    known = {name: item.details for name, item in house.prices.items()}
    secret = {
        name: reading("secret_prices", name, each).details for name, each in house.secret_prices.items()
    }
    return known, known | secret


async def prices(table: GameTable, _name: str | None) -> Details:
    """Offer the price list."""
    return _prices(table.house)[table.is_gm]


async def item_skills(table: GameTable, name: str | None) -> Details:
    """Offer a character's skills or, for the stash, those of every game."""
    return (
        gear.every_skill(table)
        if await stash.is_named(table, name)
        else await autocomplete.skills(table, name)
    )


async def every_skill(table: GameTable, _name: str | None) -> Details:
    """Offer the skills of every game."""
    return gear.every_skill(table)
