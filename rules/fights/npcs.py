"""Reading a GM's line about NPCs, such as `3 thugs, TN 12, 20 HP, 8 damage`."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import count, islice

from rapidfuzz.distance import OSA

from rules import limits, text
from rules.errors import RuleError
from rules.language import ENGLISH, LANGUAGES, T_, _, current, typed_in
from rules.maps import squares
from rules.maps.squares import Square
from rules.words import plurals, vocabulary

_NUMBER = r"(?:\d{1,3}(?:,\d{3})+|\d+)(?!\d)"
_JOINING = text.pattern(text.AND, T_("plus, with, then"))
_JOINING_NAMES = text.pattern(text.AND, T_("plus"))
_AND = rf"\b{_JOINING}(?![\w-])"
_WITH = r"(?<![\w-])" + text.pattern(T_("with"), T_("has, have, deals, dealing, does, doing")) + r"(?![\w,])"
_EACH = r"\b" + text.pattern(T_("each"), T_("apiece")) + r"\b"
_DASH = r"(?<= )-+>?(?= )|[–—·•→]"
_FULL_STOP = r"(?<!\d)\.|\.(?!\d)"
# What may stand after a name, between two stats, and between two groups.
_AFTER_NAME = rf"(?:[ ,:=(\[/|]|{_DASH}|{_WITH}|{_EACH})++"
_BETWEEN_STATS = rf"(?:[ ,&/|()\[\]]|{_DASH}|{_FULL_STOP}|{_AND}|{_WITH}|{_EACH})*+"
_BETWEEN_GROUPS = rf"(?: {_EACH})? ?(?:(?:[,&+/|)\]]|{_DASH}|{_FULL_STOP}|{_AND}) ?)++"
_ANY_STAT = re.compile(r"([^\W\d]+)[ :=]*\d|\d ?([^\W\d]+)")
_DICE = re.compile(r"\b(?:\d+[dD]\d+|d\d+)\b")
_NOT_WHOLE = re.compile(r"(?<!\w)(?:\d+(?:\.|-|–| to )\d+|[-−]\d+)")
_SECOND_GROUP = re.compile(rf"(?:{_AND}|[&+]) (?:\d+x?|{vocabulary.COUNT_WORD}) ", re.IGNORECASE)
# Stats of any game. Next to a number, none of them is part of a name.
_OTHER_STATS = ("tn", "ac", "dc", "atk", "mana", "physical", "mental", "neural")
_BETWEEN_NAMES = re.compile(rf"( ?[,&+] ?(?:{text.pattern(text.AND)} )?| {_JOINING_NAMES} )", re.IGNORECASE)
_SQUARE = r"[a-z]\d{1,3}"
# Where a group starts: `at F2`, or `at F2:F4`.
_AT_WORD = text.pattern(T_("at"))
_AT = re.compile(rf"(?i),? ?\(?(?:(?<!\w){_AT_WORD} |@ ?)({_SQUARE}(?: ?[:-] ?{_SQUARE})?)(?!\w)\)?")
_HIDDEN_WORD = text.pattern(T_("hidden, hiding"))
_HIDDEN = re.compile(rf"(?i)[(\[] ?{_HIDDEN_WORD} ?[)\]]|(?<![\w-]){_HIDDEN_WORD}(?![\w-]):?")


@dataclass(frozen=True)
class Group:
    """Some NPCs that are alike."""

    name: str
    size: int
    stats: Mapping[str, int]
    # The language that its numbers were typed in, which tells how its name makes a plural.
    language: str = field(default=ENGLISH, compare=False)
    # Whether its name may hold a count, or a second group.
    unclear: bool = field(default=False, compare=False)
    ally: bool = False
    # The squares that they start on, or around.
    at: tuple[Square, ...] = ()
    hidden: bool = False

    def require_clear(self) -> None:
        """Ask about a name that may stand for another number of NPCs."""
        if self.unclear:
            said = _(
                "I cannot tell how many NPCs {typed} is. Start each group with its count, as in “3 thugs”. "
                "For one NPC of that name, write {one}."
            )
            raise RuleError(said.format(typed=text.quote(self.name), one=text.quote(f"1 {self.name}")))

    @property
    def each(self) -> str:
        """What one of them is called, before any number."""
        return plurals.singular(self.name, self.language) if self.size > 1 else self.name

    def names(self, taken: Collection[str]) -> list[str]:
        """Name each one, numbering past the folded names that are taken."""
        if self.size == 1 and text.fold(self.name) not in taken:
            return [self.name]
        numbered = (f"{self.each[: limits.NAME - len(str(n)) - 1].rstrip()} {n}" for n in count(1))
        return list(islice((each for each in numbered if text.fold(each) not in taken), self.size))


@dataclass(frozen=True)
class Mention:
    """A saved name in a line. With no number of `copies`, it means that very person."""

    name: str
    copies: int | None = None
    at: tuple[Square, ...] = field(default=(), compare=False)
    hidden: bool = field(default=False, compare=False)


def _word(words: Iterable[str]) -> str:
    return rf"{vocabulary.pattern(*words)}(?![^\W\d])"


def _english(typed: str, words: Collection[str]) -> str:
    """Give the English for a stat's word."""
    return next(word for means in (text.means, vocabulary.means) for word in words if means(typed, word))


@cache
def _typed_in(code: str, *words: str) -> set[str]:
    return {text.unaccented(each) for word in vocabulary.lists(*words) for each in typed_in(code, word)}


def _language(stats: str, words: Collection[str]) -> str:
    """Tell which language some stats are typed in."""
    used = {text.unaccented(pair[0] or pair[3]) for pair in re.findall(_stat(words), stats, re.IGNORECASE)}
    for code in LANGUAGES[1:]:
        if used & (_typed_in(code, *words) - _typed_in(ENGLISH, *words)):
            return code
    return ENGLISH


def _stat(words: Iterable[str]) -> str:
    word = _word(words)
    return rf"(?:({word})[ :=]*({_NUMBER})|({_NUMBER}) ?({word}))"


def _unreadable(typed: str, words: Collection[str], *, after_stats: bool = False) -> RuleError:
    """Say why some text is not a name followed by its stats."""
    if odd := _NOT_WHOLE.search(typed):
        return RuleError(_("{typed} must be one whole number, 0 or more.").format(typed=text.quote(odd[0])))
    stats = [
        _english(word, words)
        for pair in re.findall(_stat(words), typed, re.IGNORECASE)
        for word in pair[::3]
        if word
    ]
    if len(set(stats)) < len(stats):
        return RuleError(_("I cannot tell where one group ends and the next begins. Separate groups with ;."))
    pieces = re.sub(rf"(?<![x×]){_stat(words)}", ",", typed, flags=re.IGNORECASE).split(",")[
        0 if after_stats else 1 :
    ]
    stray = [each for p in pieces if (each := re.sub(rf"(?i)^{_BETWEEN_STATS}", "", p).strip(" .()"))]
    for piece in stray:
        if found := _ANY_STAT.fullmatch(re.sub(r"\d+", "0", piece)):
            return _unknown(found[1] or found[2], words)
    if stray and (stats or after_stats):
        said = _(
            "I cannot read {typed} among the numbers. "
            "Leave it out, or make it part of the name. Separate groups with ;."
        )
        return RuleError(said.format(typed=text.quote(stray[0])))
    return RuleError(
        _(
            "I cannot read {typed}. Give each group a name and then its numbers. Separate groups with ;."
        ).format(typed=text.quote(typed))
    )


def _unknown(word: str, words: Collection[str]) -> RuleError:
    said = _("{word} is not a number that these NPCs have.").format(word=text.quote(word))
    known = [each for english in words for each in typed_in(current(), english)]
    hint = text.suggest(word, [*known, *words], translated=False) if len(word) > 3 else ""
    return RuleError(text.sentences(said, hint))


def _size(count: int | None) -> int:
    return 1 if count is None else limits.within(_("The number of NPCs"), count, 1, limits.COMBATANTS)


def _counted(head: str) -> tuple[int | None, str]:
    """Separate how many there are, if that is said, from what they are called."""
    if counted := vocabulary.counted(head):
        return counted
    if unsure := re.fullmatch(r"(.+) X ?(\d+)", head):
        said = _("Is {typed} one NPC or several? Start with how many: {one} or {several}.")
        one, several = text.quote(f"1 {head}"), text.quote(f"{unsure[2]} {unsure[1]}")
        raise RuleError(said.format(typed=text.quote(head), one=one, several=several))
    return None, head


def _check_name(name: str, words: Collection[str]) -> None:
    """Refuse a name that holds stats, which every player would see, or another group."""
    has_stat = re.search(rf"(?:(?<![^\W\d])|(?=\d)){_stat(words)}", name, re.IGNORECASE)
    if has_stat or name.isdigit() or _NOT_WHOLE.match(name):
        raise _unreadable(name, words)
    if _SECOND_GROUP.search(name):
        raise RuleError(_("Each group needs its own numbers. Separate groups with ;."))
    for word in re.findall(r"[^\W\d]+(?=[ :=]*\d)", name) + re.findall(r"\d ?([^\W\d]+)", name):
        mistyped = any(len(known) > 5 and OSA.distance(word.lower(), known) == 1 for known in words)
        if mistyped or any(text.means(word, other) for other in _OTHER_STATS):
            raise _unknown(word, words)
    if "," in name:
        said = _("{typed} has a comma, which separates names. Leave it out, or give each group its numbers.")
        raise RuleError(said.format(typed=text.quote(name)))


def _may_be_more(name: str, size: int | None) -> bool:
    """Say whether a name holds what may be a count, as `Thugs 3` does, or joins several to one more."""
    numbered = re.fullmatch(r"(.*?)(?<![^ (\[])[x×]?\d+[x×]?(?![^ :)\]])(.*)", name)
    counts = numbered and (not numbered[1] or any(map(vocabulary.looks_plural, numbered.groups())))
    first, *others = _BETWEEN_NAMES.split(name)
    return size != 1 and bool(counts or (others and vocabulary.looks_plural(first)))


def _stats(typed: str, words: Mapping[str, str], run: re.Pattern[str]) -> dict[str, int]:
    stats: dict[str, int] = {}
    while typed and (found := run.fullmatch(typed)):
        word, digits = text.fold(found[1] or found[4]), found[2] or found[3]
        if (stat := words[_english(word, words)]) in stats:
            raise RuleError(_("{word} is given twice.").format(word=text.quote(word)))
        stats[stat] = text.number(text.quote(word), digits)
        typed = found["others"] or ""
    return stats


def _without_squares(part: str) -> tuple[str, list[tuple[int, str]]]:
    """Take out each `at F2`, and list those with the length of what follows them."""
    found = [(len(_AT.sub("", part[each.end() :])), each[1]) for each in _AT.finditer(part)]
    return _AT.sub("", part), found


def _in_the_open(part: str) -> str:
    """Take out the word `hidden`, and any comma that only it needed."""
    return re.sub(r" ?,(?: ?,)*", ",", text.one_line(_HIDDEN.sub(" ", part))).strip(" ,")


def _whose_hidden() -> RuleError:
    return RuleError(_("I cannot tell who is hidden. Put ; before and after each hidden group."))


def _maybe_hidden(part: str, words: Mapping[str, str]) -> list[Group]:
    """Read what stands between two semicolons. With the word `hidden`, that is one group."""
    if not _HIDDEN.search(part):
        return list(_groups(part, words))
    if len(groups := list(_groups(_in_the_open(part), words))) != 1:
        raise _whose_hidden()
    return [replace(groups[0], hidden=True)]


def _groups(part: str, words: Mapping[str, str]) -> Iterator[Group]:
    """Read one group, or several that are joined by a comma or a word such as `and`."""
    stat, word = _stat(words), _word(words)
    # `HP 20/20`, as a GM's own list of numbers shows it.
    part = re.sub(rf"(?i)({word}[ :=]*(\d+)) ?/ ?\2\b(?! ?{word}(?![ :=]*\d))", r"\1", part)
    part, starts = _without_squares(part)
    if dice := _DICE.search(part):
        said = _(
            "I do not roll dice in a line of enemies. Roll {dice} with /roll, and write the result instead."
        )
        raise RuleError(said.format(dice=text.clip(dice[0])))
    stats = rf"{stat}(?:{_BETWEEN_STATS}{stat}){{0,{len(words)}}}"
    shape = rf"(?P<head>.+?){_AFTER_NAME}(?P<stats>{stats})(?:{_BETWEEN_STATS}|{_BETWEEN_GROUPS}(?P<rest>.+))"
    run = re.compile(rf"{stat}(?:{_BETWEEN_STATS}(?P<others>{stats}))?", re.IGNORECASE)
    before: dict[str, int] = {}
    while part:
        if not (found := re.fullmatch(shape, part, re.IGNORECASE)):
            raise _unreadable(part, words, after_stats=bool(before))
        given = _stats(found["stats"], words, run)
        # A new group repeats some stat. Otherwise this is a stray word among the last group's numbers.
        if before and not before.keys() & given.keys():
            raise _unreadable(found["head"], words, after_stats=True)
        size, name = _counted(vocabulary.without_bullet(found["head"]))
        _check_name(name := text.name(name), words)
        code, unclear = _language(found["stats"], words), _may_be_more(name, size)
        own = ", ".join(typed for left, typed in starts if len(found["rest"] or "") <= left < len(part))
        at = squares.read_many(own) if own else ()
        yield Group(name[0].upper()[0] + name[1:], _size(size), given, code, unclear, at=at)
        before, part = given, found["rest"]


def _parts(line: str, words: Collection[str] = ()) -> list[str]:
    """Split a line at each semicolon, except before what holds only stats."""
    rows = map(text.one_line, unicodedata.normalize("NFKC", line).replace("**", "").splitlines())
    whole = text.short(_("The enemies"), ", ".join(filter(None, rows)), limits.STORY)
    only_stats = re.compile(rf"(?:{_stat(words)}{_BETWEEN_STATS}){{1,{len(words) + 1}}}", re.IGNORECASE)
    if words and _HIDDEN.search(whole):
        # `hidden` before a name begins a group.
        name = rf"(?!{_stat(words)}|{_AT_WORD} {_SQUARE})[^\W\d]"
        begins = rf"(?:(?:\d+x?|{vocabulary.COUNT_WORD}) )?{_HIDDEN_WORD} (?:\d+x? )?{name}"
        whole = re.sub(rf"(?i)(?:{_BETWEEN_NAMES.pattern})(?={begins})", "; ", whole)
    parts: list[str] = []
    for part in (each.strip(" ,") for each in whole.split(";")):
        if parts and (
            _AT.fullmatch(part) or _HIDDEN.fullmatch(part) or (words and only_stats.fullmatch(part))
        ):
            parts[-1] += f", {part}"
        else:
            parts.append(part)
    # A square stays with the name before it, comma or not.
    return [
        _AT.sub(lambda found: " " + found[0].lstrip(", ") if found[0][0] == "," else found[0], each)
        for each in parts
    ]


def parse(line: str, words: Mapping[str, str], example: str) -> Iterator[Group]:
    """Read every group of a line. `words` maps each word that a GM may use to its stat."""
    parts = _parts(line, words)
    try:
        groups = [group for part in parts for group in _maybe_hidden(part, words)]
    except RuleError as error:
        raise RuleError(
            text.sentences(str(error), _("Write it like: {example}").format(example=_(example)))
        ) from None
    yield from groups


def stat_words(line: str, words: Collection[str]) -> set[str]:
    """List the words that a line uses for stats, even if it has a mistake. `2 mental patients` uses none."""
    word = _word(words)
    used = rf"(?<![^\W\d])({word})[ :=]*\d|\d ?({word})(?! (?!{word}|{_AND}|{_WITH}|{_EACH})[^\W\d])"
    return {_english(first or second, words) for first, second in re.findall(f"(?={used})", text.fold(line))}


def _finder(names: Collection[str]) -> Callable[[str], str | None]:
    """Give a function that finds a whole name, in any letter case, with or without its accents."""
    known = names if isinstance(names, text.Index) else text.Index(dict.fromkeys(names))

    def find(typed: str) -> str | None:
        forms = text.fold(typed), text.unaccented(typed)
        found = (each.get(form) for form in forms for each in (known.folded, known.bare))
        return next((alike[-1] for alike in found if alike), None)

    return find


def _mention(typed: str, find: Callable[[str], str | None]) -> Mention | None:
    """Read `Voss`, `3 Thug`, `three thugs` or `Thug x3`."""
    if name := find(typed) or find(typed := vocabulary.without_bullet(typed).rstrip(".")):
        return Mention(name)
    if start := _AT.search(typed):
        named = _mention(_AT.sub("", typed, 1), find)
        return named and replace(named, at=squares.read_many(start[1]) + named.at)
    with suppress(RuleError):
        counted = vocabulary.counted(text.fold(typed), any_name=True)
        names = map(find, (counted[1], *plurals.singulars(counted[1])) if counted else ())
        name = next(filter(None, names), None)
    return Mention(name, _size(counted[0])) if name and counted else None


def _mentions(part: str, find: Callable[[str], str | None], stat: re.Pattern[str]) -> Iterator[Mention | str]:
    # The pieces have the even places, and what separates them the odd ones.
    pieces, start, unread = _BETWEEN_NAMES.split(part), 0, 0
    while start < len(pieces):
        found = None
        # A name may hold a separator, as in `Salt and Pepper`.
        for end in range(min(start + 5, len(pieces)), start, -2):
            has_own_stats = stat.match("".join(pieces[end + 1 :]))
            if not has_own_stats and (found := _mention("".join(pieces[start:end]), find)):
                break
        if found:
            yield "".join(pieces[unread : max(0, start - 1)])
            yield found
            unread = end + 1
        start = end + 1
    yield "".join(pieces[unread:])


def mentions(line: str, names: Collection[str], words: Collection[str]) -> list[Mention | str]:
    """Pick the saved names out of a line, and leave the text between them for `parse`.

    A name that is followed by stats is an ordinary group's.
    """
    find, stat = _finder(names), re.compile(_stat(words), re.IGNORECASE)
    found: list[Mention | str] = []
    for part in _parts(line, words):
        pieces = [each for each in _mentions(part, find, stat) if each]
        # The word may be part of a saved name.
        if any(isinstance(each, str) and _HIDDEN.search(each) for each in pieces):
            match [each for each in _mentions(_in_the_open(part), find, stat) if each]:
                case [Mention() as one]:
                    pieces = [replace(one, hidden=True)]
                case [str()]:
                    pieces = [part]
                case _:
                    raise _whose_hidden()
        found += pieces
    return found


def saved_name(group: Group, names: Collection[str]) -> str | None:
    """Give the saved name that a group has, as `Zombie` for `3 zombies`."""
    return next(filter(None, map(_finder(names), (group.name, *plurals.singulars(group.name)))), None)


def without_name(line: str, name: str) -> str:
    """Give the stats of a line that may begin with their NPC's name."""
    head, _comma, rest = (whole := "; ".join(filter(None, _parts(line)))).partition(",")
    return rest.strip() if _mention(head.strip(), _finder([name])) else whole


def stats_of(line: str, words: Mapping[str, str], example: str) -> Mapping[str, int]:
    """Read the stats of one NPC, given with no name. `example` is that of a whole group."""
    example = _(example).partition(", ")[2]
    groups = list(parse(f"NPC, {line.replace(';', ',')}", words, example))
    if len(groups) != 1 or groups[0].name != "NPC" or groups[0].at or groups[0].hidden:
        raise RuleError(_("Give the numbers of one NPC, like: {example}").format(example=example))
    return groups[0].stats


def with_stats(line: str, new: str, words: Mapping[str, str]) -> str:
    """Write one NPC's stats with those of a new line in the place of its own."""

    def by_stat(typed: str) -> dict[str, str]:
        found = re.finditer(_stat(words), typed, re.IGNORECASE)
        return {words[_english(text.fold(each[1] or each[4]), words)]: each[0] for each in found}

    old, given = by_stat(line), by_stat(new)
    return ", ".join((old | given).values()) if old.keys() - given.keys() else new
