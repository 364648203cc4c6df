"""The ways in which a new description, from interface.py, fails those who relied on an old one."""

import re
from operator import ge, le

from rules.moved_names import NAMES

_BOUNDS = {"min_value": le, "min_length": le, "max_value": ge, "max_length": ge}
_NO_PROMISE = {"Any", "_empty"}
_BY_PLACE = ("positional_only", "positional_or_keyword")
_BY_NAME = ("positional_or_keyword", "keyword_only")


def _narrowed(old, new):
    """Whether a list of what is allowed has lost something. No list allows everything."""
    return bool(new) and not (old and {*old} <= {*new})


def options(old, new):
    """Compare a command's options, or a route's arguments."""
    if [each["name"] for each in new[: len(old)]] != [each["name"] for each in old]:
        yield f"no longer begins with {', '.join(each['name'] for each in old)}"
        return
    for was, now in zip(old, new, strict=False):
        changed = {
            "has another type": now["type"] != was["type"],
            "is now required": now["required"] and not was["required"],
            "has lost its suggestions": was.get("autocomplete") and not now.get("autocomplete"),
            **{f"has fewer {k}": _narrowed(was.get(k), now.get(k)) for k in ("choices", "channel_types")},
            **{
                f"has a tighter {key}": key in now and not (key in was and wider(now[key], was[key]))
                for key, wider in _BOUNDS.items()
            },
        }
        yield from (f"{was['name']} {what}" for what, so in changed.items() if so)
    yield from (f"{each['name']} is new and required" for each in new[len(old) :] if each["required"])


def command(old, new):
    if new["permissions"] not in (None, old["permissions"]):
        yield "needs other permissions"
    if _narrowed(old["contexts"], new["contexts"]):
        yield "works in fewer places"
    yield from options(old["options"], new["options"])


def _takers(place, was, new):
    """The new parameter that gets an old one's argument, for each way of passing it."""
    if was["kind"] in _BY_PLACE or was["kind"] == "var_positional":
        kinds = _BY_PLACE if was["kind"] in _BY_PLACE else ("var_positional",)
        yield next((each for each in new[place : place + 1] if each["kind"] in kinds), None)
    if was["kind"] in _BY_NAME and not was["name"].startswith("_"):
        yield next((each for each in new if each["name"] == was["name"] and each["kind"] in _BY_NAME), None)
    if was["kind"] == "var_keyword":
        yield next((each for each in new if each["kind"] == "var_keyword"), None)


def _same_default(old, new):
    """English words that were a default may become empty, which stands for their translation."""
    return new == old or (not new and isinstance(old, str) and old[:1].isupper())


def _parameters(old, new):
    taken = []
    for place, was in enumerate(old):
        now, *others = takers = [*_takers(place, was, new)]
        taken += takers
        if now is None or any(other != now for other in others):
            yield f"{was['name']} is gone or has moved"
        elif now["required"] and not was["required"]:
            yield f"{was['name']} is now required"
        elif "default" in was and not _same_default(was["default"], now.get("default", ...)):
            yield f"{was['name']} has another default"
    yield from (
        f"{each['name']} is new and required" for each in new if each["required"] and each not in taken
    )


def _as_now_named(annotation):
    renamed = {old.partition(":")[2]: new.partition(":")[2] for old, new in NAMES.items()}
    return re.sub(r"\w+", lambda word: renamed.get(word[0], word[0]), annotation)


def name(old, new):
    """Compare a public name."""
    if "parameters" in old and "parameters" not in new:
        yield "can no longer be called"
    elif "parameters" in old:
        yield from _parameters(old["parameters"], new["parameters"])
    if old.get("awaited", False) != new.get("awaited", False):
        yield "has changed between async and plain"
    promised = {_as_now_named(each) for each in old.get("returns", ())} - _NO_PROMISE
    returned = {_as_now_named(each) for each in new.get("returns", ())}
    if promised and not returned <= promised:
        yield f"returns {' | '.join(new['returns'])}, not {' | '.join(old['returns'])}"
    yield from (
        f"is no longer a {each}" for each in old.get("caught_as", ()) if each not in new.get("caught_as", ())
    )
