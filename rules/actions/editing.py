"""Naming and changing an action, whether it is someone's macro or on the campaign's list."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from rules import text
from rules.actions import amounts
from rules.actions.action import Action
from rules.errors import RuleError
from rules.fields import Document, checked, dump
from rules.language import _
from rules.rolls import dice
from rules.text import is_clear
from rules.words import condition_names


def name(typed: str, skills: Collection[str]) -> str:
    """Refuse a name that would hide a skill or dice wherever a skill is typed."""
    name = text.name(typed)
    if text.spelt(name, skills):
        said = _("{name} is a skill. Give the macro a name of its own.")
        raise RuleError(said.format(name=text.quote(name)))
    if dice.looks_like_dice(name):
        said = _("{name} starts like dice. Give the macro a name that starts with a word.")
        raise RuleError(said.format(name=text.quote(name)))
    return name


def over(old: Action, given: Document) -> Action:
    """Lay the options that were given over an action. A lone `-` empties one, and so what depends on it."""
    empty = dump(Action())
    given = {key: empty[key] if is_clear(str(value)) else value for key, value in given.items()}
    follows = {"condition": ("rounds",), "uses": ("per",), "skill": ("attribute", "tn")}
    emptied = {
        each: empty[each] for key, rest in follows.items() if given.get(key) == empty[key] for each in rest
    }
    return checked(Action, dump(old) | emptied | given)


def spelt_out(action: Action, skills: Mapping[str, str], conditions: Collection[str]) -> Action:
    """Spell out the skills in an action's amounts, and its condition."""
    return replace(
        action,
        damage=amounts.spelt(action.damage, skills),
        heal=amounts.spelt(action.heal, skills),
        condition=text.spelt(action.condition, conditions) or condition_names.as_added(action.condition),
    )
