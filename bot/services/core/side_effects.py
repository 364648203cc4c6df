"""Which messages an action may have made untrue without changing the thing that they show.

A roll's card offers what its roller can still afford, and only in the roll's own scene. So the latest such
messages are drawn again when something that they read has changed, and edited if they differ.
"""

from dataclasses import dataclass, field

# How many of the latest rolls and confrontations are kept true. An older one is corrected when it is clicked.
LATEST = 25


@dataclass
class SideEffects:
    """How far the changes of one action reach."""

    # Something was logged, which any open thing may show.
    logged: bool = False
    # The characters who changed in more than their wounds and goods, or whose turn began or ended.
    characters: set[int] = field(default_factory=set)
    # The scene changed, or who is in it.
    everything: bool = False
