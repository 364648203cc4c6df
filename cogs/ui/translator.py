"""Commands' descriptions and choices in each member's Discord language. Only the menus' names change."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from rules import language

_TRANSLATED = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
)


def language_of(locale: discord.Locale) -> str:
    """Give our language for one of Discord's, such as `es` for both `es-ES` and `es-419`."""
    code = locale.value.partition("-")[0]
    return code if code in language.LANGUAGES else language.ENGLISH


class Translator(app_commands.Translator):
    """Reads the same catalogues as every other message."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        """Translate a description, a choice or the name of a menu's command, which nobody types."""
        is_menu = isinstance(context.data, app_commands.ContextMenu)
        if (
            not (is_menu or context.location in _TRANSLATED)
            or (code := language_of(locale)) == language.ENGLISH
        ):
            return None
        return language.translations(code).pgettext(language.COMMAND, string.message)
