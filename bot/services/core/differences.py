"""What the log keeps of a change: each field that differs, and items one by one."""

from rules.fields import Document

ITEM = "items."


def flatten(document: Document) -> Document:
    """Give each entry of an inner object a field of its own, such as `skills.Melee`."""
    flat: Document = {}
    for key, value in document.items():
        flat |= (
            {f"{key}.{name}": each for name, each in value.items()} if type(value) is dict else {key: value}
        )
    return flat


def nest(flat: Document) -> Document:
    """Reverse `flatten`."""
    document: Document = {}
    for field, value in flat.items():
        key, dot, name = field.partition(".")
        inner = document.get(key)
        document[key] = {**(inner if type(inner) is dict else {}), name: value} if dot else value
    return document


def _own_items(fields: Document, other: Document) -> Document:
    theirs = {item["name"]: item for item in other["items"]}
    changed = {
        ITEM + item["name"]: item | {"at": at}
        for at, item in enumerate(fields["items"])
        if theirs.get(item["name"]) != item
    }
    return {field: value for field, value in fields.items() if field != "items"} | changed


def _by_item(before: Document, after: Document) -> tuple[Document, Document]:
    """Replace two whole inventories with the items that differ.

    Each item's `at` is its place in the list, so that an undo puts it back there.
    """
    if "items" not in before or "items" not in after:
        return before, after
    return _own_items(before, after), _own_items(after, before)


def between(old: Document, new: Document) -> tuple[Document, Document]:
    """Give the fields that differ, as they were and as they are."""
    same = {key for key, value in old.items() if key in new and new[key] is value}
    was, now = (flatten({key: side[key] for key in side if key not in same}) for side in (old, new))
    before = {field: value for field, value in was.items() if field not in now or now[field] != value}
    after = {field: value for field, value in now.items() if field not in was or was[field] != value}
    return _by_item(before, after)
