"""A GM's changes to the campaign's lists and settings."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from bot.services.core import game_hooks, ledger, roster
from bot.services.core.entities import Character
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.inventory import gear
from bot.services.undo import undo
from bot.services.undo.undo import Undoing
from rules import homebrew, language, text
from rules.errors import RuleError
from rules.fields import checked, dump
from rules.house_rules import House, Options
from rules.language import _, term
from rules.overrule import is_clear


def _follow(character: Character, entry: str, old: House, new: House) -> None:
    """Bring a sheet's copy of an entry up to date. A note that the player wrote is not cleared."""
    game, sheet = character.game, character.sheet
    was, owned = old.talents.get(entry) or old.upgrades.get(entry), text.exact(entry, game.talents(sheet))
    if was and owned and game.annotate(sheet, owned, was.note) == sheet:
        sheet = game.annotate(sheet, owned, "")
    character.sheet = game.adopt(sheet, entry, new)


def _has(character: Character, entry: str) -> bool:
    skills = game_hooks.of_character(character).homebrew_skills(character.sheet)
    return bool(text.exact(entry, [*character.game.talents(character.sheet), *skills]))


async def update_sheets(table: GameTable, entry: str, old: House) -> None:
    """Update each sheet's copy of an entry that has changed. If it is no longer listed, they keep it."""
    listed = entry in homebrew.for_sheets(table.house)
    async for character in table.one_by_one(await roster.everyone(table)):
        if listed:
            _follow(character, entry, old, table.house)
        elif _has(character, entry):
            said = _("Keeps {entry} as it is. /gm set can take it away.")
            table.remark(character, said.format(entry=term(entry)))


async def brew(table: GameTable, edit: Callable[[House], tuple[House, str]]) -> Receipt:
    """Add or change an entry of the catalogue. Sheets that have it follow."""
    table.require_gm()
    house, entry = edit(old := table.house)
    table.campaign.house = checked(House, dump(house))
    await update_sheets(table, entry, old)
    return await ledger.record(table, _("Homebrew: {entry}").format(entry=term(entry)))


async def set_price(table: GameTable, name: str, given: dict[str, object]) -> Receipt:
    """Add or change an item of the price list. What characters own stays as it is."""
    table.require_gm()
    if (skill := str(given.get("skill", ""))) and not is_clear(skill):
        given = given | {"skill": text.find(skill, gear.skill_names(table, None), _("skill"))}
    table.campaign.house, entry = homebrew.edit_price(table.house, name, given)
    return await ledger.record(table, _("Price list: {entry}").format(entry=entry))


async def unbrew(table: GameTable, name: str) -> Receipt:
    """Remove or hide an entry. Sheets go back to the default one or, if there is none, keep their copy."""
    table.require_gm()
    table.campaign.house, entry = homebrew.remove(old := table.house, name)
    await update_sheets(table, entry, old)
    return await ledger.record(table, _("Homebrew removed: {entry}").format(entry=term(entry)))


async def house(table: GameTable) -> House:
    """Look at the settings and the homebrew."""
    return table.house


async def configure(table: GameTable, changes: Mapping[str, object]) -> Receipt:
    """Change some settings."""
    table.require_gm()
    options = checked(Options, dump(table.house.options) | dict(changes))
    if options == table.house.options:
        raise RuleError(_("The settings are like that already. Nothing was changed."))
    if options.decisive_margin > options.critical_margin:
        raise RuleError(_("The decisive margin cannot be above the critical one."))
    table.campaign.house = replace(table.house, options=options)
    language.use(options.language)
    return await ledger.record(table, _("Settings"))


@undo.undone.subscribe
async def _follow_undo(table: GameTable, undoing: Undoing) -> None:
    """Have the sheets that took a homebrew entry after its change follow the undo too."""
    fields = (field.partition(".") for field in undoing.fields_of(table.campaign))
    edited = {name for key, _dot, name in fields if key in ("skills", "talents", "upgrades")}
    for name in sorted(edited | (set(undoing.house.hidden) ^ set(table.house.hidden))):
        await update_sheets(table, name, undoing.house)


async def suggest_entries(table: GameTable, _name: str | None) -> dict[str, str]:
    """Offer the entries of the campaign's lists."""
    return dict.fromkeys(homebrew.removable(table.house), "")
