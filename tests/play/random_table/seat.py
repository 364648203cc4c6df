"""What a member has in mind while they type: who, what and how much."""

from tests.play.random_table.leaks import HIDDEN_HP, HIDDEN_TN, UNSEEN_ITEM

SAVED_NPCS = ("Zarvox", "Quellith")
_ENEMIES = {
    "rbf": [
        "ogre, TN 9, 30 HP, 5 damage",
        "2 thugs, TN 11, 9 HP, 3 damage",
        "rat at C2, TN 7, 4 HP, 7 damage",
    ],
    "faith": [
        "sentry, physical 3 mental 2, 4 health, 2 damage",
        "2 drones at E2, physical 1 mental 1, 2 health",
    ],
}
_HIDDEN_STATS = {
    "rbf": f"TN {HIDDEN_TN}, {HIDDEN_HP} HP, 2 damage",
    "faith": f"physical 2 mental 2, {HIDDEN_HP} health, 1 damage",
}


class Seat:
    """What one player has in mind while a command is typed, by them or by the GM."""

    def __init__(self, table, player, name=None, item=None):
        self.table, self.player, self.rng, self.secrets = table, player, table.rng, table.secrets
        self.own = self.any(*[c for c in table.characters(player) if name in (None, c.name)] or [None])
        self.in_hand = item
        self.game = self.own.game if self.own else table.games[player.id]
        self.me = self.own.name if self.own else "Nobody"
        self.other = self.any(
            *[each.name for each in table.characters() if each is not self.own] or ["Nobody"]
        )
        self.foe = self.any(*[each.name for each in table.books.fighters if each.npc] or [self.other])
        # Who sends the command. It is set before the options are made up.
        self.sender = player

    def after(self, deed):
        """Stay with the same character or, if they handed something over, go with it."""
        typed, table = deed.options, self.table
        receiver = next((c for c in table.characters() if deed.changed and c.name == typed.get("to")), None)
        if receiver:
            return Seat(table, table.player_of(receiver), receiver.name, typed.get("item"))
        return Seat(table, self.player, self.me)

    def any(self, *choices):
        return self.rng.choice(choices)

    def few(self, most=4):
        return self.rng.randint(1, most)

    def some(self, **options):
        """Give each of these options one time in three."""
        return {key: value for key, value in options.items() if self.rng.random() < 1 / 3}

    def item(self):
        """Name an item that the character has, most often one of those that go from hand to hand."""
        held = [name for name in (self.own.goods if self.own else ()) if name not in ("money", "xp")]
        return self.in_hand or self.any(
            *held, *[name for name in held if name in ("Relic", "Bomb")] * 4, "Bomb"
        )

    def entry(self):
        return max(1, self.table.books.last_entry - self.any(0, 1, 1, 2, 2, 3, 4, 5, 6, self.few(30)))

    def victims(self):
        return self.any(*[self.me] * 8, self.foe, self.foe, "party", "enemies", f"{self.me}, {self.other}")

    def hurt(self):
        if self.game == "rbf":
            return {"amount": self.any(1, 3, 5, 9, 12, 30), "type": "physical"}
        return {"amount": self.any(1, 1, 2, 2, 3, 5), "type": self.any(*["physical", "neural"] * 4, "acs")}

    def enemies(self):
        game = self.table.books.fight or self.game
        hidden = f"{self.any(*_ENEMIES[game])}; titan, {_HIDDEN_STATS[game]}"
        line = self.any(*_ENEMIES[game] * 3, hidden, hidden, "Ambush", self.any(*SAVED_NPCS))
        return self.any(line, line, f"{line}; {self.hidden_enemies()}")

    def hidden_enemies(self):
        """Hide someone whose name is a secret, or more of a kind that may be in plain sight."""
        game = self.table.books.fight or self.game
        lurker = f"hidden {self.secret()} agent, {_HIDDEN_STATS[game]}"
        return self.any(lurker, lurker, f"{self.any(*_ENEMIES[game], *SAVED_NPCS)}, hidden")

    def lurker(self):
        return self.any(*self.table.inside.hidden_names()[-2:] or [self.foe])

    def saved_npc(self, name):
        stats, ally = _HIDDEN_STATS[self.game], self.any(True, False, False)
        # An ally rolls in the open, with a bonus that gives its TN.
        stats = stats.replace(str(HIDDEN_TN), "12") if ally else stats
        return {"name": name, "stats": stats, "game": self.game, "note": self.secret(), "ally": ally}

    def secret_entry(self, name, **options):
        return {"name": name, "note": self.secret(), "secret": True, **options}

    def workbook(self):
        """Give the last export, or a table with a public row, a secret one and a bad one."""
        secret = f"1,{UNSEEN_ITEM},{self.secret()},yes"
        rows = f"price,Item,note,secret\n{self.few(50)},Zorb,,\n{secret}\n?,Zorb 2,,\n"
        return self.any(self.file("homebrew export"), ("items.csv", rows.encode()))

    def secret(self):
        """Make up words that only the sender and the GM may ever read."""
        return self.secrets.plant(self.sender)

    def skill(self):
        return {"skill": self.any("Melee", "Athletics", "Cryomancy")}

    def action(self):
        return {"skill": self.any("Hacking", "Ballistic", "Medical"), "attribute": self.any("Link", "Mind")}

    def side_campaign(self):
        return {"name": "Side", "channel": self.table.side_channel}

    def file(self, command):
        return self.table.files.get(command, ("empty.json", b"{}"))
