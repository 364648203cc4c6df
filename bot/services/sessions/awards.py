"""What a GM hands out."""

from collections.abc import Iterable
from dataclasses import replace

from bot.services.core import ledger
from bot.services.core.entities import Character
from bot.services.core.finding import targets
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.inventory import inventories, stash
from bot.services.inventory.gear import every_skill, one_game, skill_names
from bot.services.suggestions import autocomplete
from rules import homebrew, limits, text
from rules.language import _
from rules.sheets import gear
from rules.sheets.gear import Item
from rules.sheets.sheet import Sheet


async def _receivers(table: GameTable, name: str | None) -> tuple[list[Character], bool]:
    """Find the characters who get money or an item, and say whether the stash is named too."""
    parts = await targets.parts(table, name) if name else []
    people = [part for part in parts if not await stash.is_named(table, part)]
    if people == parts:
        return await targets.or_party(table, name), False
    return await targets.all_of(table, people), True


async def party_xp(table: GameTable, characters: Iterable[Character], amount: int) -> None:
    """Give XP as one award to the party, with whatever such an award adds."""
    async for character in table.one_by_one(characters):
        sheet = character.sheet_as(Sheet)
        table.apply(character, character.game.party_bonus(replace(sheet, xp=sheet.xp + amount)))


async def xp(table: GameTable, name: str | None, amount: int, reason: str | None) -> Receipt:
    """Give XP to the party, or to those named."""
    table.require_gm()
    limits.within(_("The amount"), amount)
    characters = await targets.or_party(table, name)
    if await targets.is_party(table, name):
        await party_xp(table, characters, amount)
    else:
        async for character in table.one_by_one(characters):
            sheet = character.sheet_as(Sheet)
            character.sheet = replace(sheet, xp=sheet.xp + amount)
    return await ledger.record(
        table, _("Award of {amount:,} XP").format(amount=amount), reason, account="earned", kind="xp"
    )


async def money(
    table: GameTable, name: str | None, amount: int, reason: str | None, split: bool = False
) -> Receipt:
    """Give money or credits to each of the party, or of those named. A `split` shares one sum among them."""
    table.require_gm()
    limits.within(_("The amount"), amount)
    characters, to_stash = await _receivers(table, name)
    share, left_over = divmod(amount, len(characters) + to_stash) if split else (amount, 0)
    async for character in table.one_by_one(characters):
        await (await inventories.of(table, character)).change_money(share)
    if split or to_stash:
        advice = _("Name the characters of one game in the character option.")
        game = one_game(characters, advice) if characters else None
        await (await inventories.of(table, None)).change_money(left_over + (share if to_stash else 0), game)
    said = _("Award of {amount:,} in money, shared") if split else _("Award of {amount:,} in money")
    return await ledger.record(table, said.format(amount=amount), reason, kind="loot")


async def item(table: GameTable, name: str | None, new: Item, reason: str | None = None) -> Receipt:
    """Give an item, free, to each of the party or of those named. Its skill goes where it is known."""
    table.require_gm()
    characters, to_stash = await _receivers(table, name)
    gear.require_sense(new)
    holders = [*characters, None] if to_stash else [*characters]
    known = {each: skill_names(table, each) if new.skill else {} for each in holders}
    names = {typed: skill for each in known.values() for typed, skill in each.items()}
    # The price list's skill may be another game's, which is no mistake.
    listed = homebrew.priced(table.house, new.name)
    typed = new.skill and not (listed and listed.skill == new.skill)
    skill = text.find(new.skill, names, _("skill")) if typed else new.skill
    async for holder in table.one_by_one(holders):
        theirs = replace(new, skill=known[holder].get(skill, ""))
        inventory = await inventories.of(table, holder)
        inventory.hold(gear.add(inventory.items, theirs, inventory.room))
    return await ledger.record(table, _("Award of an item"), reason, kind="loot")


async def item_skills(table: GameTable, name: str | None) -> autocomplete.Details:
    """Offer the named character's skills or, for several or the stash, those of every game."""
    characters, to_stash = await _receivers(table, name) if name else ([], False)
    if len(characters) == 1 and not to_stash:
        return await autocomplete.skills(table, characters[0].name)
    return every_skill(table)
