"""How help looks. The articles are in `cogs/topics`, and the commands come from the tree."""

from itertools import chain, groupby
from typing import Any

from discord import app_commands

from cogs.characters import character_messages
from cogs.help import articles, help_commands
from cogs.ui.markup import Md, join, md, small
from cogs.ui.message import Button, Message, Select, paged, private
from rules import language, text
from rules.language import N_, _, pgettext

TOPICS = {
    "start": N_("For a new player and a new GM"),
    "mission": N_("For a GM: preparing and running a first mission"),
    "characters": N_("Making, editing and moving them"),
    "rolls": N_("Checks, plain dice, burning XP, secret rolls"),
    "shortcuts": N_("Macros, and several targets at once"),
    "xp": N_("Awards, purchases and milestones"),
    "health": N_("Damage, rest, scenes and sessions"),
    "gear": N_("Items, money and devices"),
    "fights": N_("The tracker, enemies and attacks"),
    "maps": N_("The battle map, moving, reach and cover"),
    "cards": N_("FAITH's hands and confrontations"),
    "sessions": N_("Saved NPCs, who is playing, notes and the recap"),
    "objectives": N_("Goals that earn XP, and counters"),
    "undo": N_("The log, and fixing a mistake"),
    "campaigns": N_("GMs, settings, homebrew, several groups"),
    "rbf": N_("RBF's rules in brief"),
    "faith": N_("FAITH's rules in brief"),
    "rulings": N_("What we chose where we had no rule"),
    "privacy": N_("What is kept, and for how long"),
    "commands": N_("Every command"),
}
# The articles that make up the topic `rulings`. Each can also be asked for by its own name.
RULINGS = ("rbf-rulings", "faith-rulings", "shared-rulings")
# The words of a search travel in the ids of its page buttons.
_LONGEST_SEARCH = 40
Command = app_commands.Command[Any, ..., Any]


def article(name: str) -> Md:
    """Read one of our articles, in the language in use."""
    return articles.read(name, language.current())


def names() -> dict[str, str]:
    """Give each topic's name, as it is shown and can be typed."""
    return {
        "start": pgettext("topic", "start"),
        "mission": pgettext("topic", "mission"),
        "characters": pgettext("topic", "characters"),
        "rolls": pgettext("topic", "rolls"),
        "shortcuts": pgettext("topic", "shortcuts"),
        "xp": pgettext("topic", "xp"),
        "health": pgettext("topic", "health"),
        "gear": pgettext("topic", "gear"),
        "fights": pgettext("topic", "fights"),
        "maps": pgettext("topic", "maps"),
        "cards": pgettext("topic", "cards"),
        "sessions": pgettext("topic", "sessions"),
        "objectives": pgettext("topic", "objectives"),
        "undo": pgettext("topic", "undo"),
        "campaigns": pgettext("topic", "campaigns"),
        "rbf": pgettext("topic", "rbf"),
        "faith": pgettext("topic", "faith"),
        "rulings": pgettext("topic", "rulings"),
        "privacy": pgettext("topic", "privacy"),
        "commands": pgettext("topic", "commands"),
    }


def commands(tree: app_commands.CommandTree[Any]) -> list[Command]:
    """List everything that can be typed."""
    return [each for each in tree.walk_commands() if isinstance(each, app_commands.Command)]


def menus(tree: app_commands.CommandTree[Any]) -> list[app_commands.ContextMenu]:
    """List the commands in the menus of messages and members."""
    return [each for each in tree.get_commands() if isinstance(each, app_commands.ContextMenu)]


def _description(command: Command, code: str) -> str:
    return language.translations(code).pgettext(language.COMMAND, command.description)


def _listed(some: list[Command]) -> list[Md]:
    described = [md("**/{}** {}", c.qualified_name, _description(c, language.current())) for c in some]
    return [md("## {}", _("Commands")), *described] if some else []


def _text(topic: str, tree: app_commands.CommandTree[Any]) -> list[Md]:
    if topic == "commands":
        return _listed(commands(tree))
    return [article(name) for name in (RULINGS if topic == "rulings" else [topic])]


def _wording(thing: Command | articles.ArticleLine, code: str) -> str:
    if isinstance(thing, articles.ArticleLine):
        return " ".join([*thing.headings(code)[-1:], thing.words(code)])
    return f"{thing.qualified_name} {_description(thing, code)}"


def _mentions(typed: str, tree: app_commands.CommandTree[Any]) -> list[Md]:
    """Give the commands, and the lines of the articles, that have these words."""
    every = [*(name for name in TOPICS if name not in ("rulings", "commands")), *RULINGS]
    things: list[Command | articles.ArticleLine] = [*commands(tree), *chain(*map(articles.lines, every))]
    found = articles.search(typed, things, _wording)
    shown = _listed([each for each in found if not isinstance(each, articles.ArticleLine)])
    said = (each for each in found if isinstance(each, articles.ArticleLine))
    code = language.current()
    for (name, headings), together in groupby(said, lambda line: (line.article, line.headings(code))):
        shown += [md("### {}", join(headings)), *(line.words(code) for line in together)]
        shown.append(small(f"/help topic:{name}"))
    return shown


def _topics() -> dict[str, str]:
    return {key: key for key in TOPICS} | {name: key for key, name in names().items()}


def is_search(typed: str) -> bool:
    """Say whether text is words to look for, and not the start of a topic's name."""
    bare = text.unaccented(typed)
    return not any(text.unaccented(name).startswith(bare) for name in _topics())


def _find(typed: str, tree: app_commands.CommandTree[Any]) -> tuple[str, list[Md]]:
    """Find a topic, one game's rulings, or else all that has these words. Give its name and its text."""
    topic = text.exact("-".join(typed.split()), RULINGS) or text.match(typed, _topics())
    sought = " ".join(articles.words(typed))[:_LONGEST_SEARCH]
    if not topic and (found := _mentions(sought, tree)):
        # With its quotes, the search is not read as a topic when its page is turned.
        return f'"{sought}"', found
    topic = topic or text.find(typed, _topics(), _("topic"), _("/help lists them."))
    return topic, _text(topic, tree)


def show(
    typed: str, page: int, tree: app_commands.CommandTree[Any], *, offer_language: bool = False
) -> Message:
    """Show a page of a topic, the way to the others, and any offer to switch language."""
    topic, said = _find(typed, tree)
    others = Select(
        _("More help"),
        help_commands.PickTopic(),
        {key: (names()[key], _(about)) for key, about in TOPICS.items()},
    )
    starters = character_messages.starters() if topic == "start" else []
    label = _("Play this campaign in {language}").format(language=language.own_name(language.current()))
    switch = (
        [Button(label, help_commands.SwitchLanguage(language.current()), "primary")] if offer_language else []
    )
    return private(
        *paged("", said, lambda to: help_commands.ShowHelp(topic, to), page),
        *starters,
        switch,
        others,
        replaces=True,
    )
