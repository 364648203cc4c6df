"""Putting a campaign's entries, and the changes to them, in words."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from rules.changes import ShownFact, compare
from rules.house_rules import LISTS, SECRET_LISTS, House
from rules.language import _, ngettext, term

# How many changes one entry of the log lists.
_MOST = 10


def reading(listed_in: str, name: str, value: Any) -> ShownFact:
    """Give an entry's name and details."""
    if listed_in == "skills":
        return ShownFact(term(name), _("{category} skill").format(category=term(value)), "entry")
    if listed_in == "talents":
        return ShownFact(term(name), value.summary, "entry")
    secret = [_("secret")] if listed_in in SECRET_LISTS.values() else []
    facts = (*value.facts, *secret)
    return ShownFact(
        term(name) if listed_in == "conditions" else name, ", ".join(facts), "entry", facts=facts
    )


def _differing(old: House, new: House, *, secret: bool) -> Iterator[tuple[str, str]]:
    for key in LISTS:
        was, now = getattr(old, key), getattr(new, key)
        if was is not now and (key in SECRET_LISTS.values()) == secret:
            yield from ((key, name) for name in now | was if was.get(name) != now.get(name))


def _listed(old: House, new: House, *, secret: bool) -> list[str]:
    differing, said = _differing(old, new, secret=secret), []
    for key, name in islice(differing, _MOST):
        sides = (getattr(house, key) for house in (old, new))
        said += compare(*([reading(key, name, side[name])] if name in side else [] for side in sides))
    if more := sum(1 for _each in differing):
        said.append(ngettext("{number} more", "{number} more", more).format(number=more))
    return said


def in_short(old: House, new: House) -> tuple[list[str], list[str]]:
    """Describe the first changes, and count the rest: for everyone, and for GMs alone."""
    hidden = ([ShownFact(term(name), "", "hidden") for name in house.hidden] for house in (old, new))
    return _listed(old, new, secret=False) + compare(*hidden), _listed(old, new, secret=True)
