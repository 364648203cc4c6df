"""Copies our rulings from the help topics into their page: `python -m tools.rulings docs/rulings.md`."""

import sys
from pathlib import Path

from cogs.help import help_messages

_MARK = "<!-- The rest is generated from cogs/topics by `python -m tools.rulings docs/rulings.md`. -->"


def updated(page: str) -> str:
    """Keep a page down to its mark, and put the rulings after it."""
    blocks = [page.partition(_MARK)[0].rstrip(), _MARK]
    return "\n\n".join([*blocks, *map(help_messages.article, help_messages.RULINGS)]) + "\n"


if __name__ == "__main__":
    path = Path(sys.argv[1])
    path.write_text(updated(path.read_text("utf-8")), "utf-8")
