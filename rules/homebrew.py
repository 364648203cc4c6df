"""Editing a campaign's own lists.

Each kind of entry has one rule, which a command and a workbook's row both go through. It takes the typed name
and the options that were given, and keeps the rest of an entry that is there already.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from rules import text
from rules.actions import amounts
from rules.actions.effects import AIMING, COVER, Condition
from rules.errors import RuleError
from rules.faith.catalogue import SKILL_NAMES, Upgrade
from rules.fields import Document, checked, dump
from rules.house_rules import LISTS, SECRET_LISTS, House
from rules.language import _
from rules.rbf.catalogue import Book, Talent
from rules.sheets import gear
from rules.sheets.gear import Item
from rules.text import is_clear
from rules.words import condition_names


class Entry(NamedTuple):
    """Something for one of the `LISTS`, under its proper name."""

    listed_in: str
    name: str
    value: Any
    secret: bool = False


Rule = Callable[[House, str, Document], Entry]


def own(house: House, listed_in: str, typed: str) -> Entry | None:
    """Find the campaign's own entry of this name, even a secret one."""
    for key in filter(None, (listed_in, SECRET_LISTS.get(listed_in))):
        if name := text.spelt(typed, entries := getattr(house, key)):
            return Entry(listed_in, name, entries[name], key != listed_in)
    return None


def entries_of(house: House, listed_in: str) -> list[Entry]:
    """List the campaign's own entries of one kind, the secret ones last."""
    keys = filter(None, (listed_in, SECRET_LISTS.get(listed_in)))
    found = ((key, name, value) for key in keys for name, value in getattr(house, key).items())
    return [Entry(listed_in, name, value, key != listed_in) for key, name, value in found]


def put(house: House, entries: Iterable[Entry]) -> House:
    """Add entries, or replace them. One with no value is removed. A hidden name is shown again."""
    lists: dict[str, Any] = {key: text.Index(getattr(house, key)) for key in LISTS}
    shown = set()
    for listed_in, name, value, secret in entries:
        here, other = listed_in, SECRET_LISTS.get(listed_in, "")
        here, other = (other, here) if secret else (here, other)
        lists.get(other, {}).pop(name, None)
        lists[here][name] = value
        if value is None or (listed_in == "skills" and Book.default().skills.get(name) == value):
            del lists[here][name]
        if listed_in in ("skills", "talents"):
            shown.add(name)
    changed = {key: each for key, each in lists.items() if each != getattr(house, key)}
    hidden = tuple(each for each in house.hidden if each not in shown)
    return replace(house, **changed, hidden=hidden).within_limits()


def _cleared(given: Document) -> Document:
    """Read a lone `-` as emptying its option. Emptying a talent's skill also empties what needs one."""
    empty: Document = {"note": "", "skill": "", "after": None}
    cleared = {key: value for key, value in empty.items() if is_clear(str(given.get(key, "")))}
    resting: Document = {"level": 0, "bonus": 0, "advantage": 0} if "skill" in cleared else {}
    return resting | given | cleared


def _edited(kind: type, known: Entry | None, typed: str, given: Document) -> tuple[Any, bool]:
    """Lay the options over an entry, or make a new one. Also say whether it is secret."""
    value: Any = checked(kind, (dump(known.value) if known else {"name": text.name(typed)}) | _cleared(given))
    return value, given.get("secret", bool(known and known.secret))


def skill(house: House, typed: str, given: Document) -> Entry:
    """Add a skill, recategorise one, or bring a hidden one back."""
    skills = house.whole_book.skills
    name = text.spelt(typed, skills) or text.name(typed)
    if not (category := given.get("category") or skills.get(name)):
        raise RuleError(_("{name} is a new skill, so it needs a category.").format(name=name))
    return Entry("skills", name, category)


def talent(house: House, typed: str, given: Document, names: Mapping[str, object] | None = None) -> Entry:
    """Add a talent, or change the given parts of one. It can come after any of `names`, if they are given."""
    book = house.whole_book
    known = book.talents.get(text.spelt(typed, book.talents) or "")
    new = checked(Talent, dump(known or Talent(text.name(typed))) | _cleared(given))
    if new.skill:
        needed = book.skill(new.skill) if given.get("skill") else new.skill
        category = new.category if known or "category" in given else book.skills[needed]
        new = replace(new, skill=needed, category=category)
    elif new.bonus or new.advantage or new.level:
        raise RuleError(_("A bonus, an advantage die or a required level needs the skill option too."))
    if new.after and given.get("after"):
        names = names or book.talents
        new = replace(new, after=text.spelt(new.after, names) or text.pick(new.after, names, _("talent")))
        if new.after == new.name:
            raise RuleError(_("A talent cannot come after itself."))
    return Entry("talents", new.name, new)


def upgrade(house: House, typed: str, given: Document) -> Entry:
    """Add a FAITH upgrade, or change the given parts of one."""
    if (known := own(house, "upgrades", typed)) is None and "kind" not in given:
        said = _("{name} is a new upgrade, so add the kind option: bio, tech or divine.")
        raise RuleError(said.format(name=text.name(typed)))
    new, secret = _edited(Upgrade, known, typed, given)
    if new.skill:
        new = replace(new, skill=text.find(new.skill, SKILL_NAMES, _("skill")))
    elif new.bonus or new.advantage:
        raise RuleError(_("A bonus or an advantage needs the skill option too."))
    return Entry("upgrades", new.name, new, secret)


def item(house: House, typed: str, given: Document, skills: Mapping[str, str]) -> Entry:
    """Put an item on the price list, or change the given parts of one. `skills` are every game's."""
    typed_amounts = given.keys() & {"damage", "heal"}
    given = given | {key: amounts.spelt(amounts.read(str(given[key])), skills) for key in typed_amounts}
    new, secret = _edited(Item, own(house, "prices", typed), typed, given)
    if new.skill and "skill" in given:
        new = replace(new, skill=text.find(new.skill, skills, _("skill")))
    return Entry("prices", new.name, gear.require_sense(new), secret)


def condition(house: House, typed: str, given: Document) -> Entry:
    """Say what a condition does, or change the given parts of that. A built-in one is the starting point."""
    name = text.spelt(typed, house.conditions) or condition_names.as_added(text.name(typed, _("A condition")))
    known = house.conditions.get(name) or {each.name: each for each in (COVER, AIMING)}.get(name)
    if not (given or known):
        said = _("Say what {name} does, with an option such as bonus, until or note.")
        raise RuleError(said.format(name=name))
    new = checked(Condition, (dump(known) if known else {"name": name}) | _cleared(given))
    return Entry("conditions", name, new)


def priced(house: House, typed: str) -> Item | None:
    """Give the item that has this name on the price list that players know."""
    return house.prices.get(text.exact(typed, house.prices) or "")


def disclosed(house: House, listed_in: str, names: Collection[str]) -> House:
    """Make the secret entries of these names known to everyone."""
    found = filter(None, (own(house, listed_in, name) for name in names))
    secrets = [each._replace(secret=False) for each in found if each.secret]
    return put(house, secrets) if secrets else house


def without_secrets(house: House) -> House:
    """Give the house rules as players know them."""
    return replace(house, secret_upgrades={}, secret_prices={})


def is_for_sheets(house: House, name: str) -> bool:
    """Say whether a skill, a talent or an upgrade of this name is in use."""
    return any(name in each for each in (house.book.skills, house.book.talents, house.upgrades))


def removable(house: House, *, secrets: bool) -> list[str]:
    """List every entry in use, the campaign's own first."""
    keys = (key for key in LISTS if secrets or key not in SECRET_LISTS.values())
    owned = (name for key in keys for name in getattr(house, key))
    return list(dict.fromkeys([*owned, *house.book.skills, *house.book.talents]))


def remove(house: House, typed: str) -> tuple[House, Entry]:
    """Remove the campaign's own entry, or hide a default one. Of two with one name, the item goes first."""
    name = text.pick(typed, removable(house, secrets=True), _("entry in the homebrew"))
    for key in reversed(LISTS):
        if name in getattr(house, key):
            rest: dict[str, Any] = {key: text.Index(getattr(house, key))}
            return replace(house, **rest), Entry(key, name, rest[key].pop(name), key in SECRET_LISTS.values())
    return replace(house, hidden=(*house.hidden, name)).within_limits(), Entry("hidden", name, None)
