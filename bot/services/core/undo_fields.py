"""What a game or a record type tells undo about its stored fields."""

from dataclasses import dataclass

from rules import limits


@dataclass(frozen=True, kw_only=True)
class UndoFields:
    """The fields that need special care. Any other goes back only if it has not changed again."""

    # These go back by as much as they changed. One may be an object of amounts.
    amounts: tuple[str, ...] = ()
    # These lose or regain single entries.
    lists: tuple[str, ...] = ()
    # These only follow from the rest of an entry. One that has changed again stays, and blocks nothing.
    side_effects: tuple[str, ...] = ()
    # Once the first of these is set, the others cannot go back without it.
    entangled: tuple[str, ...] = ()
    # An entry that changed one of these is blocked by a later change to any of them.
    together: tuple[str, ...] = ()
    # These hold objects by their keys, and each field of each object goes back by itself.
    objects: tuple[str, ...] = ()
    # An entry that changed one of these can be undone only if nothing else has changed since.
    all_or_nothing: tuple[str, ...] = ()
    # The field that is set when a character dies.
    death: str = ""
    # If given, these are the only fields of a record that a player can undo after its scene.
    after_the_scene: tuple[str, ...] | None = None
    # How many items it can hold.
    most_items: int = limits.ITEMS
