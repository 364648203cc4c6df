"""Enough of a posted message to tell whether it has to be edited."""

from cogs.ui.message import Block, Message, Picture


def wording(message: Message) -> list[Block]:
    """Give all that a message says. A picture only repeats that."""
    return [block for block in message.blocks if block and not isinstance(block, Picture)]


def digest(message: Message) -> int:
    """Give a number that differs when the wording does, or the key of the picture."""
    return hash((repr(wording(message)), message.picture and message.picture.key))
