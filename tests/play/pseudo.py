"""A made-up language: English in full-width letters. What is still in plain letters missed the catalogue."""

import gettext
import json
import re
import string
from dataclasses import replace

from bot.simulator.shown import walk
from rules import games, language
from tests.play.table import SHEETS

_WIDE = "".join(chr(ord(letter) + 0xFEE0) for letter in string.ascii_letters)
_TO_WIDE, _TO_PLAIN = str.maketrans(string.ascii_letters, _WIDE), str.maketrans(_WIDE, string.ascii_letters)
_WORD = re.compile(r"[A-Za-z]{2,}")
# Mentions, times, dice, file names and addresses are the same in every language.
_NOTATION = re.compile(r"<[^<>]+>|\b\d*d\d+\w*|\S+\.(json|gz|txt|csv|md|xlsx)\b|https?://\S+")
# What the tests' members type that holds one of the games' own names.
_GIVEN = re.compile(r"“.*?”|Hacking rig|\bGuard\b|physical \d mental \d")
_WORDED = ("content", "label", "placeholder", "description", "title")


def _wide(message):
    return re.sub(
        r"\{[^{}]*\}|[^{}]+", lambda m: m[0] if m[0][0] == "{" else m[0].translate(_TO_WIDE), message
    )


def _plain(value):
    return json.loads(json.dumps(value, ensure_ascii=False).translate(_TO_PLAIN))


class Pseudo(gettext.NullTranslations):
    """Knows the games' own names only as far as the catalogue is told of them."""

    def __init__(self):
        super().__init__()
        self.terms = {name for game in games.GAMES.values() for name in game.terms()}

    def gettext(self, message):
        return _wide(message)

    def ngettext(self, singular, plural, number):
        return _wide(singular if number == 1 else plural)

    def pgettext(self, context, message):
        return _wide(message) if context != "term" or message in self.terms else message


def _texts(components):
    for each in walk(components):
        for part in (each, *each.get("options", ()), *each.get("items", ())):
            yield from (part[key] for key in _WORDED if isinstance(part.get(key), str))


class _Always:
    """Stands in for the current language. The real catalogues stay, as what is read from them is cached."""

    def __init__(self, translations):
        self.translations = translations

    def get(self):
        return self.translations

    def set(self, _translations):
        """Keep the pseudo-language, whichever the campaign has."""

    def reset(self, _token):
        """There is nothing to put back."""


class Listener:
    """Has the bot speak the made-up language, shows tests plain letters, and collects any English."""

    def __init__(self, monkeypatch):
        self.pseudo = Pseudo()
        monkeypatch.setattr(language, "TRANSLATIONS", _Always(self.pseudo))
        self.said, self.read = set(), set()
        samples = " ".join(file.read_text("utf-8") for file in SHEETS.glob("*.json"))
        self.typed = {samples, "Main", *(sheet.name for _, sheet in games.pregens().values())}

    def listen(self, server):
        show = server.show

        def in_plain_letters(stored):
            shown = show(stored)
            plain = _plain(shown.components)
            # A late tap puts a message that was read before back on the screen.
            if json.dumps(shown.components) not in self.read:
                self.said.update(_texts(shown.components))
                self.read.add(json.dumps(plain))
            return replace(shown, components=plain)

        server.show = in_plain_letters
        if self._note not in server.watchers:
            server.watchers.append(self._note)

    def _note(self, step):
        if not step.deed.startswith("▸"):
            self.typed.add(re.sub(r"^/[a-z ]+?(?= \w+:|$)|\b[a-z_]+:", " ", step.deed))
        if form := step.reply.form:
            self.said.update([form["title"], *_texts(form["components"])])

    def english(self):
        """List the lines with words that came from neither the catalogue nor a member."""
        # A name of the game's must be translated even where a member typed it.
        names = {name.lower() for name in self.pseudo.terms if " " not in name}
        typed = {word.lower() for words in self.typed for word in _WORD.findall(words)} - names
        own = typed | {word.removesuffix("s") for word in typed} | {"rbf", "faith", "english", "starhand"}
        lines = {line for words in self.said for line in words.splitlines()}
        found = {line: _WORD.findall(_NOTATION.sub("", _GIVEN.sub("", line))) for line in lines}
        strange = {line: [word for word in words if word.lower() not in own] for line, words in found.items()}
        return sorted(f"{words} in: {line.translate(_TO_PLAIN)}" for line, words in strange.items() if words)

    def assert_no_english(self):
        assert self.said, "Nothing was heard"
        found = self.english()
        assert not found, "\n".join(found)
