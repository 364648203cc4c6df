"""The recap of a session: the story first, then the rolls to remember, then the rewards."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import accumulate

from bot.services.journal.events import Battle, Event, Fate, Gain, Reward, Written
from bot.services.journal.moments import Highlight
from bot.services.journal.recap import Recap
from cogs.journal import journal_commands
from cogs.objectives import objective_messages
from cogs.ui.markup import Md, bold, escape, join, length, lines, md, quoted, small
from cogs.ui.message import Button, Message, private
from rules import text
from rules.language import _, figure, ngettext

# How many characters of a message go to the story, the objectives, each list of rewards, and one note.
_STORY, _GOALS, _REWARDS, _NOTE = 1_700, 450, 350, 280
_NUMBERED = re.compile(r"(.+) \d+")


def _counted(things: Iterable[tuple[str, int]]) -> list[str]:
    return [f"{figure(count)} × {name}" if count > 1 else name for name, count in things]


def _foes(names: Sequence[str]) -> str:
    """List foes, with Thug 1 and Thug 2 as `2 × Thug`."""
    stems = {name: found[1] if (found := _NUMBERED.fullmatch(name)) else name for name in names}
    counts = Counter(stems[name] for name in names)
    groups = Counter(stems[name] if counts[stems[name]] > 1 else name for name in names)
    return text.listing(_counted(groups.items()), most=6)


def _battle(fight: Battle) -> Md:
    if not fight.foes:
        return escape(_("There was a fight."))
    if fight.standing is None:
        said = _("A fight broke out with **{foes}**.")
    elif not fight.standing:
        said = _("The party beat **{foes}**.")
    elif len(fight.standing) == len(fight.foes):
        said = _("The party fought **{foes}**, and no foe fell.")
    else:
        said = ngettext(
            "The party fought **{foes}**. {standing} was still standing at the end.",
            "The party fought **{foes}**. {standing} were still standing at the end.",
            len(fight.standing),
        )
    return md(said, foes=_foes(fight.foes), standing=_foes(fight.standing or ()))


def _fate(fate: Fate) -> Md:
    count = len(fate.names)
    said = (
        ngettext("**{names} died.**", "**{names} died.**", count)
        if fate.what == "death"
        else ngettext("**{names}** joined the party.", "**{names}** joined the party.", count)
    )
    return md(said, names=text.listing(fate.names))


def _gain(gain: Gain) -> str:
    xp = [_("{amount:,} XP").format(amount=gain.xp)] if gain.xp else []
    money = [_("{amount:,} in money").format(amount=gain.money)] if gain.money else []
    return text.listing([*xp, *money, *_counted(gain.things), *gain.learnt])


def _share(what: str, gain: Gain, names: Sequence[str]) -> Md:
    if not names[0]:
        return md(_("The stash gained {what}."), what=_gain(gain))
    said = {
        "loot": ngettext("{names} got {what}.", "{names} each got {what}.", len(names)),
        "xp": ngettext("{names} earned {what}.", "{names} each earned {what}.", len(names)),
        "purchase": ngettext("{names} bought {what}.", "{names} each bought {what}.", len(names)),
    }
    return md(said[what], names=text.listing(filter(None, names), most=6), what=_gain(gain))


def _reward(reward: Reward) -> Md:
    shares = []
    for gain, names in reward.gains.items():
        groups = [name for name in names if name], [name for name in names if not name]
        shares += [_share(reward.what, gain, group) for group in groups if group]
    return join([*shares, quoted(reward.reason)], " ")


def _told(event: Event, *, whole: bool) -> Md:
    match event:
        case Written():
            return escape(event.text if whole else text.clip(event.text, _NOTE))
        case Fate():
            return _fate(event)
        case Battle():
            return _battle(event)
    return _reward(event)


def _together(events: Sequence[Event]) -> list[Event]:
    """Tell of arrivals that follow one another as one."""
    told: list[Event] = []
    for event in events:
        last = told[-1] if told else None
        if isinstance(event, Fate) and isinstance(last, Fate) and event.what == last.what == "arrival":
            told[-1] = Fate("arrival", last.names + event.names)
        else:
            told.append(event)
    return told


def _purchases(rewards: Iterable[Reward]) -> Iterator[Reward]:
    """Put all that each character bought in one line."""
    bought: dict[str, Gain] = {}
    for gain, names in (pair for reward in rewards for pair in reward.gains.items()):
        for name in names:
            old = bought.get(name, Gain())
            things = Counter(dict(old.things)) + Counter(dict(gain.things))
            bought[name] = Gain(things=tuple(things.items()), learnt=old.learnt + gain.learnt)
    return (Reward("purchase", {gain: [name]}, "") for name, gain in bought.items())


def _weight(event: Event) -> int:
    """Rank an event. When a recap is too long, deaths are the last to go, and loot the first."""
    if isinstance(event, Fate) and event.what == "death":
        return 3
    return 0 if isinstance(event, Reward) else 2 if isinstance(event, Battle) else 1


def _fitting(events: Sequence[Event], room: int | None) -> tuple[list[Md], int]:
    """Give the lines that fit, in order, and count those that do not. The latest are kept."""
    told = [md("- {}", _told(event, whole=room is None)) for event in events]
    if room is None:
        return told, 0
    kept = []
    for at in sorted(range(len(events)), key=lambda at: (_weight(events[at]), at), reverse=True):
        if length(told[at]) < room:
            room -= length(told[at]) + 1
            kept.append(at)
    return [told[at] for at in sorted(kept)], len(told) - len(kept)


def _roll(name: str, roll: Highlight) -> Md:
    said = md(_("{name}, {skill}: {outcome}."), name=name, skill=roll.skill, outcome=roll.outcome)
    return md("- {}", join([said, quoted(text.clip(roll.note, 80))], " "))


def _objectives(recap: Recap, *, whole: bool) -> tuple[list[Md], int]:
    """List the objectives that ended, and then the open ones. Count those that do not fit."""
    told = [
        md("- {}", objective_messages.line(each))
        if each.outcome
        else md(
            _("- Still open: {objective}"),
            objective=objective_messages.line(each) if recap.is_latest else bold(each.name),
        )
        for each in sorted(recap.objectives, key=lambda each: not each.outcome)
    ]
    kept = [
        each for each, size in zip(told, accumulate(map(length, told)), strict=True) if whole or size < _GOALS
    ]
    return kept, len(told) - len(kept)


def _sections(recap: Recap, *, whole: bool) -> list[Md]:
    def rewards(what: str) -> list[Reward]:
        return [each for each in recap.events if isinstance(each, Reward) and each.what == what]

    story = [each for each in recap.events if not isinstance(each, Reward) or each.what == "loot"]
    told, untold = _fitting(_together(story), None if whole else _STORY)
    earned, unearned = _fitting(rewards("xp"), None if whole else 2 * _REWARDS)
    bought, unbought = _fitting(list(_purchases(rewards("purchase"))), None if whole else _REWARDS)
    goals, unlisted = _objectives(recap, whole=whole)
    lists = {
        "": told,
        _("Objectives"): goals,
        _("Moments to remember"): [_roll(*each) for each in recap.rolls],
        _("Earned and spent"): earned + bought,
    }
    sections = [lines(bold(title) if title else "", *found) for title, found in lists.items() if found]
    if untold or unlisted or unearned or unbought or recap.cut:
        sections.append(small(_("There is more. /recap has a Download button for all of it.")))
    return sections or [escape(_("There is nothing to tell yet. /note add writes in the journal."))]


def _title(recap: Recap) -> str:
    return _("Session {session}").format(session=recap.session) if recap.session else _("Before session 1")


def _cast(recap: Recap, most: int) -> str:
    return _("With {names}").format(names=text.listing(recap.players, most=most)) if recap.players else ""


def public(recap: Recap, title: str = "") -> Message:
    """Show a recap to the channel."""
    day = Md(f"<t:{recap.started}:D>") if recap.started else ""
    heading = lines(md("### {}", title or _title(recap)), small(_cast(recap, 8), day))
    return Message([heading, *_sections(recap, whole=False)])


def last_time(recap: Recap) -> list[Message]:
    """Remind the table of the session before. The open objectives get a message of their own."""
    recap = replace(recap, objectives=[each for each in recap.objectives if each.outcome])
    title = _("Last time, in session {session}") if recap.session else _("The story so far")
    return [] if recap.empty else [public(recap, title.format(session=recap.session))]


def own(recap: Recap) -> Message:
    """Show a recap to the member who asked, with the ways to share it."""
    post = [] if recap.empty else [Button(_("Post"), journal_commands.PostRecap(recap.session), "primary")]
    return private(*public(recap).blocks, [*post, Button(_("Download"), journal_commands.DownloadJournal())])


def posted(recap: Recap) -> list[Message]:
    """Take the Post button from the private recap, and show the recap to the channel."""
    done = private(_("Posted."), [Button(_("Download"), journal_commands.DownloadJournal())])
    return [replace(done, replaces=True), public(recap)]


def chapter(recap: Recap) -> Md:
    """Write a whole session in Markdown, for the journal's file."""
    day = datetime.fromtimestamp(recap.started, UTC).date().isoformat() if recap.started else ""
    about = join([_cast(recap, len(recap.players)), day])
    return join([md("## {}", _title(recap)), about, *_sections(recap, whole=True)], "\n\n")
