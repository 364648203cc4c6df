"""How help looks. The articles are in `cogs/topics`, and the commands come from the tree."""

from functools import cache
from importlib.resources import files
from typing import Any

from discord import app_commands

from cogs.characters import character_messages
from cogs.help import help_commands
from cogs.ui.markup import Md, md
from cogs.ui.message import Button, Message, Select, paged, private
from rules import language, text
from rules.language import N_, _, pgettext

TOPICS = {
    "start": N_("For a new player and a new GM"),
    "characters": N_("Making, editing and moving them"),
    "rolls": N_("Checks, plain dice, burning XP, secret rolls"),
    "shortcuts": N_("Macros, and several targets at once"),
    "xp": N_("Awards, purchases and milestones"),
    "health": N_("Damage, rest, scenes and sessions"),
    "gear": N_("Items, money and devices"),
    "fights": N_("The tracker, enemies and attacks"),
    "cards": N_("FAITH's hands and confrontations"),
    "sessions": N_("Saved NPCs, who is playing, notes and the recap"),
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
Command = app_commands.Command[Any, ..., Any]


@cache
def _read(name: str, code: str) -> Md:
    folder = files("cogs").joinpath("topics")
    folder = folder if code == language.ENGLISH else folder.joinpath(code)
    return Md(folder.joinpath(f"{name}.md").read_text("utf-8").strip())


def article(name: str) -> Md:
    """Read one of our articles, in the language in use."""
    return _read(name, language.current())


def names() -> dict[str, str]:
    """Give each topic's name, as it is shown and can be typed."""
    return {
        "start": pgettext("topic", "start"),
        "characters": pgettext("topic", "characters"),
        "rolls": pgettext("topic", "rolls"),
        "shortcuts": pgettext("topic", "shortcuts"),
        "xp": pgettext("topic", "xp"),
        "health": pgettext("topic", "health"),
        "gear": pgettext("topic", "gear"),
        "fights": pgettext("topic", "fights"),
        "cards": pgettext("topic", "cards"),
        "sessions": pgettext("topic", "sessions"),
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


def _text(topic: str, tree: app_commands.CommandTree[Any]) -> list[Md]:
    if topic == "commands":
        translate = language.TRANSLATIONS.get().pgettext
        return [
            md("## {}", _("Commands")),
            *(
                md("**/{}** {}", c.qualified_name, translate(language.COMMAND, c.description))
                for c in commands(tree)
            ),
        ]
    return [article(name) for name in (RULINGS if topic == "rulings" else [topic])]


def find(typed: str) -> str:
    """Find a topic, or one game's rulings."""
    rulings = text.exact("-".join(typed.split()), RULINGS)
    return rulings or text.find(
        typed,
        {key: key for key in TOPICS} | {name: key for key, name in names().items()},
        _("topic"),
        _("/help lists them."),
    )


def show(
    typed: str, page: int, tree: app_commands.CommandTree[Any], *, offer_language: bool = False
) -> Message:
    """Show a page of a topic, the way to the others, and any offer to switch language."""
    topic = find(typed)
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
        *paged("", _text(topic, tree), lambda to: help_commands.ShowHelp(topic, to), page),
        *starters,
        switch,
        others,
        replaces=True,
    )
