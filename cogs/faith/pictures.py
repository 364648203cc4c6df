"""The picture of a hand."""

from collections.abc import Sequence
from math import ceil

from cogs.drawing.canvas import Canvas
from rules.faith import cards
from rules.language import _, pgettext, term

_PAPER = "#f8f6f0"
_SUITS = {"Urban": "#b3261e", "Wilderness": "#1b6b36", "Space": "#283593", "OS": "#9a4d00", None: "#6a1b9a"}


def hand(held: Sequence[int]) -> bytes:
    """Draw cards, four to a row."""
    wide, tall = 194, 150
    canvas = Canvas(ceil(len(held) / 4) * tall + 24)
    for at, card in enumerate(held):
        x, y, suit = 12 + at % 4 * wide, 12 + at // 4 * tall, cards.suit(card)
        canvas.rounded_rectangle((x + 6, y + 6, x + wide - 6, y + tall - 6), 16, _PAPER, _SUITS[suit], 6)
        canvas.write(
            x + wide / 2, y + 58, cards.value(card) or pgettext("initial of Joker", "J"), 76, _SUITS[suit]
        )
        canvas.write(x + wide / 2, y + 115, term(suit) if suit else _("Joker"), 30, _SUITS[suit])
    return canvas.png()
