"""Every language has every message and article, with the same placeholders, and none that is stale."""

import json
import re
import zlib
from pathlib import Path
from string import Formatter

import pytest

from rules import language
from tools.catalogue import template

TOPICS = Path(__file__).parent.parent / "cogs" / "topics"
pytestmark = pytest.mark.parametrize("code", language.LANGUAGES[1:])


def messages(catalogue):
    return {(each.context, each.id): each for each in catalogue if each.id}


def forms(value):
    return [value] if isinstance(value, str) else list(value)


def placeholders(words):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(words) if name is not None}


async def test_no_message_is_missing_or_stale(code):
    wanted, found = messages(await template()), messages(language.catalogue(code))
    assert sorted(map(str, wanted.keys() ^ found.keys())) == [], f"run: python -m tools.catalogue {code}"
    assert [key for key, each in found.items() if each.fuzzy or not all(forms(each.string))] == []


def test_placeholders_and_commands_are_kept(code):
    for message in messages(language.catalogue(code)).values():
        english = forms(message.id)[-1]
        for words in forms(message.string):
            assert placeholders(words) == placeholders(english), english
            assert {*re.findall(r"(?<![\w}/])/[a-z]+", words)} == {
                *re.findall(r"(?<![\w}/])/[a-z]+", english)
            }
            assert message.context != language.COMMAND or len(words) <= 100, english


def test_an_article_has_the_lines_and_headings_of_the_english(code):
    """A search of help finds a line in one language, and shows it in another."""

    def outline(file):
        return [re.match("#*", line)[0] if line else None for line in file.read_text("utf-8").splitlines()]

    for file in TOPICS.glob("*.md"):
        assert outline(TOPICS / code / file.name) == outline(file), file.name


def test_no_article_is_missing_or_stale(code):
    """`sources.json` has a checksum of the English that each article was translated from."""
    english = {file.name: zlib.crc32(file.read_text("utf-8").encode()) for file in TOPICS.glob("*.md")}
    assert {file.name for file in (TOPICS / code).glob("*.md")} == english.keys()
    noted = json.loads((TOPICS / code / "sources.json").read_bytes())
    stale = {name: checksum for name, checksum in english.items() if noted.get(name) != checksum}
    assert stale == {}, "translate what changed in these, then put these numbers in sources.json"
