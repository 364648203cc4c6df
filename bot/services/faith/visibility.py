"""What the maker of each of FAITH's records may read of it."""

from bot.services.core.visibility import fields, own_part
from bot.services.faith.record_types import Contest
from rules.fields import Document


@own_part.register
def _contest(contest: Contest) -> Document:
    """Leave out the play, which holds the other side's cards and numbers."""
    return fields(contest, "note", "made_with")
