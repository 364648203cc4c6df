"""Prints the extras that a `starhand` command needs, for `run.py` to install."""

import sys
from collections.abc import Sequence

from bot.settings import SettingError, read_settings
from bot.storage.database import parse_url


def needed(arguments: Sequence[str]) -> list[str]:
    """List the extras for a command line, under the present settings."""
    if "demo" in arguments[:1]:
        return ["demo"]
    try:
        settings = read_settings()
    except SettingError:
        # The command itself says what is wrong.
        return []
    if "start" in arguments[:1] and not settings.discord_token:
        return ["demo"]
    return ["postgres"] if parse_url(settings.database_url).get_backend_name() == "postgresql" else []


if __name__ == "__main__":
    print(*needed(sys.argv[1:]))
