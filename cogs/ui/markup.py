"""Discord's markdown. A plain `str` is anybody's text, and is escaped; only an `Md` is sent as it is."""

import re
from collections.abc import Iterable

from rules.language import _
from rules.text import DETAIL

_ANYWHERE = r"[\\*_~`|<\[\]@]|:(?=//|\w+:)"
_LINE_START = r"^[#>]|^[-+](?=[ #]|$)"
# A web address, less any punctuation that follows it. One with an @ before its site is a disguise.
_IN_PATH = r"(?:[\w%&+=/#~-]|[.,:;!?'](?=[\w%&+=/#~-])|@(?!everyone|here)|\([\w%,.-]*\))"
_LINK = rf"\bhttps?://[^\W_](?:[\w.-]*\w)?(?::\d+)?(?![\w.:-]*@)(?:(?=[/?#]){_IN_PATH}*)?"
_SPECIAL = re.compile(f"(?P<link>{_LINK})|{_ANYWHERE}|{_LINE_START}", re.MULTILINE)
_NUMBERED = re.compile(r"^(\d+)([.)])(?= )", re.MULTILINE)


class Md(str):
    """Text that is safe to send."""

    __slots__ = ()


def _plain(found: re.Match[str]) -> str:
    # Between < and >, a link gets no preview and is not read as markdown.
    return f"<{found[0]}>" if found["link"] else f"\\{found[0]}"


def escape(value: object) -> Md:
    """Make text show as it was typed. A web address can be clicked."""
    if isinstance(value, Md):
        return value
    return Md(_NUMBERED.sub(r"\1\\\2", _SPECIAL.sub(_plain, str(value))))


def md(template: str, *values: object, **named: object) -> Md:
    """Fill the placeholders of our own markdown with escaped values. A named number stays a number."""
    escaped = {name: value if isinstance(value, int) else escape(value) for name, value in named.items()}
    return Md(template.format(*map(escape, values), **escaped))


def join(parts: Iterable[object], between: str = DETAIL) -> Md:
    """Join the parts that are not empty."""
    return Md(between.join(escape(part) for part in parts if part))


def lines(*parts: object) -> Md:
    """Put each part that is not empty on a line."""
    return join(parts, "\n")


def bold(value: object) -> Md:
    """Write something in bold."""
    return md("**{}**", value)


def small(*parts: object) -> Md:
    """Write a line of small print, if there is anything to say."""
    return md("-# {}", said) if (said := join(parts)) else Md()


def quoted(words: str) -> str:
    """Quote a note or a reason, if there is one."""
    return _("“{words}”").format(words=words) if words else ""


def labelled(label: str, *parts: object, between: str = ", ") -> Md:
    """Write a bold label and what follows it, if anything does."""
    return md("**{}** {}", label, said) if (said := join(parts, between)) else Md()


def member(member_id: int | None) -> Md:
    """Name a member. It pings only where a message allows that."""
    return Md(f"<@{member_id}>") if member_id else escape(_("a former member"))


def plain(markdown: str) -> str:
    """Take our own markup out of text."""
    return re.sub(r"\\(.)|\*\*|^-# |^#+ ", r"\1", markdown, flags=re.MULTILINE)


def length(text: str) -> int:
    """Count as the strictest of Discord's limits does, where an emoji can be two."""
    return len(text.encode("utf-16-le")) // 2
