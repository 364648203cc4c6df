"""A GM's changes to sheets, to the catalogue and to the settings."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from bot.services.core import game_hooks, ledger, roster
from bot.services.core.entities import Character
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.inventory import gear
from rules import homebrew, language, text
from rules.errors import RuleError
from rules.fields import checked, dump
from rules.house_rules import House, Options
from rules.language import _, in_every_language, term
from rules.overrule import is_clear, label


def _field(typed: str, keys: Collection[str]) -> str:
    """Find a field by its key, or by its label in any language."""
    spaced = game_hooks.skill_aliases(keys) | {key.replace("_", " "): key for key in keys}
    words = typed.replace("_", " ")
    if whole := text.spelt(words, spaced):
        return spaced[whole]
    labels = {text.unaccented(each): key for key in keys for each in in_every_language(label, key)}
    found = labels.get(text.unaccented(words)) or text.match(words, spaced) or text.match(words, labels)
    return found or text.find(words, spaced, _("field"))


async def overrule(table: GameTable, name: str, field: str, value: str, reason: str | None) -> Receipt:
    """Set any field of any sheet, in the open."""
    table.require_gm()
    character = await roster.find(table, name)
    setters = character.kind.setters(character.sheet, table.house)
    key = _field(field, setters)
    if (changed := setters[key](value)) == character.sheet:
        raise RuleError(_("That leaves {name} as they are.").format(name=character.name))
    old, new = dump(character.sheet), dump(changed)
    if any(old[each] != new[each] for each in character.kind.health_fields):
        table.play(character, "set", field=key, value=value)
    else:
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
    skills = game_hooks.of_character(character).homebrew_skills(character.sheet)
    return bool(text.exact(entry, [*character.game.talents(character.sheet), *skills]))


async def update_sheets(table: GameTable, entry: str, old: House) -> None:
    """Update each sheet's copy of an entry that has changed. If it is no longer listed, they keep it."""
    listed = entry in homebrew.for_sheets(table.house)
    for character in await roster.everyone(table):
        if listed:
            _follow(character, entry, old, table.house)
        elif _has(character, entry):
            said = _("Keeps {entry} as it is. /gm set can take it away.")
            table.remark(character, said.format(entry=term(entry)))
        await table.breathe()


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
