"""The language that messages are written in. Every sentence for a member goes through here."""

import gettext
import io
from contextvars import ContextVar
from functools import cache, lru_cache
from importlib.resources import files

from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ENGLISH = "en"
# The catalogue's contexts for a game's own names, and for what Discord shows in its list of commands.
TERM, COMMAND = "term", "command"
LOCALES = files("rules").joinpath("locales")
LANGUAGES = (ENGLISH, *sorted(each.name[:-3] for each in LOCALES.iterdir() if each.name.endswith(".po")))
_CURRENT: ContextVar[str] = ContextVar("language", default=ENGLISH)
_UNTRANSLATED = gettext.NullTranslations()
TRANSLATIONS: ContextVar[gettext.NullTranslations] = ContextVar("translations", default=_UNTRANSLATED)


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


@lru_cache(4_096)
def other_names(name: str) -> tuple[str, ...]:
    """List what one of the games' names is called in the other languages."""
    names = (translations(code).pgettext(TERM, name) for code in LANGUAGES)
    return tuple(each for each in names if each != name)


def use(code: str) -> None:
    """Write in this language for the rest of the current task."""
    _CURRENT.set(code if code in LANGUAGES else ENGLISH)
    TRANSLATIONS.set(translations(current()))


def current() -> str:
    """Give the code of the language in use."""
    return _CURRENT.get()


def own_name(code: str) -> str:
    """Give a language's name in that language."""
    return (Locale.parse(code).get_language_name() or code).capitalize()


def _(message: str) -> str:
    """Translate a whole sentence, or a label. Its placeholders have names."""
    return TRANSLATIONS.get().gettext(message)


def ngettext(singular: str, plural: str, number: int) -> str:
    """Translate a sentence whose form depends on a number."""
    return TRANSLATIONS.get().ngettext(singular, plural, number)


def pgettext(context: str, message: str) -> str:
    """Translate a word that means different things in different places."""
    return TRANSLATIONS.get().pgettext(context, message)


def term(name: str) -> str:
    """Translate a game's own name for something, such as a skill. Storage and files keep the English one."""
    return TRANSLATIONS.get().pgettext(TERM, name)


def N_(message: str) -> str:  # noqa: N802 - the name that gettext's tools look for
    """Mark a constant for the catalogue. It is translated with `_` where it is shown."""
    return message
