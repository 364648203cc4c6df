"""Writing a sheet file's object as text or CSV that reads back to the same character."""

from collections.abc import Iterator

from rules import games
from rules.fields import Document
from rules.files import tables
from rules.house_rules import House
from rules.typed_fields.shapes import Number
from rules.typed_sheet.labels import Vocabulary, plain

_FIRST = ("name", "game", "species", "concept", "goal")
_LAST = ("notes", "portrait", "format", "self_contained", "overruled")


def _pairs(document: Document) -> Iterator[tuple[str, str]]:
    """Give each label and value. What is empty is left out, unless a new sheet has something there."""
    game = games.GAMES[document["game"]]
    shapes, blank = Vocabulary(game, House(), document).shapes, game.write(game.type(name="-"))
    for key in [*_FIRST, *(key for key in document if key not in (*_FIRST, *_LAST)), *_LAST]:
        shape, value = shapes.get(key) or plain(key), document.get(key)
        if value is not None and (value or blank.get(key) or isinstance(shape, Number)):
            yield from (((*shape.singular, *shape.labels)[0], each) for each in shape.write(value))


def as_text(document: Document) -> bytes:
    """Write a label and a value to a line. Each line of a longer text starts with `>`."""
    lines = []
    for label, value in _pairs(document):
        several = [f"{label}:", *(f"> {line}".rstrip() for line in value.split("\n"))]
        lines += several if "\n" in value else [f"{label}: {value}"]
    return "\n".join([*lines, ""]).encode()


def as_csv(document: Document) -> bytes:
    """Write a label and a value to a row."""
    return tables.as_csv(_pairs(document))
