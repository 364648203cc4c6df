"""What autocomplete offers in RBF alone."""

from bot.services.core.game_table import GameTable
from bot.services.rbf import typed_rolls
from bot.services.suggestions.autocomplete import Details
from rules import text
from rules.actions import roll_line
from rules.actions.roll_line import Names, ParsedRoll
from rules.errors import RuleError
from rules.language import _, kept_on_value, ngettext, term
from rules.rbf.catalogue import Book


@kept_on_value
def _skills(book: Book) -> Details:
    return {name: term(category) for name, category in book.skills.items()}


@kept_on_value
def _talents(book: Book) -> Details:
    return {name: term(talent.category) for name, talent in book.talents.items()}


def categories(table: GameTable) -> Details:
    """Give the category of each of the campaign's skills."""
    return _skills(table.house.book)


async def listed_skills(table: GameTable, _name: str | None) -> Details:
    """Offer the campaign's skills."""
    return categories(table)


async def listed_talents(table: GameTable, _name: str | None) -> Details:
    """Offer the campaign's talents."""
    return _talents(table.house.book)


def _read_as(line: ParsedRoll) -> str:
    more, fewer = line.advantage, line.disadvantage
    bonus = f"{line.bonus:+}" if line.bonus else ""
    parts = [
        f"{term(line.skill)} {bonus}".strip() if line.skill else line.dice + bonus,
        typed_rolls.pool(line, None),
        line.tn and _("TN {tn:,}").format(tn=line.tn),
        more and ngettext("{count} advantage", "{count} advantages", more).format(count=more),
        fewer and ngettext("{count} disadvantage", "{count} disadvantages", fewer).format(count=fewer),
        line.energy and _("{amount:,} energy").format(amount=line.energy),
        line.note and text.quote(line.note),
    ]
    return ", ".join(each for each in parts if each)


def reading(typed: str, names: Names) -> str:
    """Say how a roll reads, or why it would be refused. A name on its own needs neither."""
    if not typed or roll_line.is_only_a_name(typed, names):
        return ""
    try:
        return "; ".join(map(_read_as, roll_line.read(typed, names)))
    except RuleError as refusal:
        return str(refusal)
