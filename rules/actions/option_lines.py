"""An action as text that can be edited: one of `/macro save`'s options to a line, as in `damage: 2d6`."""

from dataclasses import fields
from typing import get_args

from rules import text
from rules.actions.action import Action, Aim, DamageType, Period
from rules.errors import RuleError
from rules.fields import Document, checked, field_label
from rules.language import _, in_every_language

_OPTIONS = [each.name for each in fields(Action)]
_CHOICES = {"target": get_args(Aim), "per": get_args(Period), "type": get_args(DamageType)}


def write(action: Action) -> str:
    """Write each option that is set."""
    values = ((name, getattr(action, name)) for name in _OPTIONS)
    return "\n".join(f"{name}: {value}" for name, value in values if value != getattr(Action(), name))


def read(typed: str) -> Action:
    """Read an action. An option that has no line, or no value, is left unset."""
    names = {label: name for name in _OPTIONS for label in (name, *in_every_language(field_label, name))}
    given: Document = {}
    for line in filter(None, map(text.one_line, typed.splitlines())):
        label, _gap, value = (part.strip() for part in line.partition(":" if ":" in line else " "))
        name = text.find(label, names, _("option"), _("Write one option to a line, as in “damage: 2d6”."))
        if name in given:
            raise RuleError(_("{place} is given twice. Keep one.").format(place=text.quote(label)))
        if value:
            given[name] = text.spelt(value, _CHOICES.get(name, ())) or value
    return checked(Action, given)
