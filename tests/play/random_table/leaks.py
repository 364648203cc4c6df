"""No planted secret reaches a player, through any message, suggestion or file."""

import gzip
import json
import re

RULE = "secrets are kept"
# An NPC's numbers. Play moves them by less than a hundred, and nothing else comes near them.
HIDDEN_HP, HIDDEN_TN = 977_900, 864_500
# An NPC whom the GM saves, and never brings into play.
UNSEEN_NPC = "Yssombre"
# Secret homebrew that the GM never hands out. Their names begin as that NPC's does, and so are pried for.
UNSEEN_ITEM, UNSEEN_UPGRADE = f"{UNSEEN_NPC} Zirk", f"{UNSEEN_NPC} Zoom"
_ALWAYS = re.compile(rf"(?<![\w.])(?:977|864)[,. \u00a0\u202f]?\d{{3}}\b|{UNSEEN_NPC}")
_PLANTED = re.compile(r"hush\d+x|\b753[,. \u00a0\u202f]?\d{3}\b", re.IGNORECASE)
_HAND = re.compile(r"(?:(.+)’s hand|Mano de (.+))\n")
_WORDED = ("content", "label", "placeholder", "description", "value")


def unpacked(name, data):
    return gzip.decompress(data) if name.endswith(".gz") else data


def _words(message):
    parts = [
        part for each in message.parts for part in (each, *each.get("options", ()), *each.get("items", ()))
    ]
    files = [
        unpacked(*file).decode(errors="ignore") for file in message.files.items() if file[0][-4:] != ".png"
    ]
    return "\n".join([*(str(part[key]) for part in parts for key in _WORDED if key in part), *files])


def _planted(words):
    return [re.sub(r"\W", "", each.lower()) for each in _PLANTED.findall(words)]


class Secrets:
    def __init__(self, table):
        self.table = table
        # Each secret that is still one, with the ids of the players who may read it.
        self.readers = {}
        self._planted = 0

    def plant(self, author):
        """Make up words that only this member and the GM may read, until someone taps Reveal."""
        self._planted += 1
        self.readers[words := f"hush{self._planted}x"] = {author.id}
        return words

    def plant_number(self):
        """Make up a number that only the GM may read, until they tap Reveal."""
        self._planted += 1
        self.readers[str(number := 753_000 + self._planted % 1_000)] = set()
        return number

    def _check(self, words, viewer, where):
        if viewer == self.table.gm.id:
            return
        kept = [each for each in _planted(words) if viewer not in self.readers.get(each, {viewer})]
        if found := kept + _ALWAYS.findall(words):
            at = max(0, words.find(found[0]))
            self.table.fault(RULE, f"{found[0]} is in {where}: {words[max(0, at - 150) : at + 60]!r}")

    def _check_hand(self, message):
        table = self.table
        if (hand := _HAND.match(message.text)) and message.viewer != table.gm.id:
            owners = {each.owner for each in table.books.holders.values() if each.name in hand.groups()}
            if message.viewer not in owners:
                table.fault(RULE, f"Someone else sees {message.text[:80]!r}")

    def watch(self, deed):
        if deed.label.startswith("Reveal") and deed.changed:
            for each in _planted(deed.reply.public):
                self.readers.pop(each, None)
        typed = " ".join(str(value) for value in deed.options.values() if isinstance(value, str | int))
        if deed.command == "damage" and deed.member is self.table.gm and deed.changed:
            # To name a hidden enemy in an action reveals them.
            for each in _planted(typed):
                self.readers.pop(each, None)
        if deed.member is not self.table.gm and (_ALWAYS.search(typed) or _planted(typed)) and deed.refused:
            # A refusal may quote what the player has just typed.
            return
        for message in deed.reply.messages:
            self._check(_words(message), message.viewer, "a message or its file")
            self._check_hand(message)
        if deed.reply.form:
            self._check(json.dumps(deed.reply.form), deed.member.id, "a form")
        if deed.command and deed.posted and not deed.posted[0].private:
            self._check(typed, None, "the options, which Discord shows above a public first reply")

    async def suggestions(self, member, command, option, typed, filled=None):
        """Give an option's suggestions, and check them."""
        offered = await member.suggest(command, option, typed, **filled or {})
        self._check(
            " ".join([*offered, *offered.values()]), member.id, f"the suggestions for /{command} {option}"
        )
        self.table.tally["suggestions read"] += 1
        return offered

    async def pry(self, commands):
        """Have a player look through the suggestions of any option."""
        rng = self.table.rng
        command, option = rng.choice(commands)
        typed = rng.choice(["", "", UNSEEN_NPC[:3], "hush"])
        await self.suggestions(rng.choice(self.table.players), command, option, typed)
