"""Bounded field types, and frozen values to and from JSON."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter, ValidationError, ValidationInfo
from pydantic_core import ErrorDetails, PydanticCustomError

from rules import limits, text
from rules.errors import RuleError
from rules.language import N_, _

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
# What players call the fields whose names are not plain words already.
_FIELDS = {
    "hp": N_("HP"),
    "max_hp": N_("Maximum HP"),
    "tn": N_("TN"),
    "xp": N_("XP"),
    "acs": N_("ACS damage"),
    "physical": N_("Physical damage"),
    "neural": N_("Neural damage"),
    "neural_maximum": N_("Neural health"),
}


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


def _steps(finding: ErrorDetails) -> list[str]:
    """List the keys and entries that lead to a finding."""
    return [
        _("entry {number}").format(number=step + 1) if isinstance(step, int) else text.quote(step)[1:-1]
        for step in finding["loc"]
        if step != "[key]"
    ]


def _in_file(steps: list[str]) -> str:
    return f"“{', '.join(steps)}”" if steps else _("The file")


def _in_words(steps: list[str]) -> str:
    place = ", ".join(_(_FIELDS[step]) if step in _FIELDS else step.replace("_", " ") for step in steps)
    return place[:1].upper() + place[1:] or _("That")


def _complaints(error: ValidationError, name: Callable[[list[str]], str], *path: str) -> list[str]:
    if error.error_count() > _MOST_COMPLAINTS:
        return [_("{place} has too many faults to list.").format(place=name([*path]))]
    found = []
    for each in error.errors(include_url=False, include_input=False):
        context = each.get("ctx", {})
        said = _(_COMPLAINTS.get(each["type"], N_("{place} is not valid: {cause}.")))
        cause = context.get("error", each["msg"])
        found.append(said.format_map({**context, "place": name([*path, *_steps(each)]), "cause": cause}))
    return found


def complaints(error: ValidationError, *path: str) -> list[str]:
    """Word each fault that a validator found in a file, with the keys that lead to it."""
    return _complaints(error, _in_file, *path)


def checked(kind: type[T], data: object) -> T:
    """Build a value from what a member asked for, or refuse by naming the limit."""
    try:
        return load(kind, data)
    except ValidationError as error:
        raise RuleError(text.sentences(*_complaints(error, _in_words)[:10])) from None
