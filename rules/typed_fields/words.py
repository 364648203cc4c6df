"""The small grammar of a typed value: names, quotes, numbers and lists."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain
from typing import Generic, TypeVar

from rules import limits, text
from rules.language import T_, _, in_every_language, other_names, term
from rules.words import vocabulary

T = TypeVar("T")
QUOTED = r'"(?:[^"\\]|\\.)*+"'
# A name that needs no quotes.
PLAIN = r"[^\W\d_]+(?:[ '-][^\W\d_]+)*"
# Of a name and its number. Anything longer is no such entry.
LONGEST_ENTRY = 4 * limits.NAME
LONGEST_DETAILS = 2 * limits.STORY
# For names that are not spelt out, in one list. Searching is slow, so any more are just left out.
_MOST_SEARCHES = 60
_NOTHING = T_("n/a, nil, nothing, empty, none yet, tbd")
# These words beside a label do not change what it is for.
QUALIFIERS = T_("first, second, third, other, misc, my, current, remaining, left")
QUALIFIER = text.pattern(QUALIFIERS)
_IN_QUOTES = rf"(?<![^\s(,;:=]){QUOTED}"
_PIECE = re.compile(rf"{_IN_QUOTES}|(?:[^\"()\[\],;\n\t·•]++|(?<=\d),(?=\d{{3}}(?!\d)))++|.", re.DOTALL)
# Bold and italics, a line to write on, and the dots that lead to a number.
_MARKUP = re.compile(
    rf"({_IN_QUOTES})|\*{{2,}}|\*(?!\d)|`|(?<!\S):[a-z_]+:|_{{2,}}|\.{{3,}}|…(?= ?\d)|(?<!\w)_|_(?!\w)"
)
_ORNAMENT = r"[\s#=~\u2500-\u27bf\ufe0f\U0001f300-\U0001faff]|[-–—](?=[-–— ]|$)"
_ORNAMENTS = re.compile(rf"^(?:{_ORNAMENT}|\[[ xX]\])++(?=.)|(?<=\S) (?:{_ORNAMENT}){{1,80}}+$")
_PIPS = re.compile(r"(?<![●⬤★])([●⬤★]{1,9})[○◯☆]*$")
CROSSED_OUT = re.compile(r"(?<!~)~~[^~\s][^~]*+(?<!\s)~~(?!~)")
_UNDECORATED = re.compile(r"[^\W\d_][A-Za-z\d ,()'/]*+(?:: [A-Za-z\d ,()'/]*+)?")
_QUOTED = re.compile(QUOTED)
_ENCLOSED = re.compile(rf"{_IN_QUOTES}|\([^()]*\)")
_LIST_MARK = re.compile(r"[,;\n\t·•]")
_AFTER_NAME = re.compile(r"[:,·] |[:=] ?(?=\d)| [-–—=] |[–—]|(?<=[a-z]{4})\. (?=[A-Z])")
_WORD = re.compile(r"[^\W\d_]+|[#$€£]")


class NotRead(Exception):
    """Something that is left out of the character. The message, if there is one, says why."""

    def __init__(self, reason: str = "", words: str = "") -> None:
        super().__init__(reason)
        self.words = words


@lru_cache(maxsize=4_096)
def _key(typed: str) -> str:
    return " ".join(text.unaccented(typed).replace("_", " ").strip(" *#:=[]-?.~").split())


def key(typed: str) -> str:
    """Give the form in which a label is looked up, with no case, accents or decoration."""
    return _key(typed[: 2 * limits.NOTE])


def first_word(typed: str) -> str:
    """Give the first word of some text, as it is looked up. A currency's sign counts as one."""
    return found[0] if (found := _WORD.search(key(typed))) else ""


@lru_cache(maxsize=1_024)
def _spellings(label: str) -> frozenset[str]:
    return frozenset(map(key, [*in_every_language(_, label), *vocabulary.spellings(label.lower())]))


class Labels(Generic[T]):
    """What each label stands for, typed in any of our languages. The first given wins."""

    def __init__(self, labels: Iterable[tuple[str, T]]) -> None:
        given = list(labels)[::-1]
        self._meanings = {each: value for label, value in given for each in _spellings(label)}
        self._meanings |= {key(label): value for label, value in given}

    def __iter__(self) -> Iterator[str]:
        return iter(self._meanings)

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

    def __iter__(self) -> Iterator[str]:
        return chain(self._folded, self._translated)

    def exact(self, typed: str) -> str | None:
        """Find a whole name, in any letter case and any of our languages."""
        typed = unquoted(typed)
        return self._folded.get(text.fold(typed)) or self._translated.get(text.unaccented(typed))

    def find(self, typed: str) -> str:
        """Find a name as commands do, or leave it out with a suggestion."""
        typed = unquoted(typed)
        if found := self.exact(typed) or self.exact(typed.removesuffix("s")):
            return found
        if self._may_search() and (found := text.match(typed, self.spellings)):
            return found
        raise NotRead(self.suggest(typed))

    def _may_search(self) -> bool:
        self._searches += 1
        return self._searches <= _MOST_SEARCHES

    def suggest(self, typed: str) -> str:
        """Ask whether the nearest name was meant, if any is near."""
        return text.suggest(typed, self.spellings).strip() if self._may_search() else ""

    def read(self, typed: str) -> str:
        """Spell a name properly if it is one of these. Any other stays, as does one in quotes."""
        return unquoted(typed) if is_quoted(typed) else self.exact(typed) or typed

    def write(self, name: str) -> str:
        """Write a name for a list, in quotes if it could be read as anything else."""
        plain = re.fullmatch(PLAIN, name) and not is_nothing(name)
        return name if plain and self.read(name) == name else quoted(name)


def quoted(words: str) -> str:
    """Put words in quotes, so that they are read exactly."""
    return json.dumps(words, ensure_ascii=False)


def is_quoted(typed: str) -> bool:
    """Say whether all of it is in one pair of quotes."""
    return typed[:1] == '"' and _QUOTED.fullmatch(typed) is not None


def unquoted(typed: str) -> str:
    """Take off the quotes around all of it."""
    try:
        return str(json.loads(typed)) if is_quoted(typed) else typed
    except ValueError:
        return typed[1:-1]


def is_nothing(typed: str) -> bool:
    """Say whether it stands for an empty field or list."""
    bare = text.fold(typed[: limits.NAME]).strip("_.() ")
    return bare in ("", "-", "?") or text.means(bare, text.NONE) or text.means(bare, _NOTHING)


def is_no(typed: str) -> bool:
    """Say whether it is an unticked box, or 0."""
    return typed == "☐" or text.means(typed, text.NO)


def tidy(typed: str) -> str:
    """Take off a bullet and decoration, and write `●●○` as 2. What is in quotes stays."""
    if _UNDECORATED.fullmatch(typed):
        return typed.strip()
    typed = vocabulary.without_bullet(_PIPS.sub(lambda pips: f" {len(pips[1])}", typed)) or typed
    typed = _MARKUP.sub(lambda mark: mark[1] or ("" if mark[0][0] in "*`" else " "), typed).strip()
    return typed if CROSSED_OUT.match(typed) else _ORNAMENTS.sub("", typed).strip()


def _depths(typed: str) -> Iterator[tuple[str, int]]:
    """Give each piece of some text, and in how many brackets it is. A bracket is in itself."""
    depth = 0
    for piece in _PIECE.findall(typed):
        depth += piece in ("(", "[")
        yield piece, depth
        depth = max(0, depth - (piece in (")", "]")))


def masked(typed: str) -> str:
    """Blank out what is in quotes or brackets, so that a search finds only what is outside them."""
    enclosing = '"' in typed or "(" in typed
    return _ENCLOSED.sub(lambda found: "\0" * len(found[0]), typed) if enclosing else typed


def is_open(typed: str) -> bool:
    """Say whether a bracket has yet to be closed."""
    return "(" in typed and re.search(r"\([^()]*$", masked(typed)) is not None


def parts(typed: str) -> list[str]:
    """Split a list at commas, semicolons, dots and line breaks, but not in brackets, quotes or `1,200`."""
    if not _LIST_MARK.search(typed):
        return [*filter(None, [typed.strip()])]
    found: list[list[str]] = [[]]
    for piece, depth in _depths(typed):
        if not depth and piece[0] in ",;\n\t·•":
            found.append([])
        else:
            found[-1].append(piece)
    return [part for pieces in found if (part := "".join(pieces).strip())]


def apart(typed: str) -> tuple[str, list[str]]:
    """Split `Sabre (damage 8), heavy` or `Sabre - damage 8` into the name and each thing said of it."""
    chunks: list[list[str]] = [[]]
    for piece, depth in _depths(typed):
        if depth == 1 and piece[0] in "([)]":
            chunks.append([])
        else:
            chunks[-1].append(piece)
    name, *rest = map("".join, chunks)
    if mark := _AFTER_NAME.search(masked(name)):
        name, rest = name[: mark.start()], [name[mark.end() :], *rest]
    said = (each for chunk in rest for part in parts(chunk) for each in split(part, r"(?:^| )[-–—/|:] "))
    return name.strip(), [each for each in said if each.strip(".")]


def split(typed: str, separator: str) -> list[str]:
    """Split at a pattern, but not in brackets or quotes."""
    found, start = [], 0
    for cut in re.finditer(separator, masked(typed), re.IGNORECASE):
        found.append(typed[start : cut.start()].strip())
        start = cut.end()
    return [*filter(None, [*found, typed[start:].strip()])]


def is_number(typed: str) -> bool:
    """Say whether it is digits, with any sign and separators."""
    return re.fullmatch(r"[-+−$]?\d[\d.,]*", typed) is not None
