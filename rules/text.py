"""Text as people type it: tidying it, and finding what it names.

A `what` is a label for the thing that was typed, such as "skill". The caller has already translated it.
"""

import re
import unicodedata
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache, wraps
from itertools import chain
from typing import TypeVar

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from rules import limits
from rules.errors import RuleError
from rules.language import T_, _, conjunction, ngettext, other_names, term, thousands_mark, typed_words

T = TypeVar("T")

# Separates a name from the details after it in a suggestion, which Discord sometimes sends back whole.
DETAIL = " · "
AND, NONE = T_("and"), T_("none")
YES, NO = T_("yes, true, on, 1"), T_("no, false, off, 0")
_TERMINAL_CODE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
# These show as nothing, or as a gap. They are kept in a name, as emoji and some scripts need them.
_NO_WIDTH = re.compile(
    r"[\x80-\x9f\xad\u034f\u061c\u17b4\u17b5\u180b-\u180f\u200c-\u200f\u2060-\u206f\ufe00-\ufe0f\ufff9-\ufffc"
    r"\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
_GAP = re.compile(r"[\u115f\u1160\u2800\U0001d159]")
_ACCENT = re.compile(r"[\u0300-\u036f]")
_PLAIN = str.maketrans("‘’`“”–—−", "'''\"\"---")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe"})


def _remembered(tidy: Callable[[str], str]) -> Callable[[str], str]:
    """Keep the latest answers for short texts, since a search goes through the same names again and again."""
    kept = lru_cache(16_384)(tidy)
    return wraps(tidy)(lambda text: kept(text) if len(text) <= limits.NAME else tidy(text))


def one_line(text: str) -> str:
    """Drop control characters, terminal colour codes and needless spaces."""
    printable = text if text.isprintable() else _INVISIBLE.sub("", _TERMINAL_CODE.sub("", text))
    return " ".join(printable.split())


def paragraphs(text: str) -> str:
    """Tidy text whose line breaks matter."""
    return "\n".join(map(one_line, text.splitlines())).strip()


def stable_key(text: str) -> str:
    """Ignore letter case, spacing and the style of quotes. Posted buttons rely on this never changing."""
    return one_line(unicodedata.normalize("NFKC", text)).translate(_PLAIN).casefold()


@_remembered
def fold(text: str) -> str:
    """Give the form in which two names that look alike are equal. It is empty if nothing would show."""
    key = stable_key(text)
    return key if key.isascii() else one_line(_GAP.sub(" ", _NO_WIDTH.sub("", key)))


@_remembered
def unaccented(text: str) -> str:
    """Fold text and drop its accents, for searching. Zoe and Zoë are still two names."""
    if (folded := fold(text)).isascii():
        return folded
    bare = _ACCENT.sub("", unicodedata.normalize("NFD", folded))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)


@cache
def spellings(words: str) -> frozenset[str]:
    """Give every language's words for a list that is marked with `T_`, folded, with and without accents."""
    return frozenset(form(word) for word in typed_words(words) for form in (fold, unaccented))


def means(typed: str, words: str) -> bool:
    """Say whether text is one of the words of a list that is marked with `T_`, in any language."""
    return unaccented(typed) in spellings(words)


@cache
def pattern(*lists: str) -> str:
    """Give a pattern for any word of these lists, the longest first."""
    words = sorted({word for each in lists for word in spellings(each)}, key=lambda word: (-len(word), word))
    return "(?:{})".format("|".join(map(re.escape, words)))


def checksum(name: str) -> int:
    """Give a number that stands for a name in any spelling, where the name itself would not fit."""
    return zlib.crc32(stable_key(name).encode())


def clip(text: str, length: int = limits.NAME) -> str:
    """Shorten text with an ellipsis."""
    return text if len(text) <= length else text[: length - 1] + "…"


def quote(text: str) -> str:
    """Quote what a member typed, shortened if it is long."""
    return f"“{clip(one_line(text))}”"


def short(what: str, text: str | None, limit: int = limits.NOTE) -> str:
    """Tidy an optional line, or refuse one that is too long."""
    tidy = one_line(text or "")
    if len(tidy) > limit:
        said = ngettext(
            "{what} can have at most {limit:,} character; that has {length:,}.",
            "{what} can have at most {limit:,} characters; that has {length:,}.",
            limit,
        )
        raise RuleError(said.format(what=what, limit=limit, length=len(tidy)))
    return tidy


def name(text: str, what: str = "") -> str:
    """Tidy a name, or refuse one that is too long or would show as blank."""
    what = what or _("A name")
    if not fold(tidy := short(what, text, limits.NAME)):
        raise RuleError(_("{what} cannot be blank.").format(what=what))
    return tidy


def number(what: str, text: str, low: int = 0, high: int = limits.AMOUNT) -> int:
    """Read a whole number typed into a form or a text option."""
    digits = fold(text).removeprefix("$").replace(thousands_mark(), ",")
    if not re.fullmatch(r"[+-]?(\d{1,12}|\d{1,3}(,\d{3}){1,3})", digits):
        raise RuleError(_("{what} must be a whole number, not {typed}.").format(what=what, typed=quote(text)))
    return limits.within(what, int(digits.replace(",", "")), low, high)


def yes(what: str, text: str) -> bool:
    """Read a yes or a no."""
    agreed = means(text, YES)
    if not (agreed or means(text, NO)):
        raise RuleError(_("{what} must be yes or no, not {typed}.").format(what=what, typed=quote(text)))
    return agreed


def is_clear(value: str) -> bool:
    """Say whether a value is the lone `-` that empties a field."""
    return fold(value) == "-"


def is_none(text: str) -> bool:
    """Say whether text stands for nothing, as `none` and `-` do."""
    return fold(text) == "-" or means(text, NONE)


def parts(text: str) -> list[str]:
    """Read a list with commas; `none` is the empty one."""
    return [] if is_none(text) else [p for p in map(one_line, text.split(",")) if p]


def listing(names: Iterable[str], last: str = "and", most: int = 12) -> str:
    """Join names as in a sentence."""
    shown = list(names)
    if (more := len(shown) - most) > 0:
        shown[most:] = [ngettext("{number} more", "{number} more", more).format(number=more)]
    if len(shown) < 2:
        return "".join(shown)
    joined = {"and": _("{others} and {last}"), "or": _("{others} or {last}")}.get(
        last, "{others} {word} {last}"
    )
    before = unaccented(shown[-1])
    joined = re.sub(r"\w+(?= \{last\})", lambda word: conjunction(word[0], before), joined)
    return joined.format(others=", ".join(shown[:-1]), word=last, last=shown[-1])


def sentences(*said: str) -> str:
    """Put whole sentences one after another, leaving out the empty ones."""
    return " ".join(filter(None, map(str.strip, said)))


def suggest(typed: str, names: Iterable[str], *, translated: bool = True) -> str:
    """Ask whether the nearest name was meant, if any is near. The question starts with a space."""
    shown = {name: term(name) if translated else name for name in names}
    labels = {label: label for label in shown.values()} | shown
    near = process.extractOne(
        clip(typed), list(labels), scorer=fuzz.WRatio, processor=unaccented, score_cutoff=70
    )
    return " " + _("Did you mean {name}?").format(name=labels[near[0]]) if near else ""


class Index(dict[str, T]):
    """Things by name, which are found without reading every name. It must not change once it is made."""

    def _grouped(self, forms: Callable[[str], Iterable[str]]) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {}
        for name in self:
            for form in forms(name):
                groups.setdefault(form, []).append(name)
        return groups

    @cached_property
    def folded(self) -> dict[str, list[str]]:
        """The names, by their folded form."""
        return self._grouped(lambda name: [fold(name)])

    @cached_property
    def bare(self) -> dict[str, list[str]]:
        """The names, by their form without accents."""
        return self._grouped(lambda name: [unaccented(name)])

    @cached_property
    def translated(self) -> dict[str, list[str]]:
        """The names, by what other languages call them, without accents."""
        return self._grouped(lambda name: map(unaccented, other_names(name)))


def indexed(things: Mapping[str, T]) -> Index[T]:
    """Give things as an index, which they may be already."""
    return things if isinstance(things, Index) else Index(things)


def is_slip_for(typed: str, word: str) -> bool:
    """Say whether a word that is valid in itself looks like another: mistyped, or with another ending."""
    typed, word = unaccented(typed), unaccented(word)
    return typed[:5] == word[:5] or (typed[:1] == word[:1] and OSA.distance(typed, word) <= 2)


def exact(typed: str, names: Iterable[str]) -> str | None:
    """Give the name that is spelt this way, in any letter case. Of two that look alike, the closer wins."""
    wanted = fold(typed)
    names = names.folded.get(wanted, ()) if isinstance(names, Index) else names
    alike = [each for each in names if fold(each) == wanted]
    same = [each for each in alike if stable_key(each) == stable_key(typed)] if len(alike) > 1 else []
    return next(iter(same or (alike if wanted else ())), None)


def spelt(typed: str, names: Collection[str]) -> str | None:
    """Give the name that is typed whole: as it is or, with or without accents, in another language."""
    if (found := typed if typed in names else exact(typed, names)) is not None or not fold(typed):
        return found
    bare = unaccented(typed)
    names = names.translated.get(bare, ()) if isinstance(names, Index) else names
    return next((name for name in names if bare in map(unaccented, other_names(name))), None)


def in_english(typed: str, names: Collection[str]) -> str:
    """Give the English for one of these names that is typed in another language. Any other text stays."""
    return typed if exact(typed, names) else spelt(typed, names) or typed


def _begins_a_word(typed: str, name: str) -> bool:
    """Say whether a word of a name starts like this. A number is never short: Thug 1 is not Thug 12."""
    _before, found, rest = f" {name}".partition(f" {typed}")
    return bool(found) and not (typed[-1].isdigit() and rest[:1].isdigit())


def _fitting(typed: str, names: Collection[str]) -> Iterator[list[str]]:
    """Give the names that the text could mean, the surest reading first."""
    if (found := exact(typed, names)) is not None:
        yield [found]
    wanted, bare = fold(typed), unaccented(typed)
    if bare:
        near = names
        if isinstance(names, Index):
            near = [each for form, alike in names.bare.items() if bare in form for each in alike]
        yield [each for each in near if unaccented(each) == bare]
        if wanted != bare:
            yield [each for each in near if _begins_a_word(wanted, fold(each))]
        yield [each for each in near if _begins_a_word(bare, unaccented(each))]
    # A suggestion's label is a whole name and its details, and either may hold the separator.
    key = stable_key(typed)
    labelled = [each for each in names if key.startswith(stable_key(each) + DETAIL)] if DETAIL in key else []
    yield sorted(labelled, key=len)[-1:]


def _meant(typed: str, names: Collection[str]) -> list[str]:
    """List the names that the text could mean. A game's names can be typed in any of our languages."""
    if whole := spelt(typed, names):
        return [whole]
    if fitting := next(filter(None, _fitting(typed, names)), None):
        return fitting
    # A whole English name that is not on offer, such as Art, is not short for another language's Artesanía.
    if other_names(fold(typed).capitalize()):
        return []
    translated: dict[str, list[str]] = {}
    known = chain.from_iterable(names.translated.values()) if isinstance(names, Index) else names
    for name in dict.fromkeys(known):
        for label in {term(name), *other_names(name)} - {name}:
            translated.setdefault(label, []).append(name)
    labels = next(filter(None, _fitting(typed, list(translated))), ())
    return [name for label in labels for name in translated[label]]


def match(typed: str, options: Mapping[str, T]) -> T | None:
    """Find by the whole name, or by the start of a word that only one option has. Accents are optional."""
    if not (fitting := _meant(typed, options)):
        return None
    if any(options[each] != options[fitting[0]] for each in fitting):
        said = _("{typed} could be {names}. Type more of the name.")
        raise RuleError(said.format(typed=quote(typed), names=listing(map(term, fitting), "or")))
    return options[fitting[0]]


def find(typed: str, options: Mapping[str, T], what: str, advice: str = "") -> T:
    """Match a name, or refuse with a suggestion. A near miss is never acted on."""
    if (found := match(typed, options)) is None:
        hint = suggest(typed, options)
        if not hint and 0 < len(options) <= 12:
            hint = _("Choose from {names}.").format(names=listing(map(term, options), "or"))
        said = _("There is no {what} called {typed}.").format(what=what, typed=quote(typed))
        raise RuleError(sentences(said, hint, advice))
    return found


def pick(typed: str, names: Iterable[str], what: str, advice: str = "") -> str:
    """Find one of a list of names."""
    return find(typed, {each: each for each in names}, what, advice)


class Search:
    """Suggestions (value to label), made ready to be searched at each keystroke."""

    def __init__(self, options: Mapping[str, str]) -> None:
        self._keys = list(options)
        self._bare_keys = list(map(unaccented, options))
        self._forms = [(unaccented(label), unaccented(key), fold(key), key) for key, label in options.items()]

    def fitting(self, typed: str) -> Iterator[str]:
        """Give the values that fit what is typed so far, those that start so first, or else the near ones."""
        wanted, bare = fold(clip(typed)), unaccented(clip(typed))
        if not (fits := [each for each in self._forms if bare in each[0]]):
            yield from (
                self._keys[near[2]] for near in process.extract(bare, self._bare_keys, score_cutoff=70)
            )
        starting = [each for each in fits if each[1].startswith(bare)]
        yield from (each[3] for each in starting if each[2].startswith(wanted))
        yield from (each[3] for each in starting if not each[2].startswith(wanted))
        yield from (each[3] for each in fits if not each[1].startswith(bare))
