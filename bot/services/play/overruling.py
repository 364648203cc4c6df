"""The GM's last word: on sheets, on the catalogue and on the settings."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from bot.services.core import ledger, roster
from bot.services.core.entities import Character
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from rules import homebrew, text
from rules.errors import RuleError
from rules.faith.catalogue import SKILL_NAMES
from rules.fields import checked, dump
from rules.house_rules import House, Options
from rules.language import _
from rules.overrule import label
from rules.rbf.catalogue import ALIASES
from rules.rbf.sheet import Sheet as RbfSheet


async def overrule(table: GameTable, name: str, field: str, value: str, reason: str | None) -> Receipt:
    """Set any field of any sheet, in the open."""
    table.require_gm()
    character = await roster.find(table, name)
    setters = character.kind.setters(character.sheet, table.house)
    spaced = {name: skill for name, skill in (ALIASES | SKILL_NAMES).items() if skill in setters}
    spaced |= {key.replace("_", " "): key for key in setters}
    key = text.exact(field, setters) or text.find(field.replace("_", " "), spaced, "field")
    if (changed := setters[key](value)) == character.sheet:
        raise RuleError(f"That leaves {character.name} as they are.")
    character.sheet = changed
    return await ledger.record(table, _("GM set {field}").format(field=label(key)), reason)


def _follow(character: Character, entry: str, old: House, new: House) -> None:
    """Bring a sheet's copy of an entry up to date. A note that the player wrote is not cleared."""
    game, sheet = character.game, character.sheet
    was, owned = old.talents.get(entry) or old.upgrades.get(entry), text.exact(entry, game.talents(sheet))
    if was and owned and game.annotate(sheet, owned, was.note) == sheet:
        sheet = game.annotate(sheet, owned, "")
    character.sheet = game.adopt(sheet, entry, new)


def _has(character: Character, entry: str) -> bool:
    skills = character.sheet.skills if isinstance(character.sheet, RbfSheet) else ()
    return bool(text.exact(entry, [*character.game.talents(character.sheet), *skills]))


async def brew(table: GameTable, edit: Callable[[House], tuple[House, str]]) -> Receipt:
    """Add or change an entry of the catalogue. Sheets that have it follow."""
    table.require_gm()
    house, entry = edit(old := table.house)
    table.campaign.house = house = checked(House, dump(house))
    for character in await roster.everyone(table):
        _follow(character, entry, old, house)
    return await ledger.record(table, f"Homebrew: {entry}")


async def unbrew(table: GameTable, name: str) -> Receipt:
    """Remove or hide an entry. Sheets go back to the default one or, if there is none, keep their copy."""
    table.require_gm()
    table.campaign.house, entry = homebrew.remove(old := table.house, name)
    has_default = entry in homebrew.removable(table.house)
    for character in await roster.everyone(table):
        if has_default:
            _follow(character, entry, old, table.house)
        elif _has(character, entry):
            table.remark(
                character, _("Keeps {entry} as it is. /gm set can take it away.").format(entry=entry)
            )
    return await ledger.record(table, f"Homebrew removed: {entry}")


async def house(table: GameTable) -> House:
    """Look at the settings and the homebrew."""
    return table.house


async def configure(table: GameTable, changes: Mapping[str, object]) -> Receipt:
    """Change some settings."""
    table.require_gm()
    options = checked(Options, dump(table.house.options) | dict(changes))
    if options.decisive_margin > options.critical_margin:
        raise RuleError("The decisive margin cannot be above the critical one.")
    table.campaign.house = replace(table.house, options=options)
    return await ledger.record(table, "Settings")
