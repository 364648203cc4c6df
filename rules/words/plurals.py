"""The singular and plural of an NPC's name, in any of our languages."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from rules import language, text
from rules.language import ENGLISH, LANGUAGES, T_

# Each is `plural>singular`, and a star stands for the rest of the word. The longest that fits is used.
_FORMS = T_("*s>*, *es>*, *ies>*y, *ves>*f, *ves>*fe, *men>*man")
# Where a name's own words end, as in `Riders of the Storm`.
OF = T_("of")
_REGULAR_ENGLISH = re.compile(r"(.*[^sui\W])(?<!ie)(?<!ve)(?<![sxz]e)(?<![cs]he)s")
Form = tuple[str, str]


@cache
def _forms(code: str) -> list[Form]:
    pairs = (each.partition(">") for each in language.typed_in(code, _FORMS))
    return sorted(((many, one) for many, _sign, one in pairs), key=lambda form: -len(form[0]))


def _changed(word: str, old: str, new: str) -> str | None:
    """Change a word that fits one side of a form into the other, keeping its capitals."""
    ending = old.removeprefix("*")
    if not (word.lower().endswith(ending) if old.startswith("*") else word.lower() == old):
        return None
    stem, new = word[: len(word) - len(ending)], new.removeprefix("*")
    changed = stem + new if stem or not word.istitle() else new.capitalize()
    return (changed.upper() if word.isupper() else changed) or None


def _word_by_word(name: str, forms: Iterable[Form], code: str) -> str:
    words, forms = name.split(" "), list(forms)
    for at, word in enumerate(words):
        if word.lower() in language.typed_in(code, OF):
            break
        words[at] = next(filter(None, (_changed(word, *form) for form in forms)), word)
    return " ".join(words)


def singular(name: str, code: str = ENGLISH) -> str:
    """Name one of a group. In English, another language's plural is known only if it is listed whole."""
    for other in LANGUAGES[1:]:
        if other == code or text.fold(name).partition(" ")[0] in dict(_forms(other)):
            return _word_by_word(name, _forms(other), other)
    return regular[1] if (regular := _REGULAR_ENGLISH.fullmatch(name)) else name


@lru_cache(1_024)
def singulars(name: str) -> list[str]:
    """List, folded, all that a name could be the plural of."""
    if not (name := text.fold(name)):
        return []
    by_ending = (_changed(name, *form) for code in LANGUAGES for form in _forms(code))
    found = [*by_ending, *(singular(name, code) for code in LANGUAGES)]
    return [each for each in dict.fromkeys(found) if each and each != name]


def plural(name: str) -> str:
    """Name a group, in the language in use."""
    if (code := language.current()) != ENGLISH:
        forms = sorted(((one, many) for many, one in _forms(code)), key=lambda form: -len(form[0]))
        if text.fold(name) in singulars(many := _word_by_word(name, forms, code)):
            return many
    return f"{name}es" if name.endswith("s") else f"{name}s"
