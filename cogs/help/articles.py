"""The articles in `cogs/topics`, and finding their lines by the words in them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import TypeVar

from cogs.ui.markup import Md
from rules import language, text

T = TypeVar("T")


@dataclass(frozen=True)
class ArticleLine:
    """A line of an article, and the headings that it is under, by their numbers.

    A translation has the same lines as the English.
    """

    article: str
    number: int
    under: tuple[int, ...]

    def words(self, code: str) -> Md:
        """Give it in a language."""
        return Md(read(self.article, code).splitlines()[self.number])

    def headings(self, code: str) -> list[str]:
        """Give its headings in a language, the outermost first."""
        return [read(self.article, code).splitlines()[each].lstrip("# ") for each in self.under]


@cache
def read(name: str, code: str) -> Md:
    """Read an article in a language."""
    folder = files("cogs").joinpath("topics")
    folder = folder if code == language.ENGLISH else folder.joinpath(code)
    return Md(folder.joinpath(f"{name}.md").read_text("utf-8").strip())


def lines(name: str) -> Iterator[ArticleLine]:
    """List the lines of an article that are not headings."""
    under: dict[int, int] = {}
    for number, line in enumerate(read(name, language.ENGLISH).splitlines()):
        if depth := len(line) - len(line.lstrip("#")):
            under = {outer: at for outer, at in under.items() if outer < depth} | {depth: number}
        elif line:
            yield ArticleLine(name, number, tuple(under.values()))


def words(typed: str) -> list[str]:
    """List the words of a text, without capitals or accents."""
    return re.findall(r"[^\W_]+", text.unaccented(typed))


def search(typed: str, things: Sequence[T], wording: Callable[[T, str], str]) -> list[T]:
    """Keep the things that have all these words. `wording` gives a thing's text in a language.

    Whole words come before the starts of words, and the language in use before the others.
    """
    if not (wanted := words(typed)):
        return []
    here = language.current()
    for code in sorted(language.LANGUAGES, key=lambda each: each != here):
        said = [" ".join(words(wording(thing, code))) for thing in things]
        for ending in (r"(e?s)?\b", ""):
            patterns = [rf"\b{word}{ending}" for word in wanted]
            found = [t for t, s in zip(things, said, strict=True) if all(re.search(p, s) for p in patterns)]
            if found:
                return found
    return []
