"""The words that mean something in a roll line. A note that holds one is refused, so that none is lost."""

import re
from collections.abc import Collection
from typing import Literal

from rapidfuzz.distance import OSA

from rules import text
from rules.errors import RuleError
from rules.language import T_, _, other_names
from rules.words import vocabulary

Meaning = Literal["tn", "advantage", "disadvantage", "bonus", "penalty", "energy"]
WORDS: dict[Meaning, tuple[str, ...]] = {
    "tn": ("tn", T_("vs, versus, against")),
    "advantage": (T_("adv, advantage, advantages"),),
    "disadvantage": (T_("dis, disad, disadv, disadvantage, disadvantages"),),
    "bonus": (T_("bonus, plus, mod, modifier"),),
    "penalty": (T_("penalty, minus"),),
    "energy": ("energy",),
}
# These are refused in a note: the first anywhere, the second alone, and the third before a number.
_SECRET = T_(
    "secret, secretly, private, privately, whisper, gm only, to gm, to the gm, for gm, for the gm, "
    "hidden from, hidden roll, blind roll"
)
_SECRET_ALONE = T_("hidden, blind, gm")
_MAYBE_NUMBERS = T_("target, beat, need, needs, diff, times, add, subtract")
# So are these, which ask for more than one plain roll.
_MORE = T_("twice, thrice, burn xp, spend xp")
OR = T_("or")


def not_a_note(typed: str) -> RuleError:
    """Refuse words that may have been meant as more than a note."""
    said = _(
        "I cannot read {typed} as a note. "
        "Put bonuses, the TN and advantages before the note, or start the note with #."
    )
    return RuleError(said.format(typed=text.quote(typed)))


def pattern(*meanings: Meaning) -> str:
    """Give a pattern for the words with these meanings."""
    return vocabulary.pattern(*(word for key in meanings for word in WORDS[key]))


def require_plain(note: str, features: Collection[str], skills: Collection[str], pool: str = "") -> None:
    """Refuse a note with a word that means something. It may follow a bare `pool` of a skill's dice."""
    words, number = text.unaccented(note), rf"(?:[-+]?\d|{vocabulary.COUNT_WORD}$)"
    if re.search(rf"\b{text.pattern(_SECRET)}\b", words) or text.means(words, _SECRET_ALONE):
        said = _("For a secret roll, use the secret option. For a note, put # before it.")
        raise RuleError(said)
    names = [text.unaccented(each) for name in features for each in (name, *other_names(name))]
    if any(re.search(rf"\b{re.escape(each)}\b", words) for each in names):
        said = _("For a feature, use the feature option. For a note, put # before it.")
        raise RuleError(said)
    if pool and text.spelt(note, skills):
        said = _("To add the skill, write {dice}+{skill}. For a note, put # before it.")
        raise RuleError(said.format(dice=pool, skill=note))
    numbered = pattern("tn", "bonus", "penalty", "energy")
    ours = (
        rf"{pattern('advantage', 'disadvantage')}\d*\b|{pattern('tn', 'bonus', 'penalty')}$|\d+ ?{numbered}\b"
    )
    ours += rf"|{text.pattern(_MORE)}\b"
    ours += rf"|(?:{numbered}|{text.pattern(_MAYBE_NUMBERS)})(?: of|[.:=])? ?{number}"
    edges = [each for (word,) in (WORDS["advantage"], WORDS["disadvantage"]) for each in text.spellings(word)]
    mistyped = (OSA.distance(word, edge) == 1 for word in words.split() for edge in edges if len(edge) > 7)
    other = re.match(rf"{text.pattern(OR)} ((\w+).*)", words)
    names_a_skill = other and any(text.spelt(each, skills) for each in other.groups())
    if re.search(rf"\b(?:{ours})", words) or any(mistyped) or names_a_skill:
        raise not_a_note(note)
