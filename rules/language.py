"""The language that messages are written in. Every sentence for a member goes through here."""

import gettext
import io
import re
from collections.abc import Callable
from contextvars import ContextVar, copy_context
from functools import cache, lru_cache, wraps
from importlib.resources import files
from string import Formatter
from typing import TypeVar

from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import get_group_symbol

T = TypeVar("T")
V = TypeVar("V")
ENGLISH = "en"
# The catalogue's contexts for a game's own names, and for what Discord shows in its list of commands.
TERM, COMMAND = "term", "command"
# The context for a list, with commas, of the words that members may type for something.
TYPED = "typed"
LOCALES = files("rules").joinpath("locales")
LANGUAGES = (ENGLISH, *sorted(each.name[:-3] for each in LOCALES.iterdir() if each.name.endswith(".po")))
_CURRENT: ContextVar[str] = ContextVar("language", default=ENGLISH)
_UNTRANSLATED = gettext.NullTranslations()
TRANSLATIONS: ContextVar[gettext.NullTranslations] = ContextVar("translations", default=_UNTRANSLATED)
# Conjunctions that change before some sounds, which Babel's lists do not know: `Harrok e Ilune`.
_CONJUNCTIONS = {"es": {"y": ("e", "i|hi(?![aeo])"), "o": ("u", r"h?o|8|11\b")}}


@cache
def catalogue(code: str) -> Catalog:
    """Read a language's `.po` file."""
    with LOCALES.joinpath(f"{code}.po").open("rb") as file:
        return read_po(file, code)


@cache
def translations(code: str) -> gettext.NullTranslations:
    """Give a language's translations. They are compiled in memory, so installing needs no extra step."""
    if code == ENGLISH:
        return _UNTRANSLATED
    write_mo(compiled := io.BytesIO(), catalogue(code))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def typed_in(code: str, words: str) -> list[str]:
    """List one language's words for a list that is marked with `T_`."""
    return [word for each in translations(code).pgettext(TYPED, words).split(",") if (word := each.strip())]


@cache
def typed_words(words: str) -> tuple[str, ...]:
    """List every language's words for a list that is marked with `T_`."""
    return tuple(dict.fromkeys(word for code in LANGUAGES for word in typed_in(code, words)))


@lru_cache(4_096)
def other_names(name: str) -> tuple[str, ...]:
    """List what may be typed for one of the games' names in the other languages, its own name first."""
    names = [translations(code).pgettext(TERM, name) for code in LANGUAGES]
    for code in LANGUAGES:
        names += typed_in(code, name) if translations(code).pgettext(TYPED, name) != name else []
    return tuple(each for each in dict.fromkeys(names) if each != name)


def in_every_language(say: Callable[..., str], *values: object) -> list[str]:
    """List what a function says in each language, so that a label can be typed in any of them."""

    def said(code: str) -> str:
        use(code)
        return say(*values)

    return list(dict.fromkeys([say(*values), *(copy_context().run(said, code) for code in LANGUAGES)]))


def use(code: str) -> None:
    """Write in this language for the rest of the current task."""
    _CURRENT.set(code if code in LANGUAGES else ENGLISH)
    TRANSLATIONS.set(translations(current()))


def current() -> str:
    """Give the code of the language in use."""
    return _CURRENT.get()


def kept_on_value(say: Callable[[V], T]) -> Callable[[V], T]:
    """Keep what a slow function says of a frozen value on that value, for each language."""

    @wraps(say)
    def kept(value: V) -> T:
        said: dict[tuple[object, object], T] = vars(value).setdefault("_said", {})
        if (key := (say, TRANSLATIONS.get())) not in said:
            said[key] = say(value)
        return said[key]

    return kept


def own_name(code: str) -> str:
    """Give a language's name in that language."""
    return (Locale.parse(code).get_language_name() or code).capitalize()


_group_symbol = cache(get_group_symbol)


def thousands_mark() -> str:
    """Give what the language in use writes between the thousands of a number."""
    return _group_symbol(current())


def figure(number: object, spec: str = ",") -> str:
    """Write a number as `format` does, with the thousands marked as in the language in use."""
    return format(number, spec).replace(",", thousands_mark())


def conjunction(word: str, before: str) -> str:
    """Give the form that a word such as `and` takes before a name, which has no accents or capitals."""
    other, sounds = _CONJUNCTIONS.get(current(), {}).get(word, (word, ""))
    return other if re.match(sounds, before) else word


class _Figures(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        return figure(value, format_spec) if "," in format_spec else format(value, format_spec)


class _WithFigures(str):
    """A message whose placeholders such as `{amount:,}` are filled in as the language writes numbers."""

    __slots__ = ()

    def format(self, *values: object, **named: object) -> str:
        return _Figures().vformat(self, values, named)


def _message(translated: str) -> str:
    return _WithFigures(translated) if ",}" in translated and current() != ENGLISH else translated


def _(message: str) -> str:
    """Translate a whole sentence, or a label. Its placeholders have names."""
    return _message(TRANSLATIONS.get().gettext(message))


def ngettext(singular: str, plural: str, number: int) -> str:
    """Translate a sentence whose form depends on a number."""
    return _message(TRANSLATIONS.get().ngettext(singular, plural, number))


def pgettext(context: str, message: str) -> str:
    """Translate a word that means different things in different places."""
    return _message(TRANSLATIONS.get().pgettext(context, message))


def term(name: str) -> str:
    """Translate a game's own name for something, such as a skill. Storage and files keep the English one."""
    return TRANSLATIONS.get().pgettext(TERM, name)


def N_(message: str) -> str:  # noqa: N802 - the name that gettext's tools look for
    """Mark a constant for the catalogue. It is translated with `_` where it is shown."""
    return message


def T_(words: str) -> str:  # noqa: N802 - named after `N_`
    """Mark a list, with commas, of what members may type for something. Every language's list works."""
    return words
