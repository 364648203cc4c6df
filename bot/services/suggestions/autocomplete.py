"""What autocomplete offers: each function maps values to their details. None shows an NPC's numbers."""

from collections.abc import Callable
from typing import Any

from bot.services.actions import macros
from bot.services.campaigns import campaigns
from bot.services.core import game_hooks, roster
from bot.services.core.game_table import GameTable
from bot.services.core.remembered import between_keystrokes
from bot.services.npcs import npcs
from bot.storage import queries
from rules import games
from rules.games import GAMES
from rules.language import N_, _, term
from rules.sheets.gear import Item
from rules.sheets.sheet import Sheet

Details = dict[str, str]
COMMON_DICE = dict.fromkeys(("2d8", "3d6", "4d4", "d20", "2d6"), N_("plain dice"))


async def _people(table: GameTable, wanted: Callable[[Any], bool]) -> Details:
    rows = [row for row in await queries.roll_call(table.session, table.id) if wanted(row)]
    rows.sort(key=lambda row: (row.status != "active", row.owner_id != table.caller.member_id))
    return {
        r.name: _("retired")
        if r.status == "retired"
        else GAMES[r.kind].title
        if r.kind in GAMES
        else _("NPC")
        for r in rows
    }


async def _and_saved(table: GameTable, here: Details) -> Details:
    """Add the saved and the hidden NPCs for a GM, last, so that Enter does not bring one on by mistake."""
    saved = await npcs.suggest_saved(table, None) | await npcs.suggest_hidden(table)
    return here | saved | here


async def anyone(table: GameTable, _name: str | None) -> Details:
    """Offer every character and NPC, the caller's own first."""
    return await _and_saved(table, await _people(table, lambda row: True))


async def players(table: GameTable, _name: str | None) -> Details:
    """Offer every player character."""
    return await _people(table, lambda row: row.kind in GAMES)


async def receivers(table: GameTable, name: str | None) -> Details:
    """Offer every player character but the giver."""
    giver = await roster.find_if_any(table, name)
    return await _people(table, lambda row: row.kind in GAMES and not (giver and row.number == giver.number))


async def controlled(table: GameTable, _name: str | None) -> Details:
    """Offer those whom the caller may act for."""
    here = await _people(table, lambda row: table.is_gm or row.owner_id == table.caller.member_id)
    return await _and_saved(table, here)


async def combatants(table: GameTable, _name: str | None) -> Details:
    """Offer those in the fight."""
    found = await table.numbered(table.fight.order if table.fight else ())
    return {each.name: each.kind.status(each.sheet) for each in found.values()}


async def enemies(table: GameTable, name: str | None) -> Details:
    """Offer the foes that are still standing, those in the fight first."""
    fight = table.fight
    others = (each for each in await roster.npcs(table) if not (fight and table.fight_of(each.number)))
    found = [*(await table.numbered(fight.order if fight else ())).values(), *others]
    here = {each.name: each.kind.status(each.sheet) for each in found if each.is_foe and each.able}
    return here | await npcs.suggest_hidden(table) | here if fight else await _and_saved(table, here)


async def skills(table: GameTable, name: str | None) -> Details:
    """Offer a character's skills with their levels, the trained ones first."""
    character = await roster.find_if_any(table, name)
    return game_hooks.of_character(character).suggest_skills(table, character) if character else {}


async def macros_and_skills(table: GameTable, name: str | None) -> Details:
    """Offer a character's macros, then their skills."""
    character = await roster.find_if_any(table, name)
    known = character and (table.is_gm or not character.is_npc)
    return (await macros.suggestions(table, name) if known else {}) | await skills(table, name)


async def skills_or_dice(table: GameTable, name: str | None) -> Details:
    """Offer macros and skills, then some plain dice."""
    return await macros_and_skills(table, name) | {dice: _(about) for dice, about in COMMON_DICE.items()}


async def pregens(_table: GameTable, _name: str | None) -> Details:
    """Offer the ready characters."""
    return {
        key: f"{game.title}: {sheet.name}. {term(sheet.concept)}"
        for key, (game, sheet) in games.pregens().items()
    }


@between_keystrokes
async def offers(table: GameTable, name: str | None) -> Details:
    """Offer what a character qualifies for, with prices, what they can afford first."""
    character = await roster.find(table, name)
    xp = character.sheet_as(Sheet).xp
    found = [each for each in character.game.offers(character.sheet, table.house) if not each.blocked]
    found.sort(key=lambda offer: offer.cost > xp)
    price, too_dear = _("{cost} XP"), _("{cost} XP (has {xp})")
    prices = {
        each.label: (too_dear if each.cost > xp else price).format(cost=each.cost, xp=xp) for each in found
    }
    # A suggestion shows its value through `term`, which does not know a label such as Melee 4.
    shown = {label: character.game.show_label(label) for label in prices}
    return {
        label: cost if shown[label] == term(label) else f"{shown[label]}, {cost}"
        for label, cost in prices.items()
    }


async def _items(table: GameTable, name: str | None, wanted: Callable[[Item], object]) -> Details:
    sheet = (await roster.find(table, name)).sheet_as(Sheet)
    return {item.name: item.details for item in sheet.items if wanted(item)}


async def items(table: GameTable, name: str | None) -> Details:
    """Offer a character's gear."""
    return await _items(table, name, lambda item: True)


async def weapons(table: GameTable, name: str | None) -> Details:
    """Offer the gear that does damage."""
    return await _items(table, name, lambda item: item.damage)


async def devices(table: GameTable, name: str | None) -> Details:
    """Offer the gear that has energy."""
    return await _items(table, name, lambda item: item.energy)


async def usual_conditions(table: GameTable, _name: str | None) -> Details:
    """Offer the campaign's own conditions, and those that a rule depends on."""
    own = {name: each.details for name, each in table.house.conditions.items()}
    usual = (each for hooks in game_hooks.every() for each in hooks.suggest_conditions().items())
    return own | {name: about for name, about in usual if name not in own}


async def talents(table: GameTable, name: str | None) -> Details:
    """Offer a character's talents or upgrades."""
    character = await roster.find(table, name)
    return dict.fromkeys(character.game.talents(character.sheet), "")


async def fields(table: GameTable, name: str | None) -> Details:
    """Offer a GM the fields that can be set."""
    table.require_gm()
    character = await roster.find(table, name)
    keys = sorted(character.kind.setters(character.sheet, table.house), key=lambda key: key[0].isupper())
    return {
        key: _("add one by name; -Name removes it") if key in ("talent", "upgrade") else "" for key in keys
    }


async def campaign_names(table: GameTable, _name: str | None) -> Details:
    """Offer the server's campaigns."""
    return {each.name: _("this channel's") if each.here else "" for each in await campaigns.listing(table)}


async def gods(_table: GameTable, _name: str | None) -> Details:
    """Offer the gods of any game that has some."""
    return {god: "" for hooks in game_hooks.every() for god in hooks.suggest_gods()}
