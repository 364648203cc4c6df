"""A language that marks whatever went through the catalogue, so that a test can find what did not."""

import gettext
import re
from contextlib import contextmanager

from rules.language import TRANSLATIONS


class Marking(gettext.NullTranslations):
    """Writes in capitals. Of a game's names, it knows only those that the game lists."""

    def __init__(self, terms):
        super().__init__()
        self.terms = terms

    def gettext(self, message):
        return re.sub(r"\{[^{}]*\}|[^{}]+", lambda m: m[0] if m[0][0] == "{" else m[0].upper(), message)

    def ngettext(self, singular, plural, number):
        return self.gettext(singular if number == 1 else plural)

    def pgettext(self, context, message):
        return self.gettext(message) if context != "term" or message in self.terms else message


@contextmanager
def marking(terms):
    token = TRANSLATIONS.set(Marking(terms))
    try:
        yield
    finally:
        TRANSLATIONS.reset(token)


def english(texts):
    """List the texts with a word that was not translated. The d of `2d8` is no word."""
    return [each for each in map(str, texts) if re.search("[a-z]{2}", each)]


def builder_texts(game, house, last_pick=False):
    """Build a character by always taking the first option, or the last, and list all that the steps show."""
    who, answered, texts = game.builder.start("VEX"), [], []
    language = TRANSLATIONS.get()
    while True:
        step = game.builder.step(who, answered, house)
        texts += [step.prompt, step.skip]
        for menu in step.menus:
            texts += [
                menu.title,
                *menu.options.values(),
                *(language.pgettext("term", v) for v in menu.options),
            ]
        for form in step.forms:
            texts += [form.title, *(blank.label for blank in form.blanks)]
            texts += [language.pgettext("term", value) for blank in form.blanks for value in blank.options]
        if step.last:
            return texts
        if step.menus:
            menu = step.menus[-1 if last_pick else 0]
            who = game.builder.pick(who, menu.key, [list(menu.options)[-1 if last_pick else 0]], house)
        if not (step.menus and step.skip):
            answered.append(step.key)
