"""Telling a member why something did not work."""

import logging
import secrets

import aiohttp
import discord

from bot.services.core.roster import NoCharacter
from bot.services.core.undo import UndoQuestion
from bot.services.core.undo_last import NothingUndone
from bot.services.core.unit_of_work import InDoubt, StorageError
from bot.services.play.builder import Behind
from cogs.ui import routes
from cogs.ui.markup import join, labelled, lines
from cogs.ui.message import Message, Tone, confirm, private
from cogs.ui.outbox import Expired
from cogs.ui.routes import Interaction
from cogs.views import builder, characters, receipts
from rules.errors import RuleError
from rules.language import _

log = logging.getLogger(__name__)
UNSENT = (discord.HTTPException, aiohttp.ClientError, OSError, Expired)


def _sentences(error: Exception, *, saved: bool) -> list[str]:
    fate = _("What you did was saved.") if saved else _("Nothing was changed.")
    if isinstance(error, RuleError):
        return [str(error)]
    if isinstance(error, InDoubt) and not saved:
        log.warning("%s", error)
        return [_("The database went away, and that may or may not have been saved. Check /log.")]
    if isinstance(error, StorageError):
        log.warning("%s", error)
        advice = "" if saved else _("Try again in a moment, or tell the bot's host.")
        return [_("The database is not available just now."), fate, advice]
    if isinstance(error, UNSENT):
        log.warning("Discord did not take a reply: %r", error)
        return [_("Discord did not take my reply."), fate]
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    where = _("The host's log has it as {reference}.").format(reference=reference)
    return [_("Sorry, something went wrong on my side."), fate, where]


def explain(interaction: Interaction, error: Exception, *, saved: bool) -> Message:
    """Word an error for the member, with anything that they typed into a form."""
    if isinstance(error, Behind):
        return builder.show(error.screen)
    if isinstance(error, NoCharacter):
        return characters.welcome(str(error))
    if isinstance(error, UndoQuestion):
        return confirm(str(error), ("undo", error.entry, 1))
    if isinstance(error, NothingUndone):
        return private(str(error), *receipts.offered(error.entries), tone=Tone.BAD)
    typed = (labelled(key, value) for key, value in routes.filled(interaction).items())
    return private(join(_sentences(error, saved=saved), " "), lines(*typed), tone=Tone.BAD)
