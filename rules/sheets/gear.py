"""Items, as both games carry them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import Annotated

from pydantic import Field

from rules import limits, text
from rules.actions import amounts
from rules.actions.action import Reach
from rules.actions.amounts import Formula
from rules.errors import RuleError
from rules.fields import Amount, Name, Note, Whole, Word
from rules.language import _, term
from rules.words import vocabulary


@dataclass(frozen=True)
class Item:
    """Something carried. One with `energy` is a device, and `acs` is the damage it has taken."""

    name: Name
    quantity: Annotated[int, Field(ge=1, le=limits.ITEMS), Whole] = 1
    price: Amount = 0
    damage: Formula = 0
    skill: Word = ""
    armour: Amount = 0
    worn: bool = True
    energy: Amount = 0
    acs: Amount = 0
    cortex: bool = False
    note: Note = ""
    heal: Formula = 0
    # Each use takes one away.
    single_use: bool = False
    range: Reach = 0

    @property
    def is_action(self) -> bool:
        """Whether there is anything to using it."""
        return bool(self.damage or self.heal or self.single_use)

    @property
    def shut_down(self) -> bool:
        """A device stops when its ACS damage reaches its energy."""
        return 0 < self.energy <= self.acs

    @property
    def facts(self) -> tuple[str, ...]:
        """What is known about one of them, in short labels."""
        facts = [
            (self.damage, _("damage {amount}").format(amount=amounts.shown(self.damage))),
            (self.heal, _("heals {amount}").format(amount=amounts.shown(self.heal))),
            (self.single_use, _("single use")),
            (self.range, _("range {spaces}").format(spaces=self.range)),
            (self.skill, _("uses {skill}").format(skill=term(self.skill))),
            (self.armour, _("armour {amount}").format(amount=self.armour)),
            (self.armour, _("worn") if self.worn else _("not worn")),
            (self.energy, _("energy {amount}").format(amount=self.energy)),
            (self.energy, _("ACS {amount}").format(amount=self.acs)),
            (self.shut_down, _("shut down")),
            (self.cortex, _("cortex link")),
            (self.price, _("price {amount:,}").format(amount=self.price)),
            (self.note, self.note),
        ]
        return tuple(fact for known, fact in facts if known)

    @property
    def details(self) -> str:
        """Everything known about it but its name."""
        return ", ".join((f"×{self.quantity}", *self.facts) if self.quantity > 1 else self.facts)


Items = tuple[Item, ...]
# The highest numbers that a player can write on gear in play without paying for it or asking a GM.
ORDINARY = Item("Ordinary gear", damage=10, armour=3, energy=5)
_COPY_NUMBER = re.compile(r" \(\d{1,3}\)$")
# A capital X is as likely to be part of a model's name, as in Drone X2.
_MAYBE_COUNTED = re.compile(r"(.+) X ?(\d{1,3})")
_MEASURED = re.compile(rf"\d+ ?{vocabulary.UNIT}\b", re.IGNORECASE)


def carried(items: Iterable[Item]) -> int:
    """Count the slots taken."""
    return sum(item.quantity for item in items)


def armour(items: Items) -> int:
    """Give the highest armour that is worn and working."""
    return max((item.armour for item in items if item.worn and not item.shut_down), default=0)


def find(items: Iterable[Item], typed: str, what: str = "", advice: str = "") -> Item:
    """Find an item by name."""
    what = what or _("item")
    return text.find(typed, {item.name: item for item in items}, what, advice or _("/sheet lists the gear."))


def counted(typed: str, quantity: int | None, known: Iterable[str]) -> tuple[str, int | None]:
    """Split a count from a name such as `Stim x3`. A `known` name stays whole, or any with quantity 1."""
    if quantity == 1 or text.exact(typed, known) or _MEASURED.match(typed):
        return typed, quantity
    unsure = _MAYBE_COUNTED.fullmatch(tidy := text.one_line(typed))
    if not (found := (int(unsure[2]), unsure[1]) if unsure else vocabulary.counted(tidy)):
        return typed, quantity
    number, name = found
    if quantity != number and (quantity or unsure):
        said = _(
            "I cannot tell whether {name} holds a count. Give the count in the quantity option, "
            "or add quantity:1 to keep that name."
        )
        raise RuleError(said.format(name=text.quote(typed)))
    return name, limits.within(_("The quantity"), number, high=limits.ITEMS)


def _stem(name: str) -> str:
    return _COPY_NUMBER.sub("", name)


def _stacks(old: Item, new: Item) -> bool:
    """Say whether two items are the same thing. Devices never are, since each takes its own ACS damage."""
    same = replace(new, name=old.name, quantity=old.quantity, price=old.price, worn=old.worn) == old
    return same and not old.energy


def _free_names(name: str, named: Mapping[str, Item]) -> Iterator[str]:
    """Give the name, if no item has it, and then those of its numbered copies that no item has."""
    namesake = named.get(text.fold(name))
    stem = _stem(namesake.name if namesake else name)
    copies = (f"{stem[: limits.NAME - len(f' ({n})')].rstrip()} ({n})" for n in count(2))
    others = (each for each in copies if text.fold(each) != text.fold(name))
    return (each for each in chain([name], others) if text.fold(each) not in named)


def _stack_for(items: Items, namesake: Item, new: Item) -> Item | None:
    stem = text.fold(_stem(namesake.name))
    copies = (item for item in items if text.fold(_stem(item.name)) == stem)
    with_room = (item for item in (namesake, *copies) if item.quantity + new.quantity <= limits.ITEMS)
    return next((item for item in with_room if _stacks(item, new)), None)


def _require_room(items: Iterable[Item], most: int) -> None:
    if carried(items) > most:
        said = (
            _("The stash can hold at most {most:,} items. Remove one first.")
            if most == limits.STASH_ITEMS
            else _("A character can hold at most {most} items. Remove one first.")
        )
        raise RuleError(said.format(most=most))


def add(items: Items, new: Item, most: int = limits.ITEMS, *, put_on: bool = False) -> Items:
    """Add an item, onto a stack of the same item if there is one.

    A different item of the same name gets a number, as in `Rifle (2)`. So does each further device.
    A stack stays worn or not worn, unless one is to be `put_on`.
    """
    _require_room([*items, new], most)
    named = {text.fold(item.name): item for item in items}
    if (namesake := named.get(text.fold(new.name))) and (twin := _stack_for(items, namesake, new)):
        stack = replace(twin, quantity=twin.quantity + new.quantity, price=twin.price or new.price)
        stack = replace(stack, worn=twin.worn or put_on)
        return tuple(stack if item is twin else item for item in items)
    pieces = [replace(new, quantity=1)] * new.quantity if new.energy else [new]
    names = _free_names(new.name, named)
    return (*items, *(replace(piece, name=next(names)) for piece in pieces))


def receive(items: Items, given: Item, most: int = limits.ITEMS) -> Items:
    """Add an item from someone else. Armour is not put on, and a `Rifle (2)` joins a matching `Rifle`."""
    stem = text.fold(_stem(given.name))
    twin = next((item for item in items if text.fold(item.name) == stem and _stacks(item, given)), given)
    return add(items, replace(given, name=twin.name, worn=given.worn and not given.armour), most)


def another(items: Items, name: str) -> Item | None:
    """Give one more, undamaged, of what is carried under a name, if anything is."""
    own = next((item for item in items if text.fold(item.name) == text.fold(name)), None)
    return own and replace(own, quantity=1, acs=0)


def outdoes(item: Item, *others: Item) -> bool:
    """Say whether an item has more damage, armour or energy than all of the others."""
    own, *theirs = ((amounts.usual(each.damage), each.armour, each.energy) for each in (item, *others))
    return any(number > max(rest) for number, *rest in zip(own, *theirs, strict=True))


def require_sense(item: Item) -> Item:
    """Refuse an item whose options do not go together."""
    if item.damage and item.heal:
        raise RuleError(_("An item does damage or heals, not both. Set the other one to 0."))
    return item


def unpaid(items: Items, free: Item, spent: int) -> list[str]:
    """List a new character's gear that is better than `free`, and that the money spent does not cover."""
    strong = [item for item in items if outdoes(item, free)]
    covered = sum(item.price * item.quantity for item in strong) <= spent
    return [
        _("{item} ({details}) was not paid for.").format(item=item.name, details=item.details)
        for item in strong
        if not (item.price and covered)
    ]


def remove(items: Items, old: Item, quantity: int) -> Items:
    """Take some or all of a stack away."""
    if (left := old.quantity - limits.within(_("The quantity"), quantity)) < 0:
        said = _("{item}: only {carried} carried, not {wanted:,}. Give a lower quantity.")
        raise RuleError(said.format(item=old.name, carried=old.quantity, wanted=quantity))
    return tuple(replace(i, quantity=left) if i == old else i for i in items if i != old or left)


def swap(items: Items, old: Item, new: Item, most: int = limits.ITEMS) -> Items:
    """Put an edited item in the old one's place."""
    others = tuple(item for item in items if item != old)
    _require_room([*others, new], most)
    if new.energy and new.quantity > 1:
        raise RuleError(_("Each device takes its own ACS damage, so add them one by one with /item add."))
    if text.exact(new.name, (item.name for item in others)):
        raise RuleError(
            _("There is already an item called {name}. Choose another name.").format(name=new.name)
        )
    return tuple(new if item == old else item for item in items)
