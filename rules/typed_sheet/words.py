"""The small grammar of a typed value: names, quotes, numbers and lists."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Generic, TypeVar

from rules import limits, text
from rules.errors import RuleError
from rules.language import T_, _, in_every_language, other_names, term

T = TypeVar("T")
QUOTED = r'"(?:[^"\\]|\\.)*"'
# Of a name and its number. Anything longer is no such entry.
LONGEST_ENTRY = 4 * limits.NAME
LONGEST_DETAILS = 2 * limits.STORY
# Of names that are not spelt out, in one list. Searching is slow, so any more are just left out.
_MOST_SEARCHES = 100
_UNITS = re.compile(" ?" + text.pattern(T_("credits, xp, hp, cr, $")) + "$")
_PIECE = re.compile(rf"(?<![^\s(,;:=]){QUOTED}|\d,\d{{3}}(?!\d)|.", re.DOTALL)


class NotRead(Exception):
    """Something that is left out of the character. The message, if there is one, says why."""

    def __init__(self, reason: str = "", words: str = "") -> None:
        super().__init__(reason)
        self.words = words


@lru_cache(maxsize=4_096)
def _key(typed: str) -> str:
    return " ".join(text.unaccented(typed).replace("_", " ").strip(" *#:=[]-").split())


def key(typed: str) -> str:
    """Give the form in which a label is looked up, with no case, accents or decoration."""
    return _key(typed[: 2 * limits.NOTE])


class Labels(Generic[T]):
    """What each label stands for, typed in any of our languages. The first given wins."""

    def __init__(self, labels: Iterable[tuple[str, T]]) -> None:
        given = list(labels)[::-1]
        self._meanings = {key(each): value for label, value in given for each in in_every_language(_, label)}
        self._meanings |= {key(label): value for label, value in given}

    def get(self, typed: str) -> T | None:
        """Look a label up."""
        return self._meanings.get(key(typed))


class Names:
    """A game's names for one kind of thing, each spelling with the proper one."""

    def __init__(self, names: Mapping[str, str] | Iterable[str] = ()) -> None:
        self.spellings = dict(names) if isinstance(names, Mapping) else {name: name for name in names}
        self._searches = 0
        self._translated = {
            text.unaccented(other): name
            for typed, name in self.spellings.items()
            for other in (term(typed), *other_names(typed))
            if other != typed
        }
        self._folded = {text.fold(typed): name for typed, name in self.spellings.items()}

    def exact(self, typed: str) -> str | None:
        """Find a whole name, in any letter case and any of our languages."""
        typed = unquoted(typed)
        return self._folded.get(text.fold(typed)) or self._translated.get(text.unaccented(typed))

    def find(self, typed: str) -> str:
        """Find a name as commands do, or leave it out with a suggestion."""
        typed = unquoted(typed)
        if found := self.exact(typed):
            return found
        self._searches += 1
        if self._searches > _MOST_SEARCHES:
            raise NotRead
        if (found := text.match(typed, self.spellings)) is None:
            raise NotRead(text.suggest(typed, self.spellings).strip())
        return found

    def read(self, typed: str) -> str:
        """Spell a name properly if it is one of these. Any other stays, as does one in quotes."""
        return unquoted(typed) if is_quoted(typed) else self.exact(typed) or typed

    def write(self, name: str) -> str:
        """Write a name for a list, in quotes if it could be read as anything else."""
        plain = re.fullmatch(r"[^\W\d_]+([ '-][^\W\d_]+)*", name) and not is_nothing(name)
        return name if plain and self.read(name) == name else quoted(name)


def quoted(words: str) -> str:
    """Put words in quotes, so that they are read exactly."""
    return json.dumps(words, ensure_ascii=False)


def is_quoted(typed: str) -> bool:
    """Say whether all of it is in one pair of quotes."""
    return re.fullmatch(QUOTED, typed) is not None


def unquoted(typed: str) -> str:
    """Take off the quotes around all of it."""
    try:
        return str(json.loads(typed)) if is_quoted(typed) else typed
    except ValueError:
        return typed[1:-1]


def is_nothing(typed: str) -> bool:
    """Say whether it stands for an empty list."""
    return text.is_none(typed) or text.fold(typed) == "n/a"


def parts(typed: str) -> list[str]:
    """Split a list at commas, semicolons and line breaks, but not in brackets, quotes or `1,200`."""
    found: list[list[str]] = [[]]
    depth = 0
    for piece in _PIECE.findall(typed):
        depth = max(0, depth + (piece == "(") - (piece == ")"))
        if piece in ",;\n\t" and not depth:
            found.append([])
        else:
            found[-1].append(piece)
    return [part for pieces in found if (part := "".join(pieces).strip())]


def bracketed(typed: str) -> tuple[str, str]:
    """Split `Sabre (damage 8)` into the name and what is in the brackets."""
    found = re.fullmatch(rf"({QUOTED})\s*\((.*)\)", typed) or (
        None if is_quoted(typed) else re.fullmatch(r"((?:[^(]|\(\d+\))+)\((.*)\)", typed)
    )
    return (found[1].strip(), found[2].strip()) if found else (typed, "")


def is_number(typed: str) -> bool:
    """Say whether it is digits, with any sign and separators."""
    return re.fullmatch(r"[-+−$]?\d[\d.,]*", typed) is not None


def number(what: str, typed: str) -> int:
    """Read a whole number, also as `$300`, `5 XP` or a spreadsheet's `3.00`. The sheet checks its range."""
    digits = _UNITS.sub("", text.fold(typed))
    digits = re.sub(r"[.,]00?$", "", digits.removeprefix("$").strip())
    if re.fullmatch(r"\d{1,3}([. ']\d{3})+", digits):
        said = _("{typed} can be read in two ways. Write it with digits only.")
        raise RuleError(said.format(typed=text.quote(typed)))
    return text.number(what, digits or typed, -limits.TOTAL, limits.TOTAL)
