"""The conditions that are stored in English, in whichever language, gender and number they are typed."""

from rules import text
from rules.language import T_

KNOWN = (T_("exhausted"), T_("diseased"), T_("poisoned"), T_("wounded"))
# Those that do something in every campaign that does not define them otherwise.
BUILT_IN = (T_("cover"), T_("aiming"))


def stored(typed: str) -> str:
    """Give the name that a condition is stored under. Any other condition is the member's own text."""
    return text.in_english(typed, KNOWN + BUILT_IN)


def as_added(typed: str) -> str:
    """Give the name of a condition that is added in play, where its letter case does not count either."""
    return text.spelt(typed, KNOWN + BUILT_IN) or typed
