"""A GM's changes to sheets."""

from collections.abc import Collection

from bot.services.core import game_hooks, ledger, roster
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from rules import homebrew, text
from rules.errors import RuleError
from rules.fields import dump, field_label
from rules.intents import SET_OUTRIGHT
from rules.language import _, in_every_language


def _field(typed: str, keys: Collection[str]) -> str:
    """Find a field by its key, or by its label in any language."""
    spaced = game_hooks.skill_aliases(keys) | {key.replace("_", " "): key for key in keys}
    words = typed.replace("_", " ")
    if whole := text.spelt(words, spaced):
        return spaced[whole]
    labels = {text.unaccented(each): key for key in keys for each in in_every_language(field_label, key)}
    found = labels.get(text.unaccented(words)) or text.match(words, spaced) or text.match(words, labels)
    return found or text.find(words, spaced, _("field"))


async def overrule(table: GameTable, name: str, field: str, value: str, reason: str | None) -> Receipt:
    """Set any field of any sheet, in the open."""
    table.require_gm()
    character = await roster.find(table, name)
    # A secret upgrade can be given by its whole name, and is then known to everyone.
    house = homebrew.disclosed(table.house, "upgrades", [value, value.removeprefix("+")])
    setters = character.kind.setters(character.sheet, house)
    key = _field(field, setters)
    if (changed := setters[key](value)) == character.sheet:
        raise RuleError(_("That leaves {name} as they are.").format(name=character.name))
    if key == "upgrade":
        table.campaign.house = house
    old, new = dump(character.sheet), dump(changed)
    outright = key in SET_OUTRIGHT and text.fold(value).removeprefix("$")[0].isdigit()
    if outright or any(old[each] != new[each] for each in character.kind.health_fields):
        table.play(character, "set", field=key, value=value)
    else:
        character.sheet = changed
    return await ledger.record(table, _("GM set {field}").format(field=field_label(key)), reason)
