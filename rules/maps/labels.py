"""The one to three characters on each token."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import count

# The letters that the bundled font has: Latin, Greek and Cyrillic.
_DRAWABLE = re.compile(r"[0-9A-Za-z\xc0-\u024f\u0370-\u04ff\u1e00-\u1efb]")
_NUMBERED = re.compile(r"(.*?)[ #]*(?<!\d)([0-9]{1,2})")
# Letters of other alphabets that look like Latin ones.
_LOOKS = str.maketrans(
    "\u0410\u0412\u0415\u041a\u041c\u041d\u041e\u0420\u0421\u0422\u0425"
    "\u0391\u0392\u0395\u039a\u039c\u0397\u039f\u03a1\u03a4\u03a7\u0396\u0399\u039d\u03a5",
    "ABEKMHOPCTXABEKMHOPTXZINY",
)


def _look(label: str) -> str:
    """Give what a label looks like from afar, where accents are lost."""
    return "".join(c for c in unicodedata.normalize("NFD", label) if c.isalnum()).upper().translate(_LOOKS)


def _candidates(name: str) -> Iterator[str]:
    """Give labels for a name, the plainest first, and without end."""
    name = unicodedata.normalize("NFKC", name)
    numbered = _NUMBERED.fullmatch(name)
    stem, number = numbered.groups() if numbered else (name, "")
    kept = ("".join(c for c in word if c.isalnum() and _DRAWABLE.match(c)) for word in stem.split())
    words = [word for word in kept if word]
    initial = words[0][0].upper()[0] if words else ""
    initial = initial if _DRAWABLE.match(initial) else ""
    yield initial + number or "1"
    if initial:
        yield from (initial + word[0].upper()[0] + number for word in words[1:] if len(number) < 2)
        yield from (initial + letter.lower()[0] + number for letter in words[0][1:] if len(number) < 2)
    yield from (f"{initial}{each}" for each in count(1))


@lru_cache(256)
def labels(*names: str) -> tuple[str, ...]:
    """Give each name a label that looks like no other: `K` for Kade, `T2` for Thug 2, `Ka` and `Ki`."""
    offers = [_candidates(name) for name in names]
    plainest = [next(offer) for offer in offers]
    looks = list(map(_look, plainest))
    used, chosen = {look for look in looks if looks.count(look) == 1}, []
    for offer, label, look in zip(offers, plainest, looks, strict=True):
        if looks.count(look) > 1:
            label = next(each for each in offer if _look(each) not in used)
            used.add(_look(label))
        chosen.append(label)
    return tuple(chosen)
