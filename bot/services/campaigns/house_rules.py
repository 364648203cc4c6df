"""A GM's changes to the campaign's lists and settings."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from bot.services.core import game_hooks, ledger, roster
from bot.services.core.entities import Character
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.core.visibility import EVERYONE, GMS
from bot.services.inventory import gear
from bot.services.undo import undo
from bot.services.undo.undo import Undoing
from rules import homebrew, language, text
from rules.errors import RuleError
from rules.fields import Document, checked, dump
from rules.homebrew import Entry
from rules.house_rules import House, Options
from rules.language import _, term


def _follow(character: Character, entry: str, old: House, new: House) -> None:
    """Bring a sheet's copy of an entry up to date. A note that the player wrote is not cleared."""
    game, sheet = character.game, character.sheet
    was, owned = old.talents.get(entry) or old.upgrades.get(entry), text.exact(entry, game.talents(sheet))
    if was and owned and game.annotate(sheet, owned, was.note) == sheet:
        sheet = game.annotate(sheet, owned, "")
    character.sheet = game.adopt(sheet, entry, new)


async def update_sheets(table: GameTable, old: House) -> None:
    """Update each sheet's copies of the entries that have changed. It keeps one that is no longer listed."""
    new, changed = table.house, set(old.hidden) ^ set(table.house.hidden)
    for was, now in ((old.skills, new.skills), (old.talents, new.talents), (old.upgrades, new.upgrades)):
        changed |= (
            {name for name in {*was, *now} if was.get(name) != now.get(name)} if was is not now else set()
        )
    entries = text.Index(dict.fromkeys(sorted(changed)))
    async for character in table.one_by_one(await roster.everyone(table) if entries else ()):
        skills = game_hooks.of_character(character).homebrew_skills(character.sheet)
        for owned in [*skills, *character.game.talents(character.sheet)]:
            if (entry := text.exact(owned, entries)) and homebrew.is_for_sheets(new, entry):
                _follow(character, entry, old, new)
            elif entry:
                said = _("Keeps {entry} as it is. /gm set can take it away.")
                table.remark(character, said.format(entry=term(entry)))


async def _change(table: GameTable, house: House, entry: Entry, headline: str) -> Receipt:
    old, table.campaign.house = table.house, house
    if not entry.secret:
        await update_sheets(table, old)
    audience = GMS if entry.secret else EVERYONE
    return await ledger.record(table, headline.format(entry=term(entry.name)), audience=audience)


async def brew(table: GameTable, rule: homebrew.Rule, name: str, given: Document) -> Receipt:
    """Add or change an entry. Sheets that have it follow, but an item that someone owns stays as it is."""
    table.require_gm()
    entry = rule(table.house, name, given)
    headline = _("Price list: {entry}") if entry.listed_in == "prices" else _("Homebrew: {entry}")
    return await _change(table, homebrew.put(table.house, [entry]), entry, headline)


async def set_price(table: GameTable, name: str, given: Document) -> Receipt:
    """Add or change an item of the price list."""
    return await brew(table, partial(homebrew.item, skills=gear.skill_names(table, None)), name, given)


async def unbrew(table: GameTable, name: str) -> Receipt:
    """Remove or hide an entry. Sheets go back to the default one or, if there is none, keep their copy."""
    table.require_gm()
    return await _change(table, *homebrew.remove(table.house, name), _("Homebrew removed: {entry}"))


async def listed(table: GameTable) -> House:
    """Look at the homebrew that the caller may see."""
    return table.house if table.is_gm else homebrew.without_secrets(table.house)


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
    await update_sheets(table, undoing.house)


async def suggest_entries(table: GameTable, _name: str | None) -> dict[str, str]:
    """Offer the entries of the campaign's lists."""
    return dict.fromkeys(homebrew.removable(table.house, secrets=table.is_gm), "")
