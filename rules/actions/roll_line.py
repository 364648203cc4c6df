"""A roll as people type it, such as `melee +1 vs 12 over the rail` or `2d6; 3d8`.

A line is a sum, then any TN and advantages, then a note. What might be notation is never taken as a note.
"""

import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from rules import limits, text
from rules.actions import roll_words
from rules.actions.action import Action
from rules.actions.roll_words import WORDS, Meaning, not_a_note
from rules.errors import RuleError
from rules.language import T_, _
from rules.rolls import dice
from rules.words import vocabulary

# These may stand before any word that has a meaning, as in `melee check with advantage`.
_FILLER = "(?:" + text.pattern(text.AND, T_("with"), T_("at, w/, a, check, roll")) + " ){0,3}"
LONGEST = limits.DICE_TEXT + limits.NOTE
# Next to `adv`, a number up to this is a count, and one over `limits.EDGE` is a TN. The rest are unclear.
_SURELY_A_COUNT = 5
_WORD_END = r"(?![^\W_])"
_NUMBER = r"(\d+)(?= |$|[\[#]|[,:] )"
_ROLLS = re.compile(r"(?:\[[^\[\]]*\]|[^;\uff1b])+")
_PIECES = re.compile(r"[^\W_]+|\S")
# How other dice rollers begin what we lack.
_OTHER_NOTATION = re.compile(
    r"(?:k[hl]?|d[hlf]?|r[roa]?|[xef]|m[ia]|min|max|c[sf]|s[ad]|reroll|explod\w+|plus|minus|times)(?![\w'])"
    r"|(?:keep|drop) (?:the )?(?:high|low|\d)"
)
_NOTATION = re.compile(r"[<>=≥≤]|[-+*/\xd7\xf7^] ?[\d(]|\b\d*d[\d%]\w*|\b\d+df\b|\b[a-z]{1,3}\d\w*")


class UnknownName(RuleError):
    """The line names something that is neither a skill nor a macro."""

    def __init__(self, typed: str, hint: str) -> None:
        said = _("There is no skill or macro called {typed}.").format(typed=text.quote(typed))
        super().__init__(text.sentences(said, hint))
        self.typed = typed


@dataclass(frozen=True)
class Names:
    """What a line can name: each spelling of a skill, with that skill, and the macros."""

    skills: Mapping[str, str] = field(default_factory=dict)
    macros: Mapping[str, Action] = field(default_factory=dict)
    # The features that an option of the command uses, and the dice that a skill is rolled with.
    features: Collection[str] = ()
    pools: Collection[str] = ()


@dataclass(frozen=True)
class ParsedRoll:
    """One roll, with all that its macro adds. With a `skill`, any `dice` are those to roll it with."""

    skill: str = ""
    dice: str = ""
    bonus: int = 0
    tn: int | None = None
    advantage: int = 0
    disadvantage: int = 0
    energy: int = 0
    note: str = ""
    macro: str = ""
    # The words after `vs` that begin its note. They may name whom it is against.
    against: str = field(default="", compare=False)


def _notes(*notes: str) -> str:
    return ", ".join(dict.fromkeys(filter(None, map(str.strip, notes))))


def _agreed(what: str, first: int | None, second: int | None) -> int:
    """Give a number that may have been given twice."""
    if first and second and first != second:
        said = _("{what} is given twice, as {first:,} and as {second:,}. Keep one of them.")
        raise RuleError(said.format(what=what, first=first, second=second))
    return first or second or 0


def _combined(named: ParsedRoll, typed: ParsedRoll, options: ParsedRoll) -> ParsedRoll:
    """Add up what a name stands for, the rest of its line, and the command's options."""
    note = text.short(_("A note"), _notes(typed.note, options.note))
    return replace(
        named,
        dice=typed.dice or named.dice,
        against=typed.against,
        bonus=named.bonus + typed.bonus + options.bonus,
        tn=_agreed(_("The TN"), typed.tn, options.tn) or named.tn,
        advantage=named.advantage + _agreed(_("Advantage"), typed.advantage, options.advantage),
        disadvantage=named.disadvantage
        + _agreed(_("Disadvantage"), typed.disadvantage, options.disadvantage),
        energy=named.energy + _agreed(_("Energy"), typed.energy, options.energy),
        note=text.clip(_notes(named.note, note), limits.NOTE),
    )


def of_macro(name: str, names: Names, options: ParsedRoll | None = None) -> ParsedRoll:
    """Give the roll that a macro stands for."""
    macro = names.macros[name]
    saved = ParsedRoll(
        bonus=macro.bonus,
        advantage=macro.advantage,
        disadvantage=macro.disadvantage,
        energy=macro.energy,
        note=macro.note,
        tn=macro.tn or None,
    )
    line = _roll(macro.skill, Names(names.skills), saved) if macro.skill else saved
    return _combined(replace(line, macro=name), ParsedRoll(), options or ParsedRoll())


def _named(typed: str, names: Names) -> ParsedRoll | None:
    """Find the macro or skill of this name, or else the skill that it is short for, unless it is dice."""
    if name := text.exact(typed, names.macros):
        return of_macro(name, names)
    if name := text.spelt(typed, names.skills):
        return ParsedRoll(names.skills[name])
    if dice.looks_like_dice(typed):
        return None
    skill = text.match(typed, names.skills)
    return ParsedRoll(skill) if skill else None


class _Reader:
    """Reads one roll from left to right. It matches on folded text, and takes names and notes as typed."""

    def __init__(self, typed: str, names: Names) -> None:
        self.typed, self.names = typed, names
        # Between digits, a letter folds as it does within a line, where a gap is not trimmed away.
        folded = [text.fold(f"0{letter}0")[1:-1] for letter in typed]
        self.line = "".join(folded)
        self.places = [*(at for at, letters in enumerate(folded) for _letter in letters), len(typed)]
        self.at = 0
        self.notes: list[str] = []
        self.named: ParsedRoll | None = None
        self.tn_word, self.edge_word = (
            roll_words.pattern("tn"),
            roll_words.pattern("advantage", "disadvantage"),
        )

    def _as_typed(self, start: int, end: int) -> str:
        return self.typed[self.places[start] : self.places[end]]

    def _sees(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern).match(self.line, self.at)

    def _take(self, pattern: str) -> re.Match[str] | None:
        """Pass spaces and labels in brackets, then take what the pattern matches."""
        while gap := self._sees(r" +|\[([^\[\]]*)\]"):
            self.notes += [self._as_typed(*gap.span(1))] if gap[1] else []
            self.at = gap.end()
        if found := self._sees(pattern):
            self.at = found.end()
        return found

    def _unreadable(self) -> RuleError:
        if self.named is None:
            return dice.unreadable(self.typed)
        said = _("I cannot read {typed}. Write a roll like this: melee +1 vs 12 adv # your note")
        return RuleError(said.format(typed=text.quote(self.typed)))

    def _whole_name(self) -> ParsedRoll | None:
        """Take the longest name that is spelt out here, unless it reads as dice or a number."""
        macros, skills = set(map(text.unaccented, self.names.macros)), text.indexed(self.names.skills)
        ends = [piece.end() for piece in _PIECES.finditer(self.line, self.at)][: limits.NAME]
        for end in reversed(ends):
            typed = self._as_typed(self.at, end)
            if (
                any(text.unaccented(typed) in known for known in (macros, skills.bare, skills.translated))
                and not re.fullmatch(rf"(?:{dice.TOKEN}| )+", self.line[self.at : end])
                and (named := _named(typed, self.names))
            ):
                self.at = end
                return named
        return None

    def _after_filler(self) -> ParsedRoll | None:
        """Take the name in `roll perception`."""
        start = self.at
        if self._take(_FILLER) and self.at > start and (named := self._whole_name()):
            return named
        self.at = start
        return None

    def _short_name(self) -> ParsedRoll:
        """Take the words up to the next notation, as the start of a name."""
        notation = rf"{_FILLER}{roll_words.pattern(*WORDS)}{_WORD_END}|{self.tn_word}\d|d[\d%]"
        if not (words := self._take(rf"[^\W\d_][\w']*(?:[ -](?!{notation})[^\W\d_][\w']*)*")):
            raise self._unreadable()
        typed = self._as_typed(*words.span())
        if dice.looks_like_dice(typed):
            raise self._unreadable()
        if named := _named(typed, self.names):
            return named
        if macro := text.match(typed, {each: each for each in self.names.macros}):
            return of_macro(macro, self.names)
        raise UnknownName(typed, text.suggest(typed, [*self.names.macros, *self.names.skills]))

    def _operand(self) -> str | None:
        """Take dice or a number or, giving None, the line's one name."""
        self._take("")
        if self.named is None and (named := self._whole_name() or self._after_filler()):
            self.named = named
        elif found := self._take(rf"{dice.DICE}(?:{_WORD_END}|(?=x\d))|\d+{_WORD_END}"):
            return found[0]
        elif self.named is None:
            self.named = self._short_name()
        else:
            raise self._unreadable()
        return None

    def _take_times(self) -> bool:
        gap = " " if self.line[self.at - 1] == " " else ""
        return bool(self._take(rf"x{gap}(?=\d+{_WORD_END})"))

    def _sum(self) -> list[str | None]:
        parts: list[str | None] = []
        while True:
            while opening := self._take(r"[-+(]"):
                parts.append(opening[0])
            parts.append(self._operand())
            while self._take(r"\)"):
                parts.append(")")
            # `1d10x10` multiplies. `4d6kh3 x6` and `3 x 2d6` may ask for several rolls, and are refused.
            if re.fullmatch(r"\d*d\d+|\)", parts[-1] or "") and self._take_times():
                parts.append("*")
            elif operator := self._take(dice.OPERATOR):
                parts.append(operator[0])
            elif parts == [None] and self.named and self.named.skill and self._sees(dice.DICE):
                parts.append("+")
            else:
                return parts

    def _head(self) -> tuple[ParsedRoll, ParsedRoll]:
        """Read the sum. Give what its name stands for, and what the rest of it adds."""
        parts, named = self._sum(), self.named
        if named is None:
            return ParsedRoll(), ParsedRoll(dice=dice.read(self._joined(parts, "")).expression)
        at = parts.index(None)
        added = parts[:at][-2:] != ["-", "+"] and set(parts[:at][-1:]) <= {"+"}
        if not named.skill:
            saved = named.dice + (f"{named.bonus:+}" if named.bonus else "")
            bare = added and set(parts[at + 1 : at + 2]) <= {"+", "-"}
            formula = dice.read(self._joined(parts, saved if bare else f"({saved})"))
            return replace(named, bonus=0), ParsedRoll(dice=formula.expression)
        formula = dice.read(self._joined(parts, "0"), needs_dice=False)
        if not (added and formula.is_sum) or any(each.negative for each in formula.handfuls):
            raise RuleError(_("A skill can only have numbers added or taken off, as in melee+2 or melee-1."))
        return named, ParsedRoll(
            dice="+".join(each.written for each in formula.handfuls), bonus=formula.constant
        )

    @staticmethod
    def _joined(parts: list[str | None], name: str) -> str:
        return "".join(name if part is None else part for part in parts)

    def _unclear(self, found: re.Match[str]) -> RuleError:
        said = _("In {typed}, the number could be a TN or a count. Write it like vs 8 adv, or vs 12 2 adv.")
        return RuleError(said.format(typed=text.quote(self._as_typed(*found.span()))))

    def _with_tn(self, line: ParsedRoll, digits: str) -> ParsedRoll:
        # `against 3 guards` says whom, or how hard.
        if int(digits) <= _SURELY_A_COUNT and vocabulary.looks_plural(
            self.line[self.at :].strip().split(" ")[0]
        ):
            raise not_a_note(digits + self._as_typed(self.at, len(self.line)))
        return replace(line, tn=_agreed(_("The TN"), line.tn, limits.within(_("The TN"), int(digits))))

    def _with_edge(self, line: ParsedRoll, found: re.Match[str]) -> ParsedRoll:
        count = int(found[1] or 1)
        after = self._sees(rf" (\d+)(?!\d| ?{self.edge_word})")
        if line.tn is None and count > limits.EDGE:
            line, count = self._with_tn(line, found[1]), 1
        elif line.tn is None and count > _SURELY_A_COUNT:
            raise self._unclear(found)
        elif after and int(after[1]) <= _SURELY_A_COUNT:
            raise self._unclear(re.compile(r"\D*\d+").match(self.line, found.start(2)) or found)
        if re.fullmatch(roll_words.pattern("advantage"), found[2]):
            return replace(line, advantage=line.advantage + count)
        return replace(line, disadvantage=line.disadvantage + count)

    def _amount(self, meaning: Meaning, sign: str = "") -> int | None:
        """Take `bonus 2` or `2 bonus`."""
        word, digits = roll_words.pattern(meaning), rf"(?:{sign} ?)?{_NUMBER}"
        found = self._take(
            rf"{_FILLER}(?:{word}(?: of|[:=])? ?{digits}|{digits} {word}(?![:=]? ?\d){_WORD_END})"
        )
        if found is None:
            return None
        # In `14 bonus action` the number may be the TN.
        if (
            found[2]
            and found[0][0].isdigit()
            and self._sees(rf" (?!{_FILLER}{roll_words.pattern(*WORDS)})[^\W\d]")
        ):
            raise not_a_note(self._as_typed(found.start(), len(self.line)))
        return int(found[1] or found[2])

    def _tail(self, line: ParsedRoll, *, is_check: bool) -> ParsedRoll:
        """Read any TN, advantages, energy and further bonuses."""
        while True:
            self._take(r"[,:](?= )")
            if found := self._take(rf"{_FILLER}(?:(\d+) ?)?({self.edge_word}){_WORD_END}"):
                line = self._with_edge(line, found)
            elif found := self._take(rf"{_FILLER}(?:>=|≥|(?:{self.tn_word}[.:=]? ?){{1,2}}) ?{_NUMBER}"):
                line = self._with_tn(line, found[1])
            elif (amount := self._amount("bonus", "[+]")) is not None:
                line = replace(line, bonus=line.bonus + amount)
            elif (amount := self._amount("penalty", "-")) is not None:
                line = replace(line, bonus=line.bonus - amount)
            elif (amount := self._amount("energy")) is not None:
                line = replace(
                    line, energy=_agreed(_("Energy"), line.energy, limits.within(_("Energy"), amount))
                )
            elif found := self._take(rf"{_FILLER}([-+]) ?{_NUMBER}"):
                line = replace(line, bonus=line.bonus + int(found[1] + found[2]))
            elif is_check and (found := self._take(_NUMBER)):
                line = self._with_tn(line, found[1])
            else:
                return line

    def _note(self, rolled: str) -> str:
        """Read the rest. Only after a # can it hold what looks like notation."""
        end = len(self.line)
        mark = self.line.find("#", self.at) if "#" in self.line[self.at :] else end
        rest = self._as_typed(self.at, mark).strip()
        if words := self.line[self.at : mark].strip():
            apart = self.line[self.at - 1] in " ]"
            wordy = words[0].isalpha() or words[0] in "\"'¡¿«" or unicodedata.category(words[0]) == "So"
            if words[0] == "(":
                roll_words.require_plain(rest.strip("()"), self.names.features, self.names.skills)
            if not (apart and wordy) or _OTHER_NOTATION.match(words) or _NOTATION.match(words):
                raise self._unreadable()
            if _NOTATION.search(words):
                raise not_a_note(rest)
        for note in (*self.notes, rest):
            pool = rolled if note is rest and rolled in self.names.pools else ""
            roll_words.require_plain(note, self.names.features, self.names.skills, pool)
        return _notes(*self.notes, rest, self._as_typed(min(mark + 1, end), end))

    def roll(self, options: ParsedRoll) -> ParsedRoll:
        """Read it all."""
        named, typed = self._head()
        typed = self._tail(typed, is_check=bool(named.skill))
        if found := re.match(rf" ?{self.tn_word}\.? ([^#]+)", self.line[self.at :]):
            typed = replace(
                typed, against=self._as_typed(self.at + found.start(1), self.at + found.end(1)).strip()
            )
        return _combined(named, replace(typed, note=self._note("" if self.named else typed.dice)), options)


def _roll(typed: str, names: Names, options: ParsedRoll) -> ParsedRoll:
    if named := _named(typed, names):
        return _combined(named, ParsedRoll(), options)
    return _Reader(typed, names).roll(options)


def read(typed: str, names: Names, options: ParsedRoll | None = None) -> list[ParsedRoll]:
    """Read the rolls of a line. `options` are the command's own, which go with each roll."""
    line, options = text.short(_("A roll"), typed, LONGEST), options or ParsedRoll()
    if named := _named(line, names):
        return [_combined(named, ParsedRoll(), options)]
    rolls = [each.strip() for each in _ROLLS.findall(line) if text.fold(each)] or [line]
    limits.within(_("The number of rolls"), len(rolls), 1, limits.ROLLS_AT_ONCE)
    return [_roll(each, names, options) for each in rolls]


def is_only_a_name(typed: str, names: Names) -> bool:
    """Say whether text is a name and no more: whole, begun or mistyped."""
    try:
        if typed.isalpha() or _named(typed, names):
            return True
        read(typed, names)
    except UnknownName as unknown:
        return unknown.typed == typed
    except RuleError:
        return not dice.looks_like_dice(typed) and all(each.isalpha() for each in typed.split())
    return False
