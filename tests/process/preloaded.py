"""All that `starhand run` imports, for the process that others are forked from."""

import gc

import sqlalchemy.dialects.sqlite.aiosqlite  # noqa: F401

import bot.cli  # noqa: F401
import cogs.setup  # noqa: F401
from bot.services import features

features.load()
gc.freeze()
