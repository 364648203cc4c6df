"""Buttons, menus and forms that a release posted still do what they did.

Each was left unused in a server of its own by tests/fixtures/scenes.py. The checks are on what is stored and
on the kind of reply, since wording may change.
"""

import asyncio
import shutil
from dataclasses import dataclass
from functools import cache

import pytest

from bot.simulator.server import simulate
from bot.simulator.shown import Reply, walk
from rules.faith.cards import name as card_name
from tests.fixtures.scenes import SCENES
from tests.play.coverage import refused
from tests.play.dice import LoadedDice
from tests.release import posted
from tests.release.releases import RELEASES, each_release, read
from tests.storage.game import assert_sound, contents

PUBLIC, PRIVATE, FORM = "public", "private", "form"


class Stored:
    """One server's part of the database."""

    def __init__(self, rows, server):
        self.campaigns = [row for row in rows["campaigns"] if row["guild_id"] == server]
        ids = {row["id"] for row in self.campaigns}
        self.characters, self.records, self.entries, self.posts = (
            [row for row in rows[table] if row["campaign_id"] in ids]
            for table in ("characters", "records", "entries", "posts")
        )
        self.npcs, self.notes = (
            [row["data"] for row in rows[table] if row["campaign_id"] in ids]
            for table in ("saved_npcs", "notes")
        )

    @property
    def playing(self):
        return {row["name"]: row for row in self.characters if row["status"] == "active"}

    @property
    def campaign(self):
        return self.campaigns[0]

    @property
    def options(self):
        return self.campaign["house"]["options"]

    def has_joined(self, name):
        return self.playing[name]["number"] in self.campaign["clock"]["joined"]

    def sheet(self, name):
        return self.playing[name]["sheet"]

    def last(self, kind):
        return [row["data"] for row in self.records if row["kind"] == kind][-1]

    @property
    def roll(self):
        return self.last("check")

    @property
    def draft(self):
        return self.last("draft")["sheets"]

    @property
    def play(self):
        return self.last("confrontation")["play"]

    @property
    def deck(self):
        return self.playing["Ozen"]["deck"]


@dataclass
class Outcome:
    before: Stored
    now: Stored
    reply: Reply

    def shows(self, *words):
        """Whether the reply has these names or numbers, which are the members' own."""
        return all(word in self.reply.text for word in words)

    def leads_to(self, route, ending=""):
        targets = [each["custom_id"] for shown in self.reply.messages for each in posted.controls(shown)]
        return any(posted.route(target) == route and target.endswith(ending) for target in targets)

    def asks(self, route, *blanks):
        found = {each.get("custom_id") for each in walk(self.reply.form["components"])}
        return posted.route(self.reply.form["custom_id"]) == route and {*blanks} <= found

    def gained(self, name, field):
        return self.now.sheet(name)[field] - self.before.sheet(name)[field]

    def rolled(self, role, foe="Thug 1"):
        return (self.now.roll["check"]["role"], self.now.roll["foe"]) == (
            role,
            self.now.playing[foe]["number"],
        )

    def side(self, at, *keys):
        return [self.now.play["sides"][at][key] for key in keys]

    @property
    def unchanged(self):
        return (self.now.characters, self.now.entries) == (self.before.characters, self.before.entries)


def cards(pile):
    return [*map(card_name, pile)]


def harm(outcome):
    return [outcome.now.sheet("Ozen")[kind] for kind in ("physical", "neural")]


# By the scene's name: the kind of reply, and what must hold afterwards.
EFFECTS = {
    "edit": (PUBLIC, lambda o: o.now.sheet("Kade")["goal"] == "Get home"),
    "pregen": (PUBLIC, lambda o: [*o.now.playing] == ["Bram"]),
    "sheet": (PRIVATE, lambda o: o.shows("Kade", "Sabre") and o.unchanged),
    "delete": (PUBLIC, lambda o: not o.now.playing),
    "cancel": (PRIVATE, lambda o: o.unchanged and not o.leads_to("delete")),
    "admit": (PUBLIC, lambda o: o.now.sheet("Upstart")["xp"] == 99),
    "admit declined": (PUBLIC, lambda o: o.now.last("application")["verdict"] == "declined" and o.unchanged),
    "applicant": (PRIVATE, lambda o: o.shows("Upstart", "Sabre") and o.unchanged),
    "party": (PRIVATE, lambda o: o.shows("Guard") and o.leads_to("party", ":0")),
    "homebrew": (PRIVATE, lambda o: o.shows("Knack") and o.leads_to("homebrew", ":0")),
    "log": (PRIVATE, lambda o: o.shows("Kade") and o.leads_to("log", ":0")),
    "undo": (PUBLIC, lambda o: o.gained("Kade", "xp") == -1),
    "undo arrival": (PUBLIC, lambda o: not o.now.playing),
    "undo item": (PUBLIC, lambda o: [item["name"] for item in o.now.sheet("Kade")["items"]] == ["Sabre"]),
    "purchase": (
        PUBLIC,
        lambda o: (o.gained("Kade", "xp"), o.now.last("purchase")["verdict"]) == (-2, "approved"),
    ),
    "purchase declined": (PUBLIC, lambda o: o.now.last("purchase")["verdict"] == "declined" and o.unchanged),
    "choose": (PUBLIC, lambda o: "Pyromancy" in o.now.sheet("Mira")["skills"]),
    "erase": (PRIVATE, lambda o: o.before.characters and not o.now.characters),
    "campaign_delete": (
        PUBLIC,
        lambda o: (
            o.now.campaigns == [c for c in o.before.campaigns if c["name"] != "Side"] != o.before.campaigns
        ),
    ),
    "help_topic": (PRIVATE, lambda o: o.leads_to("help", ":commands:1")),
    "help": (PRIVATE, lambda o: o.leads_to("help", ":commands:0")),
    "build": (PRIVATE, lambda o: o.now.last("draft")["game"] == "faith"),
    "draft_pick": (PRIVATE, lambda o: len(o.now.draft) == 2 and o.now.draft[-1]["species"] == "Corvo"),
    "draft_back": (PRIVATE, lambda o: o.now.draft == o.before.draft[:-1]),
    "draft_back to the start": (
        PRIVATE,
        lambda o: o.now.draft == o.before.draft and o.leads_to("draft_back"),
    ),
    "draft_skip": (
        PRIVATE,
        lambda o: len(o.now.draft) == len(o.before.draft) + 1 and o.leads_to("draft_finish"),
    ),
    "draft_form": (FORM, lambda o: o.asks("draft_write", "name", "goal")),
    "draft_write": (PRIVATE, lambda o: o.now.draft[-1]["name"] == "Pell"),
    "draft_finish": (PUBLIC, lambda o: o.now.sheet("Ozen")["skills"]["Hacking"] == 5),
    "draft_write an upgrade": (
        PRIVATE,
        lambda o: [u["name"] for u in o.now.draft[-1]["upgrades"]] == ["Optics"],
    ),
    "admit with an upgrade": (
        PUBLIC,
        lambda o: [u["name"] for u in o.now.sheet("Ozen")["upgrades"]] == ["Optics"],
    ),
    "sheet_roll": (PUBLIC, lambda o: o.now.roll["check"]["skill"] == "Melee"),
    "burn": (PUBLIC, lambda o: (o.gained("Kade", "xp"), o.now.roll["check"]["plus_ones"]) == (-1, 1)),
    "burn reroll": (PUBLIC, lambda o: (o.gained("Kade", "xp"), o.now.roll["check"]["rerolls"]) == (-1, 1)),
    "feature": (
        PUBLIC,
        lambda o: o.now.roll["check"]["features"] == o.now.sheet("Kade")["used"] == ["focus"],
    ),
    "peek": (PRIVATE, lambda o: o.shows("2d6") and o.now.last("dice")["secret"]),
    "reveal": (PUBLIC, lambda o: "2d6" in o.reply.public and not o.now.last("dice")["secret"]),
    "call": (PUBLIC, lambda o: all(o.now.last("call")["rolls"].values()) and o.now.roll["check"]["tn"] == 12),
    "call for all": (
        PUBLIC,
        lambda o: all(o.now.last("call")["rolls"].values()) and o.now.roll["check"]["tn"] == 12,
    ),
    "attack": (PUBLIC, lambda o: o.rolled("attack")),
    "attack_pick": (PUBLIC, lambda o: o.rolled("attack")),
    "spell": (
        PUBLIC,
        lambda o: o.rolled("attack") and (o.gained("Mira", "energy_spent"), o.now.roll["damage"]) == (2, 6),
    ),
    "defend": (PUBLIC, lambda o: o.rolled("defense")),
    "defend_pick": (PUBLIC, lambda o: o.rolled("defense")),
    "roll_damage": (PUBLIC, lambda o: o.gained("Thug 1", "hp") == -8 and o.now.roll["applied"]),
    "roll_damage_form": (FORM, lambda o: o.asks("roll_damage", "amount")),
    "roll_damage typed": (PUBLIC, lambda o: o.gained("Thug 1", "hp") == -3 and o.now.roll["applied"]),
    "turn": (PUBLIC, lambda o: o.now.campaign["fight"]["turn"] == o.now.playing["Thug 1"]["number"]),
    "numbers": (PRIVATE, lambda o: o.shows("Thug 3", "20", "12") and o.unchanged),
    "repost": (PUBLIC, lambda o: o.shows("Kade", "Thug 3") and o.now.posts != o.before.posts),
    "end_fight": (PRIVATE, lambda o: o.leads_to("end_fight_now") and o.now.campaign["fight"]),
    "end_fight_now": (PUBLIC, lambda o: o.now.campaign["fight"] is None and [*o.now.playing] == ["Kade"]),
    "declare": (PUBLIC, lambda o: o.side(0, "skill", "attribute") == ["Hacking", "Link"]),
    "answer_now": (PUBLIC, lambda o: o.now.play["stage"] == "playing"),
    "answer_form": (FORM, lambda o: o.asks("answer", "edge")),
    "answer": (PUBLIC, lambda o: o.now.play["stage"] == "playing" and o.side(1, "edge") == [2]),
    "let_pass": (PUBLIC, lambda o: o.now.play["stage"] == "unopposed"),
    "call_off": (PUBLIC, lambda o: o.now.play["stage"] == "called off"),
    "hand": (PRIVATE, lambda o: o.shows(*cards(o.before.deck["hand"])) and o.unchanged),
    "pass": (PUBLIC, lambda o: (o.now.play["turn"], o.now.play["passes"]) == (1, 1)),
    "card": (PUBLIC, lambda o: cards(*o.side(0, "played")) == cards(o.now.deck["in_play"]) == ["OS 13"]),
    "card for initiative": (PUBLIC, lambda o: cards(o.now.deck["face_down"]) == ["OS 13"]),
    "hand_pass": (PUBLIC, lambda o: (o.now.play["turn"], o.now.play["passes"]) == (1, 1)),
    "mulligan": (
        PRIVATE,
        lambda o: len(o.now.deck["hand"]) == 7 and o.now.deck["hand"] != o.before.deck["hand"],
    ),
    "keep": (
        PRIVATE,
        lambda o: (
            [
                card in o.now.deck[pile]
                for card, pile in zip(o.before.deck["choosing"], ("hand", "discards"), strict=True)
            ]
            == [True, True]
        ),
    ),
    "fight_hand": (PRIVATE, lambda o: o.shows(*cards(o.before.deck["hand"])) and o.unchanged),
    "lay_top": (PUBLIC, lambda o: o.now.deck["face_down"] == o.before.deck["stock"][:1]),
    "action_form": (FORM, lambda o: o.asks("action", "skill", "attribute", "against")),
    "action": (
        PUBLIC,
        lambda o: o.side(0, "skill") + o.side(1, "who") == ["Hacking", o.now.playing["Guard 1"]["number"]],
    ),
    "top_card": (PUBLIC, lambda o: len(*o.side(1, "played")) == 1),
    "card_numbers": (PRIVATE, lambda o: o.shows("Guard 1", "4") and o.unchanged),
    "card_damage": (PUBLIC, lambda o: harm(o) == [3, 0]),
    "card_damage_form": (FORM, lambda o: o.asks("card_damage", "amount", "type")),
    "card_damage typed": (PUBLIC, lambda o: harm(o) == [0, 2]),
    "maintenance": (
        PUBLIC,
        lambda o: o.now.campaign["clock"]["round"] == o.before.campaign["clock"]["round"] + 1,
    ),
    "scene": (PUBLIC, lambda o: o.now.campaign["clock"]["scene"] == 2 and o.now.sheet("Ozen")["dead"]),
    "nominate_form": (FORM, lambda o: o.asks("nominate", "moment", "skill")),
    "nominate": (
        PUBLIC,
        lambda o: [n["moment"] for n in o.now.last("milestone")["nominations"]] == ["Landed blind"],
    ),
    "milestone_form": (FORM, lambda o: o.asks("milestone", "skill", "xp")),
    "milestone": (
        PUBLIC,
        lambda o: (o.now.sheet("Ozen")["skills"]["Piloting"], o.gained("Ozen", "xp")) == (4, 2),
    ),
    "milestone_board": (PUBLIC, lambda o: o.shows("Ozen", "Piloting") and o.unchanged),
    "post_again": (PUBLIC, lambda o: o.shows("Ozen") and o.unchanged and o.now.posts != o.before.posts),
    "language": (PUBLIC, lambda o: o.now.options["language"] == "es"),
    "campaign_settings": (PUBLIC, lambda o: o.now.options["gm_role"] != o.before.options["gm_role"]),
    "retire": (PUBLIC, lambda o: [*o.before.playing] == ["Kade"] and not o.now.playing),
    "waiting": (PRIVATE, lambda o: o.leads_to("purchase") and o.leads_to("waiting", ":0")),
    "stash": (PRIVATE, lambda o: o.shows("Relic") and o.leads_to("stash", ":0")),
    "offer_accept": (PUBLIC, lambda o: o.gained("Kade", "hp_lost") == -3),
    "offer_decline": (
        PUBLIC,
        lambda o: [*o.now.last("offer")["answers"].values()] == ["declined"] and o.unchanged,
    ),
    "sheet_paste": (PRIVATE, lambda o: o.leads_to("sheet_confirm") and not o.now.playing),
    "sheet_confirm": (PUBLIC, lambda o: o.now.sheet("Kade")["skills"]["Melee"] == 3),
    "sheet_discard": (PRIVATE, lambda o: o.before.last("preview") and not o.now.records and o.unchanged),
    "sheet_preview": (PRIVATE, lambda o: o.shows("Verse") and o.leads_to("sheet_preview", ":0")),
    "npcs": (PRIVATE, lambda o: o.shows("Rook A") and o.leads_to("npcs", ":0")),
    "npc_leave": (PUBLIC, lambda o: "Voss" in o.before.playing and "Voss" not in o.now.playing),
    "npc_afresh": (PRIVATE, lambda o: o.before.npcs[0]["character"] and not o.now.npcs[0]["character"]),
    "encounters": (PRIVATE, lambda o: o.shows("Raid A") and o.leads_to("encounters", ":0")),
    "encounter_start": (
        PUBLIC,
        lambda o: o.now.playing["Voss"]["number"] in o.now.campaign["fight"]["order"],
    ),
    "edits": (PRIVATE, lambda o: o.shows("Voss") and o.leads_to("undo_edit")),
    "undo_edit": (PRIVATE, lambda o: o.before.npcs and not o.now.npcs),
    "session_join": (PUBLIC, lambda o: o.now.has_joined("Kade") and not o.before.has_joined("Kade")),
    "session_leave": (PUBLIC, lambda o: o.before.has_joined("Kade") and not o.now.has_joined("Kade")),
    "session_seat": (PUBLIC, lambda o: o.now.has_joined("Kade") and not o.before.has_joined("Kade")),
    "session_xp_form": (FORM, lambda o: o.asks("session_xp", "xp", "reason")),
    "session_xp": (PUBLIC, lambda o: o.gained("Kade", "xp") == 3),
    "notes": (PRIVATE, lambda o: o.shows("Clue A") and o.leads_to("notes", ":0")),
    "note_remove": (PUBLIC, lambda o: (len(o.before.notes), len(o.now.notes)) == (2, 1)),
    "recap_post": (PUBLIC, lambda o: "Clue A" in o.reply.public),
    "recap_download": (PRIVATE, lambda o: b"Clue A" in b"".join(o.reply.files.values())),
    "draft_show": (PRIVATE, lambda o: o.now.draft == o.before.draft and o.leads_to("draft_pick")),
    "call_close": (PUBLIC, lambda o: o.before.last("call")["rolls"] and not o.now.last("call")["rolls"]),
    "call_peek": (PRIVATE, lambda o: o.shows("Kade", "12") and o.now.last("call")["secret"]),
    "call_reveal": (PUBLIC, lambda o: o.shows("Kade", "12") and not o.now.last("call")["secret"]),
    "rolls_peek": (PRIVATE, lambda o: o.shows("3d6", "5d8") and o.now.last("dice")["secret"]),
    "rolls_reveal": (PUBLIC, lambda o: "5d8" in o.reply.public and not o.now.last("dice")["secret"]),
    "roll_waive": (PUBLIC, lambda o: o.now.roll["waived"] and o.gained("Thug 1", "hp") == 0),
    "offer_condition": (FORM, lambda o: o.asks("offer_condition_named", "condition")),
    "offer_condition_named": (PUBLIC, lambda o: o.now.sheet("Thug 1")["effects"]["prone"]["rounds"] == 1),
    "arm": (PUBLIC, lambda o: o.rolled("attack") and o.now.sheet("Kade")["items"][0]["skill"] == "Melee"),
    "victims": (
        PUBLIC,
        lambda o: {who for _, who in o.now.campaign["fight"]["attacks"]} == {o.now.playing["Kade"]["number"]},
    ),
    "entry_numbers": (PRIVATE, lambda o: o.shows("Thug 2", "20 → 17") and o.unchanged),
    "card_waive": (PUBLIC, lambda o: o.now.last("confrontation")["waived"] and harm(o) == [0, 0]),
    "my_hand": (PRIVATE, lambda o: o.shows(*cards(o.before.deck["hand"])) and o.unchanged),
    "stand_in": (PUBLIC, lambda o: o.shows(*cards(o.before.deck["hand"])) and o.now.last("stand_in") == {}),
    "macro_roll": (
        PUBLIC,
        lambda o: o.shows("Cleave") and o.now.roll["check"]["skill"] == "Melee",
    ),
    "macro_list": (PRIVATE, lambda o: o.shows("Move J") and o.leads_to("macro_list", ":0")),
    "macro_attack": (PUBLIC, lambda o: o.rolled("attack", "Thug") and o.now.roll["damage"] == 7),
    "macro_confront": (PUBLIC, lambda o: o.side(0, "skill", "attribute") == ["Hacking", "Link"]),
    "macro_save_form": (FORM, lambda o: o.asks("macro_save", "name")),
    "macro_save a confrontation": (
        PUBLIC,
        lambda o: o.now.sheet("Ozen")["macros"]["Probe"]["attribute"] == "Link",
    ),
    "macro_save": (PUBLIC, lambda o: o.now.sheet("Mira")["macros"]["Frost"]["damage"] == 6),
}
# These scenes are about the question itself.
_QUESTIONS = {"end_fight"}


async def _confirmed(member, reply):
    """Say yes, if this version asks first: that is the button before Cancel."""
    for message in reply.messages:
        if "cancel" in map(posted.route, message.buttons.values()):
            return await member.click(next(iter(message.buttons)), message)
    return reply


async def _replay(release, url):
    """Make every move of a release with one bot. Give each reply or error, and the rows before and after."""
    replies = {}
    async with simulate(url, LoadedDice()) as server:
        before = await contents(url)
        for name, move in read(release / "posted.json").items():
            try:
                member = await posted.put_back(server, move)
                reply = await posted.make(member, move)
                replies[name] = reply if name in _QUESTIONS else await _confirmed(member, reply)
            except Exception as error:
                replies[name] = error
    return replies, before, await contents(url)


@pytest.fixture(scope="module")
def replayed(tmp_path_factory):
    @cache
    def replay(release):
        file = shutil.copy(release / "posted.sqlite3", tmp_path_factory.mktemp("posted"))
        return asyncio.run(_replay(release, f"sqlite:///{file}"))

    return replay


@pytest.mark.parametrize(
    ("release", "name", "server"),
    [
        pytest.param(release, name, move["server"], id=f"{release.name}-{name}")
        for release in RELEASES
        for name, move in read(release / "posted.json").items()
    ],
)
def test_what_was_posted_still_works(replayed, release, name, server):
    replies, before, after = replayed(release)
    if isinstance(reply := replies[name], Exception):
        raise reply
    kind, holds = EFFECTS[name]
    assert not refused(reply), reply.text
    assert (FORM if reply.form else PRIVATE if reply.private else PUBLIC) == kind, reply.text
    assert holds(Outcome(Stored(before, server), Stored(after, server), reply)), reply.text


@each_release
def test_the_log_adds_up_afterwards(replayed, release):
    assert_sound(replayed(release)[-1])


@each_release
def test_a_release_left_something_posted_for_every_route(release):
    left = {posted.route(move["target"]) for move in read(release / "posted.json").values()}
    assert left == read(release / "routes.json").keys()


def test_every_scene_has_an_effect_to_check():
    assert SCENES.keys() <= EFFECTS.keys()
