"""The bot's commands, described as JSON."""

_GROUPS = (1, 2)
_WORDING = ("description", "name_localizations", "description_localizations")


def commands(bot):
    """Each command by its full name, with who may use it and its options in order."""

    def option(given):
        choices = {"choices": [each["value"] for each in given["choices"]]} if given.get("choices") else {}
        return {key: value for key, value in given.items() if key not in _WORDING} | choices

    def leaves(given, path):
        parts, path = given.get("options", []), f"{path} {given['name']}".strip()
        if parts and parts[0]["type"] in _GROUPS:
            for part in parts:
                yield from leaves(part, path)
        else:
            yield path, [*map(option, parts)]

    return {
        path: {
            "permissions": top["default_member_permissions"],
            "contexts": top["contexts"],
            "options": options,
        }
        for top in (each.to_dict(bot.tree) for each in bot.tree.get_commands())
        for path, options in leaves(top, "")
    }
