"""Telling a member why something did not work."""

import logging
import secrets
from functools import singledispatch

from bot.services.core.unit_of_work import InDoubt, StorageError
from cogs.ui import routes
from cogs.ui.markup import join, labelled, lines
from cogs.ui.message import Message, Tone, private
from cogs.ui.outbox import UNSENT
from cogs.ui.routes import Interaction
from rules.errors import RuleError
from rules.language import N_, _, term

log = logging.getLogger(__name__)
# Discord sends a form back without its labels.
_LABELS = {
    "against": N_("Against"),
    "amount": N_("Damage"),
    "armour": N_("Armour"),
    "attribute": N_("Attribute"),
    "category": N_("Category"),
    "concept": N_("Concept"),
    "cost": N_("XP cost"),
    "damage": N_("Damage"),
    "edge": N_("Advantages"),
    "energy": N_("Energy"),
    "gender": N_("Gender"),
    "goal": N_("Goal"),
    "kind": N_("Kind"),
    "moment": N_("Best moment"),
    "name": N_("Name"),
    "notes": N_("Notes"),
    "portrait": N_("Portrait"),
    "price": N_("Price"),
    "skill": N_("Skill"),
    "species": N_("Species"),
    "type": N_("Type"),
    "weapon": N_("Weapon"),
    "xp": N_("XP"),
}
# The fields whose menus send a game's own name, in English.
_PICKED = ("affinity", "attribute", "skill", "species", "type")


def _sentences(error: Exception, *, saved: bool, partly_shown: bool) -> list[str]:
    fate = _("What you did was saved.") if saved else _("Nothing was changed.")
    if isinstance(error, RuleError):
        return [str(error)]
    if isinstance(error, InDoubt) and not saved:
        log.warning("%s", error)
        return [
            _("I lost the connection to the database, so that may or may not have been saved. Check /log.")
        ]
    if isinstance(error, StorageError):
        log.warning("%s", error)
        advice = "" if saved else _("Try again in a moment, or tell the bot's host.")
        return [_("The database is not available just now."), fate, advice]
    if isinstance(error, UNSENT):
        log.warning("Discord did not take a reply: %r", error)
        return [
            _("Discord did not take the rest of my reply.")
            if partly_shown
            else _("Discord did not take my reply."),
            fate,
        ]
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    where = _("The bot's host can find it in the log as {reference}.").format(reference=reference)
    return [_("Sorry, something went wrong on my side."), fate, where]


@singledispatch
def way_out(_error: Exception, refusal: Message) -> Message:
    """Give the answer to an error. A feature registers its own, to offer more than the plain refusal."""
    return refusal


def explain(interaction: Interaction, error: Exception, *, saved: bool, partly_shown: bool) -> Message:
    """Explain an error to the member, with anything that they typed into a form."""
    typed = (
        labelled(_(_LABELS[key]), term(value) if key in _PICKED else value) if key in _LABELS else value
        for key, value in routes.filled(interaction).items()
    )
    words = join(_sentences(error, saved=saved, partly_shown=partly_shown), " ")
    return way_out(error, private(words, lines(*typed), tone=Tone.BAD))
