"""The words, counts and numbers that sheets, enemy lines, rolls and lists share, in every language."""

import re
import unicodedata
from contextlib import suppress
from functools import cache

from babel.numbers import NumberFormatError, parse_decimal

from rules import limits, text
from rules.errors import RuleError
from rules.language import T_, _
from rules.words import plurals

# The lists of words in each row mean the same, wherever one of them is understood.
_SAME = (
    (T_("hp"), T_("health"), T_("hit points, hitpoints, health points, current hp, current health")),
    (T_("max hp"), T_("hp max, maximum hp, max health, max hit points")),
    (T_("damage"), T_("dmg, damage per hit, hits for, hit for")),
    (T_("armour"), T_("armor, armour rating, armor rating, damage reduction")),
    (T_("tn"), T_("dc, target number, difficulty")),
    (T_("energy"), T_("ep, energy points, current energy")),
    (T_("physical"), T_("phys, physical skill")),
    (T_("mental"), T_("ment, mental skill")),
    (T_("neural"), T_("neural health, neural hp")),
    (T_("cards"), "card", T_("card limit")),
    (T_("xp"), T_("exp, experience, experience points, unspent xp, xp available, current xp")),
    (T_("money"), T_("credits, credit, creds, cr, cash, funds, dollars")),
    (T_("inventory"), T_("inv, belongings, loadout, carrying, carried")),
    (T_("god"), T_("deity, follows")),
    (T_("quantity"), T_("qty, amount, count")),
    (T_("level"), T_("lvl, lv, rank, ranks, tier, score, value, rating, points")),
)
_COUNTING = (
    *(T_("one"), T_("two"), T_("three"), T_("four"), T_("five"), T_("six"), T_("seven")),
    *(T_("eight"), T_("nine"), T_("ten"), T_("eleven"), T_("twelve"), T_("thirteen"), T_("fourteen")),
    *(T_("fifteen"), T_("sixteen"), T_("seventeen"), T_("eighteen"), T_("nineteen"), T_("twenty")),
)
_COUNTS = {words: n for n, words in enumerate(_COUNTING, 1)} | {T_("thirty"): 30, T_("forty"): 40}
_COUNTS |= {T_("a pair of, a couple of"): 2, T_("half a dozen"): 6, T_("a dozen"): 12}
_COUNT_WORDS = {word: n for words, n in _COUNTS.items() for word in text.spellings(words)}
COUNT_WORD = text.pattern(*_COUNTS)
# After one of these, a number is a measure and not a count, as in `50 ft rope`.
UNIT = text.pattern(
    T_("ft, feet, foot, m, meter, meters, metre, metres, cm, mm, inch, kg, lb, lbs, gauge, day, days")
)
_DIGITS = r"(?P<count>\d{1,9})"
_IN_BRACKETS = rf"[(\[](?:[xX×] ?)?{_DIGITS}(?: ?[xX×])?[)\]]"
_COUNT_FIRST = (
    rf"(?i)(?:[x×](?=\d))?{_DIGITS}(?: ?[x×*] | (?![-–—] )|[×*]|(?=[a-z]{{3,}}s$))(?P<name>.+)",
    rf"{_IN_BRACKETS} ?(?P<name>.+)",
)
_COUNT_LAST = (
    rf"(?P<name>.+?)(?:,| [-–—])?(?: [x*]| ?×) ?{_DIGITS}",
    rf"(?P<name>.+?)(?:,| [-–—])? {_DIGITS} ?[x×]",
    rf"(?P<name>.+) {_IN_BRACKETS}",
)
# These are counts only beside a plural: `2: Rope` may be the second line of a list.
_COUNT_OF_PLURAL = (rf"{_DIGITS}(?::| [-–—]) (?P<name>.+)", rf"(?P<name>.+)(?:[:,]| [-–—]) {_DIGITS}")
_SPELT = re.compile(rf"((?>{COUNT_WORD}(?= ))) (?!{text.pattern(plurals.OF)} )(.+)", re.IGNORECASE)
# Word's own bullets are in the private use area.
_MARK = r"[•·\u2023\u2043\u2219\u2190-\u21ff\u25a0-\u27bf\uf000-\uf8ff]\ufe0f?"
BULLET = rf"(?:[-–—*+>]+#?\s+|{_MARK}\s*|\d{{1,2}}[.)]\s+)"
_BULLETS = re.compile(rf"{BULLET}{{1,2}}")
# Where numbers are written as 1,200.00 and 1.200,00 and 1 200,00 and 1’200.00.
_NUMBER_STYLES = ("en", "de", "fr", "de_CH")


@cache
def lists(*words: str) -> tuple[str, ...]:
    """Give these words, and the lists of words that mean the same."""
    return tuple(each for word in words for each in next((row for row in _SAME if word in row), (word,)))


@cache
def spellings(word: str) -> frozenset[str]:
    """Give, folded, all that may be typed for a word."""
    return frozenset().union(*map(text.spellings, lists(word)))


def means(typed: str, word: str) -> bool:
    """Say whether text is this word, or one that means the same."""
    return text.unaccented(typed) in spellings(word)


def pattern(*words: str) -> str:
    """Give a pattern for all that may be typed for any of these words."""
    return text.pattern(*lists(*words))


def without_bullet(typed: str) -> str:
    """Take off what marks a line of a list."""
    return typed[found.end() :] if (found := _BULLETS.match(typed)) else typed


def looks_plural(name: str) -> bool:
    """Say whether a name seems to be for several, as `Arrows` and `Boxes of nails` do."""
    own = re.split(rf" {text.pattern(plurals.OF)} | ?\(", text.fold(name))[0]
    return re.search(r"(?:[^\W\dsui]s|men)$", own) is not None


def _count(typed: str, forms: tuple[str, ...]) -> tuple[int, str] | None:
    found = next(filter(None, (re.fullmatch(form, typed) for form in forms)), None)
    return found and (int(found["count"]), found["name"])


def counted(typed: str, *, any_name: bool = False) -> tuple[int, str] | None:
    """Split `3 thugs`, `Rope x2` or `Arrows (20)` into how many and of what.

    `Two Face` is a name, unless the caller will check the rest and so allows `any_name`.
    """
    first, last = _count(typed, _COUNT_FIRST), _count(typed, _COUNT_LAST)
    if first and last and not typed.endswith(f"({last[0]})"):
        raise RuleError(_("{typed} says how many twice. Keep one.").format(typed=text.quote(typed)))
    if first or last:
        return first or last
    if (found := _count(typed, _COUNT_OF_PLURAL)) and (any_name or looks_plural(found[1])):
        return found
    spelt = _SPELT.fullmatch(typed)
    if spelt and (any_name or spelt[2][0].islower() or spelt[2].lower().endswith(("s", "men"))):
        return _COUNT_WORDS[text.unaccented(spelt[1])], spelt[2]
    return None


def number(what: str, typed: str, *units: str) -> int:
    """Read a whole number as a spreadsheet or a person writes it: `3.00`, `$1,200`, `250,00 €` or `5 XP`."""
    if re.fullmatch(r"-?[0-9]{1,9}", typed):
        return int(typed)
    digits = "".join(each for each in text.fold(typed) if unicodedata.category(each) != "Sc").strip()
    digits = re.sub(rf" ?(?:{pattern('money', 'xp', 'hp', *units)}|c)?\.?$", "", digits)
    if re.fullmatch(r"\d{1,3}\.\d{3}", digits):
        said = _("{typed} can be read in two ways. Write it with digits only.")
        raise RuleError(said.format(typed=text.quote(typed)))
    if re.fullmatch(r"[-+]?\d[\d.,' ]{0,20}", digits) and not digits.isdigit():
        for style in _NUMBER_STYLES:
            with suppress(NumberFormatError):
                value = parse_decimal(digits.replace(" ", "\u202f"), style, strict=True)
                if value == int(value):
                    return limits.within(what, int(value), -limits.TOTAL, limits.TOTAL)
    return text.number(what, digits if digits.isdigit() else typed, -limits.TOTAL, limits.TOTAL)
