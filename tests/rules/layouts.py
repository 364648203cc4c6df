"""One character, laid out in any of the ways that people keep a sheet."""

import csv
import io
import textwrap
from itertools import zip_longest

FIELDS = {
    "rbf": [
        ("Name", "Kade Voss"),
        ("Species", "Aldar"),
        ("Money", "250"),
        ("XP", "2"),
        ("Goal", "Find the ship"),
    ],
    "faith": [
        ("Name", "Ozen"),
        ("Species", "Corvo"),
        ("Affinity", "Space"),
        ("God", "Hexia"),
        ("Money", "900"),
    ],
}
LEVELS = {
    "rbf": {"Skills": {"Melee": 3, "Computers": 3, "Shoot": 2, "Athletics": 2, "Resilience": 1, "Dodge": 1}},
    "faith": {
        "Attributes": {"Constitution": 2, "Link": 3, "Mind": 2},
        "Skills": {"Hacking": 5, "Technical": 4, "Piloting": 3, "Ballistic": 2, "EVA": 1, "Cunning": 1},
    },
}
LISTS = {
    "rbf": {"Paths": ["Core Fighter", "Core Professional"], "Talents": ["Melee Expert", "Sword Expert"]},
    "faith": {"Upgrades": ["Gills (bio, cost 2)"]},
}
CONDITIONS = ["poisoned", "prone"]
# Each has a name, a quantity and a damage.
GEAR = [("Sabre", 1, 8), ("Medkits", 3, 0), ("Climbing rope", 1, 0), ("Old pistol", 1, 5)]
# Nothing in these is part of the character, and their headings are not words that the reader knows.
UNRELATED = {"Habits": ["Hums", "Never sits"], "Favours": ["Harbour guild"], "Favourite song": ["Blue Comet"]}
STRANGERS = [("Star sign", "Crab"), ("Player", "Ann"), ("Shoe size", "43")]


def plain(game):
    """The sheet with one label and one value to a line."""
    pairs = [*FIELDS[game], *((label, ", ".join(names)) for label, names in LISTS[game].items())]
    pairs += [pair for levels in LEVELS[game].values() for pair in levels.items()]
    pairs += [("Item", f"{name} (quantity {count}, damage {damage})") for name, count, damage in GEAR]
    return "\n".join(f"{label}: {value}" for label, value in [*pairs, ("Conditions", ", ".join(CONDITIONS))])


class Writer:
    """Someone's habits. A block is rows of cells."""

    def __init__(self, rng):
        self.rng, self.is_table = rng, rng.random() < 0.5
        self.side_by_side = rng.random() < 0.4
        typed = not self.is_table
        self.heading = rng.choice(["{}", "{}:", *(["## {}", "**{}**", "== {} =="] if typed else [])])
        self.case = rng.choice([str, str, str.upper])
        self.bullet = rng.choice(["", "- ", "• ", "● ", "  ", "  * "]) if typed else ""

    def pairs(self, pairs):
        pairs = [[self.case(label), str(value)] for label, value in pairs]
        way = self.rng.choice(["down", "down", "across", "in twos", "below"])
        if way == "across" and len(pairs) < 6:
            return [list(row) for row in zip(*pairs, strict=True)]
        if way == "below" and not self.is_table and all(pair[0] not in str(STRANGERS) for pair in pairs):
            return [[cell] for pair in pairs for cell in pair]
        rows = pairs if self.is_table else [[": ".join(pair)] for pair in pairs]
        twos = zip_longest(rows[::2], rows[1::2], fillvalue=[])
        return [left + right for left, right in twos] if way == "in twos" else rows

    def listed(self, label, entries):
        if self.rng.random() < 0.6:
            return [[self.heading.format(self.case(label))], *([self.bullet + each] for each in entries)]
        if self.is_table:
            return [[label, ", ".join(entries)]]
        line = f"{label}: {', '.join(entries)}"
        return [
            [part] for part in textwrap.wrap(line, 200 if self.side_by_side else self.rng.choice([45, 200]))
        ]

    def levels(self, label, levels):
        way, form = (
            self.rng.randrange(3),
            self.rng.choice(["{} {}", "{}: {}", "{} ({})", "{} - {}", "{} +{}"]),
        )
        if way == 0:
            return [
                [label[:-1], self.rng.choice(["Level", "Rank"])],
                *([n, str(v)] for n, v in levels.items()),
            ]
        if way == 1:
            return [[self.heading.format(label)], *self.pairs(levels.items())]
        return self.listed(label, [form.format(*pair) for pair in levels.items()])

    def gear(self):
        if self.rng.random() < 0.3:
            rows = [[name, str(count), "2", str(damage or "-")] for name, count, damage in GEAR]
            order = self.rng.choice([(0, 1, 2, 3), (1, 0, 3), (0, 3, 1)])
            return [[row[at] for at in order] for row in [["Item", "Qty", "Weight", "Damage"], *rows]]
        several = self.rng.choice(["{1} {0}", "{0} x{1}", "{0} ({1})", "{1}x {0}"])
        armed = self.rng.choice(["{} (damage {})", "{}, {} damage", "{} - dmg {}", "{} [{} dmg]"])
        entries = [
            armed.format(name, damage) if damage else several.format(name, count) if count > 1 else name
            for name, count, damage in GEAR
        ]
        return self.listed(self.rng.choice(["Gear", "Equipment", "Inventory"]), entries)

    def sheet(self, game):
        rng = self.rng
        fields = [*FIELDS[game], *rng.sample(STRANGERS, rng.randrange(2))]
        blocks = [self.levels(*each) for each in LEVELS[game].items()]
        blocks += [self.listed(*each) for each in (*LISTS[game].items(), ("Conditions", CONDITIONS))]
        blocks += [self.gear(), *(self.listed(*each) for each in rng.sample([*UNRELATED.items()], 2))]
        rng.shuffle(blocks)
        rows = self.pairs(fields)
        while blocks:
            block = blocks.pop()
            if self.side_by_side and blocks:
                width = max(map(len, block)) + self.is_table
                pairs = zip_longest(block, blocks.pop(), fillvalue=[])
                block = [[*left, *[""] * (width - len(left)), *right] for left, right in pairs]
            rows += [[], *block]
        return self.saved(rows)

    def saved(self, rows):
        if self.is_table:
            out, width = io.StringIO(), max(map(len, rows))
            writer = csv.writer(out, delimiter=self.rng.choice(",;\t"))
            writer.writerows(row + [""] * (width - len(row)) for row in rows)
            return out.getvalue()
        widths = [
            max(len(row[at]) for row in rows if row[at + 1 :]) + 3 for at in range(max(map(len, rows)) - 1)
        ]
        return "\n".join("".join(map(str.ljust, row, [*widths, 0])).rstrip() for row in rows)
