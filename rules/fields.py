"""Bounded field types, and frozen values to and from JSON."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter, ValidationError, ValidationInfo
from pydantic_core import PydanticCustomError

from rules import limits, text
from rules.errors import RuleError
from rules.language import N_, _, term

T = TypeVar("T")
Document = dict[str, Any]
_MOST_COMPLAINTS = 1_000
# The validation context for new input. A stored name may show as blank; a new one may not.
NEWLY_WRITTEN = {"new": True}
_WHOLE_NUMBER = N_("{place} must be a whole number.")
_OBJECT = N_("{place} must be an object in {{ }}.")
_LIST = N_("{place} must be a list in [ ].")
_TRUE_OR_FALSE = N_("{place} must be true or false.")
_COMPLAINTS = {
    "missing": N_("{place} is missing."),
    "blank": N_("{place} cannot be blank."),
    "long_text": N_("{place} can have at most {most:,} characters."),
    "web_address": N_("{place} must be a picture's https:// address of at most {most} characters."),
    "amount": N_("{place} must be a number or dice, such as 8, 2d6+2 or 1d6+medicine."),
    "too_long": N_("{place} can have at most {max_length} entries."),
    "less_than_equal": N_("{place} can be at most {le:,}."),
    "greater_than_equal": N_("{place} must be at least {ge:,}."),
    "literal_error": N_("{place} must be {expected}."),
    "string_type": N_("{place} must be text."),
    **dict.fromkeys(("int_type", "int_parsing", "int_parsing_size", "int_from_float"), _WHOLE_NUMBER),
    **dict.fromkeys(("bool_type", "bool_parsing"), _TRUE_OR_FALSE),
    **dict.fromkeys(("dataclass_type", "dict_type"), _OBJECT),
    **dict.fromkeys(("list_type", "tuple_type"), _LIST),
    "finite_number": _WHOLE_NUMBER,
}
# What players call each field.
_LABELS = {
    "acs": N_("ACS"),
    "advantage": N_("Advantage"),
    "affinity": N_("Affinity"),
    "armour": N_("Armour"),
    "bonus": N_("Bonus"),
    "cards": N_("Cards"),
    "concept": N_("Concept"),
    "condition": N_("Condition"),
    "conditions": N_("Conditions"),
    "cost": N_("Cost"),
    "damage": N_("Damage"),
    "dead": N_("Dead"),
    "defense": N_("Defense"),
    "energy": N_("Energy"),
    "first_aid": N_("First aid"),
    "free_talents": N_("Free talents"),
    "gender": N_("Gender"),
    "goal": N_("Goal"),
    "god": N_("God"),
    "heal": N_("Heal"),
    "health": N_("Health"),
    "hp": N_("HP"),
    "inventory_slots": N_("Inventory slots"),
    "items": N_("Items"),
    "kind": N_("Kind"),
    "level": N_("Level"),
    "max_energy": N_("Max energy"),
    "max_hp": N_("Max HP"),
    "money": N_("Money"),
    "movement": N_("Movement"),
    "name": N_("Name"),
    "neural": N_("Neural"),
    "neural_counters": N_("Neural counters"),
    "note": N_("Note"),
    "notes": N_("Notes"),
    "physical": N_("Physical"),
    "physical_counters": N_("Physical counters"),
    "portrait": N_("Portrait"),
    "price": N_("Price"),
    "quantity": N_("Quantity"),
    "range": N_("Range"),
    "rounds": N_("Rounds"),
    "single_use": N_("Single use"),
    "skill": N_("Skill"),
    "skills": N_("Skills"),
    "species": N_("Species"),
    "talents": N_("Talents"),
    "target": N_("Target"),
    "tn": N_("TN"),
    "until": N_("Until"),
    "upgrades": N_("Upgrades"),
    "uses": N_("Uses"),
    "xp": N_("XP"),
}
# Fuller labels, for a sentence about a field's limits.
_FULL_LABELS = {
    "max_hp": N_("Maximum HP"),
    "acs": N_("ACS damage"),
    "physical": N_("Physical damage"),
    "neural": N_("Neural damage"),
    "neural_maximum": N_("Neural health"),
}


def field_label(field: str) -> str:
    """Give what players call a field. One that is not listed here is a game's own name, such as a skill."""
    if label := _LABELS.get(field.replace(" ", "_")):
        return _(label)
    words = field.replace("_", " ")
    return term(words[:1].upper() + words[1:])


def _not_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise PydanticCustomError("int_type", "not a whole number")
    return value


def _sized(low: int, high: int, *, lines: bool = False) -> AfterValidator:
    def check(value: str, info: ValidationInfo) -> str:
        tidy = text.paragraphs(value) if lines else text.one_line(value)
        if len(tidy) > high:
            raise PydanticCustomError("long_text", "too long", {"most": high})
        if len(text.fold(tidy) if info.context == NEWLY_WRITTEN else tidy) < low:
            raise PydanticCustomError("blank", "blank")
        return tidy

    return AfterValidator(check)


Whole = BeforeValidator(_not_boolean)
Name = Annotated[str, _sized(1, limits.NAME)]
Word = Annotated[str, _sized(0, limits.NAME)]
# A skill with the longest name still has its Expert talent.
TalentName = Annotated[str, _sized(1, limits.NAME + len(" Expert"))]
Note = Annotated[str, _sized(0, limits.NOTE)]
Story = Annotated[str, _sized(0, limits.STORY, lines=True)]
Level = Annotated[int, Field(ge=0, le=limits.LEVEL), Whole]
Amount = Annotated[int, Field(ge=0, le=limits.AMOUNT), Whole]
Positive = Annotated[int, Field(ge=1, le=limits.AMOUNT), Whole]
Signed = Annotated[int, Field(ge=-limits.AMOUNT, le=limits.AMOUNT), Whole]
Total = Annotated[int, Field(ge=0, le=limits.TOTAL), Whole]
Snowflake = Annotated[int, Field(ge=0, lt=2**63)]


# Building a validator is slow, so each type's is kept.
adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def load(kind: type[T], data: object) -> T:
    """Build a value from its JSON form."""
    value: T = adapter(kind).validate_python(data)
    return value


def dump(value: Any) -> Document:
    """Give a value's JSON form."""
    document: Document = adapter(type(value)).dump_python(value, mode="json")
    return document


def _entry(index: int) -> str:
    return _("entry {number}").format(number=index + 1)


def _key(key: str) -> str:
    return text.clip(text.one_line(key))


def _in_file(steps: list[str | int]) -> str:
    """Name a place by the file's own keys."""
    place = ", ".join(_entry(step) if isinstance(step, int) else step for step in steps)
    return f"“{place}”" if steps else _("The file")


def _in_words(steps: list[str | int]) -> str:
    """Name a place as players would."""

    def word(step: str | int) -> str:
        if isinstance(step, int):
            return _entry(step)
        return _(_FULL_LABELS[step]) if step in _FULL_LABELS else field_label(step)

    return ", ".join(map(word, steps)) or _("That")


def _complaints(error: ValidationError, name: Callable[[list[str | int]], str], *path: str) -> list[str]:
    if error.error_count() > _MOST_COMPLAINTS:
        return [_("{place} has too many problems to list.").format(place=name([*path]))]
    found = []
    for each in error.errors(include_url=False, include_input=False):
        steps = [step if isinstance(step, int) else _key(step) for step in each["loc"] if step != "[key]"]
        values = {"cause": each.get("ctx", {}).get("error", each["msg"]), **each.get("ctx", {})}
        if each["type"] == "literal_error":
            # Pydantic gives the choices only as English text.
            values["expected"] = text.listing(values["expected"].rsplit(" or ", 1), "or")
        said = _(_COMPLAINTS.get(each["type"], N_("{place} is not valid: {cause}.")))
        found.append(said.format_map(values | {"place": name([*path, *steps])}))
    return found


def complaints(error: ValidationError, *path: str) -> list[str]:
    """Describe each problem that a validator found in a file, with the keys that lead to it."""
    return _complaints(error, _in_file, *path)


def checked(kind: type[T], data: object) -> T:
    """Build a value from what a member asked for, or refuse by naming the limit."""
    try:
        return load(kind, data)
    except ValidationError as error:
        raise RuleError(text.sentences(*_complaints(error, _in_words)[:10])) from None
