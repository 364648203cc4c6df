"""Every command, option and help topic that our own text names exists."""

import ast
import re
from pathlib import Path

import pytest

from cogs.help import help_messages

ROOT = Path(__file__).parents[3]
# A slash and its words, up to where the example or the sentence ends. A file's path is not one.
COMMAND = re.compile(r"(?<![^\s`(*“\"])/([a-z]++(?![/.\-_]\w|/)(?:[^`\n|/.;]|\.(?=\w))*)")
TOPIC = re.compile(r"\btopic(?::| `)([a-z-]+)")
OPTION = re.compile(r"(?<= )([a-z_]+):(?=\S)")
OPTION_IN_WORDS = re.compile(r"\b(?:[Aa]dd|[Uu]se|with) the `?([a-z_]+)`? option\b")
# These follow a slash in a path or a web address.
PATHS = {"data", "tmp", "app", "callback", "commands"}


def our_text():
    """Each page and each string in the source, with where it is."""
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("cogs/topics/*.md")]:
        yield page.name, page.read_text("utf-8")
    for package in ("bot", "cogs", "rules"):
        for module in (ROOT / package).rglob("*.py"):
            for node in ast.walk(ast.parse(module.read_bytes())):
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    yield f"{module.relative_to(ROOT)}:{node.lineno}", node.value


def unknown(words, known):
    """What some text names that the bot does not have."""
    for example in COMMAND.findall(words):
        first, second, *_ = [*re.findall(r"\w+", example), ""]
        group = [name for name in known if name.startswith(f"{first} ")]
        name = f"{first} {second}" if group else first
        if name in known:
            yield from (f"/{name} {each}:" for each in OPTION.findall(example) if each not in known[name])
        elif first not in PATHS and (not group or example.startswith(name)):
            yield f"/{name}"
    options = set().union(*known.values())
    yield from (f"option {each}" for each in OPTION_IN_WORDS.findall(words) if each not in options)
    topics = {*help_messages.TOPICS, *help_messages.RULINGS}
    yield from (f"topic {each}" for each in TOPIC.findall(words) if each not in topics)


@pytest.fixture
def known(server):
    commands = help_messages.commands(server.bot.tree)
    return {each.qualified_name: {option.display_name for option in each.parameters} for each in commands}


async def test_all_that_our_text_names_exists(known):
    assert [*unknown("Try /rol.", known)] == ["/rol"]
    assert [(where, each) for where, words in our_text() for each in unknown(words, known)] == []
