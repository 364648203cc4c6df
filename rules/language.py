"""The language that messages are written in. Every sentence for a member goes through here."""

import gettext
from contextvars import ContextVar

_ENGLISH = gettext.NullTranslations()
TRANSLATIONS: ContextVar[gettext.NullTranslations] = ContextVar("translations", default=_ENGLISH)


def _(message: str) -> str:
    """Translate a whole sentence, or a label. Its placeholders have names."""
    return TRANSLATIONS.get().gettext(message)


def ngettext(singular: str, plural: str, number: int) -> str:
    """Translate a sentence whose form depends on a number."""
    return TRANSLATIONS.get().ngettext(singular, plural, number)


def pgettext(context: str, message: str) -> str:
    """Translate a word that means different things in different places."""
    return TRANSLATIONS.get().pgettext(context, message)


def N_(message: str) -> str:  # noqa: N802 - the name that gettext's tools look for
    """Mark a constant for the catalogue. It is translated with `_` where it is shown."""
    return message


def term(name: str) -> str:
    """Translate a game's own name for something, such as a skill. Storage and files keep the English one."""
    return TRANSLATIONS.get().pgettext("term", name)
