"""How large anything may be."""

from rules.errors import RuleError
from rules.language import _

NAME = 64
NOTE = 200
STORY = 1_000
URL = 500
EDGE = 10
DICE_TEXT = 100
# Of damage or healing, as it is typed.
AMOUNT_TEXT = 40
DICE = 100
SIDES = 1_000
AMOUNT = 1_000_000
TOTAL = 1_000_000_000
LEVEL = 99
ITEMS = 100
CONDITIONS = 20
# Of skills, talents or upgrades on one sheet.
ENTRIES = 100
# Of each kind of entry in one campaign's homebrew.
HOMEBREW = 1_000
COMBATANTS = 40
FIGHTS = 10
CHARACTERS_PER_MEMBER = 25
CHARACTERS = 500
CAMPAIGNS = 25
MACROS = 25
# That a condition can last.
ROUNDS = 99
# That an action can have before it needs a reload or a rest.
USES = 999
# In spaces.
RANGE = 999
ROLLS_AT_ONCE = 10
# That one member can have waiting for other players.
OPEN_OFFERS = 10
SAVED_NPCS = ENCOUNTERS = 1_000
NOTES = 10_000
# A campaign's objectives, those of them that are open, and the steps of one.
OBJECTIVES, OPEN_OBJECTIVES, STEPS = 5_000, 25, 100
SESSIONS = 5_000
STASH_ITEMS = 1_000
# An action on more characters than this is worked out before it takes the lock.
CROWD = 60
# Channels and categories that are linked to one campaign.
LINKS = 500
# Exports, imports, erasures and statistics that one server can have waiting.
LONG_JOBS = 30
# Members of one campaign whose last action is known to `/undo`.
REMEMBERED_MEMBERS = 100
# Requests that one member can have waiting for a GM.
OPEN_REQUESTS = 10
# Calls that wait, and messages of milestones that wait, in one scene.
OPEN_CALLS = OPEN_MILESTONES = 25
# That one call can offer a choice of.
CALLED_SKILLS = 3
# Before a reminder.
REMINDER_HOURS = 30 * 24
# On one milestone's message.
NOMINATIONS = 200
# Deleted characters that `/character restore` offers, the newest first.
RESTORABLE = 100
# A picture as it is sent, and as it is stored for a map: its longer side in pixels, and its bytes.
PICTURE_FILE, PICTURE_PIXELS = 10 * 1024 * 1024, 50_000_000
# Decoding a WebP takes four times the memory. This allows a phone's usual photo.
WEBP_PIXELS = 13_000_000
BACKGROUND_SIDE, BACKGROUND_FILE = 1_600, 400_000
BACKGROUNDS = 20
SHEET_FILE = 256 * 1024
HOMEBREW_FILE = 4 * 1024 * 1024
CAMPAIGN_FILE = 8 * 1024 * 1024
# A gzipped file can be as large as Discord's upload.
CAMPAIGN_PACKED = 10 * 1024 * 1024
# Of one JSON object: a whole file, or one line of a file in pages.
CAMPAIGN_UNPACKED = 24 * 1024 * 1024
# What an object costs to read goes by its JSON keys and values, not by its bytes.
CAMPAIGN_VALUES = 2_000_000
# Of all the pages of a file together.
CAMPAIGN_PAGES = 256 * 1024 * 1024
CAMPAIGN_ROWS = 750_000


def within(what: str, value: int, low: int = 1, high: int = AMOUNT) -> int:
    """Return the value, or refuse it by naming the range. `what` is already translated."""
    if not low <= value <= high:
        raise RuleError(_("{what} must be from {low:,} to {high:,}.").format(what=what, low=low, high=high))
    return value


def file_size(size: int, limit: int) -> None:
    """Refuse a file that is over its limit."""
    if size > limit:
        named = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
        raise RuleError(_("That file is too large: the limit is {size}.").format(size=named))
