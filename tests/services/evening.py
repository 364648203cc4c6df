"""A table that plays at random, with wrong turns and stale clicks, and what must hold whatever it does."""

from collections import Counter
from random import Random

from bot.services.core import undo
from bot.services.core.record_types import Purchase
from bot.services.faith import actions, confrontations, decks, declarations, hands, initiative, milestones
from bot.services.faith import awards as faith_awards
from bot.services.faith import clock as faith_clock
from bot.services.faith.declarations import Action, Stakes
from bot.services.faith.record_types import Contest, Milestone
from bot.services.play import approvals, awards, characters, clock, fights, gear, health, overruling
from bot.services.rbf import attacks, checks, energy, group_checks, xp_burns
from bot.services.rbf.checks import Extras
from bot.services.rbf.record_types import Call, CheckRoll
from bot.storage import queries
from rules import games, homebrew
from rules.errors import RuleError
from rules.faith.cards import Deck
from rules.faith.catalogue import ATTRIBUTES, SKILLS, SUITS, Upgrade
from rules.fields import load
from rules.gear import Item
from rules.purchase import Wish
from rules.rbf.checks import Ask
from rules.rbf.sheet import FEATURES
from rules.sheet import Hit
from tests.services.club import ANN, BEN, CY, GM, GUARDS, THUGS

MEMBERS = {member.member_id: member for member in (ANN, BEN, CY)}
FIELDS = {
    "xp": "3",
    "Melee": "5",
    "max_hp": "4",
    "fighter path": "3",
    "professional path": "3",
    "talent": "Melee Elite",
}
FAITH_FIELDS = {
    "xp": "9",
    "Constitution": "1",
    "Mind": "4",
    "dead": "no",
    "physical counters": "0",
    "god": "None",
}
BREWS = (
    lambda house: homebrew.set_skill(house, "Dodge", "Combat"),
    lambda house: homebrew.set_skill(house, "dr. who", "Social"),
    lambda house: homebrew.set_talent(house, "Melee Expert", {"health": 3, "advantage": 1}),
    lambda house: homebrew.set_upgrade(house, Upgrade("Gills", "bio", 1, "Breathes water")),
)


class Evening:
    """Each `*_moves` method lists moves, a move being the caller, the service and its arguments."""

    def __init__(self, club, seed):
        self.club, self.rng, self.done = club, Random(seed), Counter()
        self.any = self.rng.choice
        club.rng.seed(seed)

    async def watch(self):
        async with self.club.tables.read(GM) as table:
            self.campaign = table.campaign
            self.people = {
                row.number: table.track(row) for row in await queries.characters(table.session, table.id)
            }
            self.contests = await table.search(Contest)
            self.latest = {
                kind: await table.search(kind, 2) for kind in (CheckRoll, Purchase, Call, Milestone)
            }
        stored = {decks.GM: self.campaign.row.deck} | {n: each.row.deck for n, each in self.people.items()}
        self.decks = {holder: load(Deck, deck) for holder, deck in stored.items() if deck}

    def state(self):
        """Give all that an undo must restore."""
        here = {n: c for n, c in self.people.items() if c.row.status != "deleted"}
        sheets = {n: (c.sheet, c.row.status, c.row.owner_id, c.row.chosen) for n, c in here.items()}
        return sheets, self.campaign.house, self.campaign.clock, self.campaign.fight

    def someone(self, *kinds):
        here = [c for c in self.people.values() if c.row.status != "deleted" and c.row.kind in kinds]
        return self.any(here or list(self.people.values()))

    def player(self, number):
        owner = self.people[number].row.owner_id if number in self.people else None
        return self.any([MEMBERS.get(owner, GM)] * 8 + [GM, ANN])

    def sheet_moves(self):
        who, other = self.someone("rbf", "faith"), self.someone("rbf", "faith")
        me, name, some = self.player(who.number), who.name, self.rng.randint(1, 6)
        thing, anyone = self.any(["Rope", "Vest", "Sabre"]), self.any([None, name])
        offers = [] if who.is_npc else who.game.offers(who.sheet, self.campaign.house)
        wishes = [Wish(offer.name) for offer in offers if not offer.blocked and offer.cost <= who.sheet.xp]
        wishes = [self.any(wishes or [Wish("Agility")])] * 3 + [
            Wish("Dr. Who", "Combat skill"),
            Wish("Eye", "Tech upgrade", 1),
        ]
        field = self.any(list((FIELDS if who.row.kind == "rbf" else FAITH_FIELDS).items()))
        yield from [
            (GM, awards.xp, anyone, some, "Well done"),
            (GM, overruling.overrule, name, *field, None),
        ] * 2
        yield from [(me, approvals.spend, name, self.any(wishes), "Practice")] * 3
        yield GM, awards.money, anyone, some, None
        yield GM, awards.item, anyone, Item("Rope")
        yield GM, faith_awards.skill, name, self.any(SKILLS), None
        yield GM, overruling.brew, self.any(BREWS)
        yield GM, overruling.unbrew, self.any(["Dodge", "Melee Expert", "Gills", "dr. who"])
        yield me, gear.add, name, {"name": thing, "price": some, self.any(["armour", "energy"]): 1}, True
        yield me, gear.remove, name, thing, 1
        yield me, gear.give, name, thing, other.name, 1
        yield me, gear.money, name, some, other.name, None
        yield me, energy.energy, name, self.any([-some, some])
        yield me, self.any([health.add_condition, health.remove_condition]), name, "Wounded"
        for request in self.latest[Purchase]:
            yield GM, decide, request.number, some > 1
        for board in self.latest[Milestone][:1]:
            yield GM, milestones.award, board.number, self.any(board.value.characters), self.any(SKILLS), 1

    def table_moves(self):
        who, victim = self.someone("rbf", "faith"), self.someone(*games.KINDS)
        me, hit = (
            self.player(who.number),
            Hit(self.any([1, 1, 2, 5]), self.any(["physical", "physical", "neural"])),
        )
        yield from [
            (self.player(victim.number), service, victim.name, hit)
            for service in (health.damage, health.heal)
        ] * 2
        yield GM, health.rest, None, self.any([4, 100]), False
        yield GM, actions.first_aid, victim.name
        yield GM, faith_clock.maintenance, 1
        yield GM, end_scene, self.any(SUITS), self.any([False, True])
        yield GM, milestones.begin
        yield me, characters.pregen, self.any(list(games.pregens())), None
        yield me, characters.use, who.name
        yield self.any([(me, characters.retire, who.name), (me, characters.delete, who.number)])
        yield me, characters.transfer, who.name, self.any(list(MEMBERS))
        yield me, undo.undo, None
        yield from [(GM, undo.undo, self.campaign.row.entries - self.rng.randint(0, 9))] * 3

    def fight_moves(self, game=None):
        if not (fight := self.campaign.fight):
            game = game or self.any(["rbf", "faith"])
            yield GM, fights.start, game, THUGS if game == "rbf" else GUARDS
            return
        name = self.someone(fight.game, f"{fight.game}-npc").name
        yield from [(self.player(fight.turn), fights.next_turn)] * 8
        yield GM, fights.add, THUGS if fight.game == "rbf" else GUARDS, None, self.any([None, 1])
        yield GM, fights.add, None, name, None
        yield GM, fights.remove, name
        yield GM, fights.move, name, 1
        yield GM, fights.end
        for holder, deck in self.decks.items():
            if fight.turn is None and deck.hand:
                yield self.player(holder), initiative.lay, [holder], self.any([None, *deck.hand])

    def dice_moves(self):
        who, foe = self.someone("rbf"), self.someone("rbf-npc").name
        me, ask = (
            self.player(who.number),
            Ask(self.any(["Melee", "Dodge", "Art"]), 12, feature=self.any([None] * 9 + [*FEATURES])),
        )
        yield (
            me,
            checks.roll,
            who.name,
            ask,
            Extras(secret=self.any([False, True]), energy=self.any([None, None, 1])),
        )
        yield me, attacks.attack, who.name, foe, Ask("Melee"), Extras(), None, 7
        yield me, attacks.defend, who.name, foe, Ask(""), Extras()
        yield self.any(
            [
                (GM, group_checks.call, "Art", 9),
                *((me, group_checks.answer, call.number) for call in self.latest[Call]),
            ]
        )
        for roll in self.latest[CheckRoll]:
            me, button = self.player(roll.row.character), (roll.number, roll.row.revision)
            yield me, xp_burns.burn, *button, self.any(["reroll", "plus_one"])
            yield me, xp_burns.use_feature, *button, self.any(list(FEATURES)), roll.row.character
            yield me, attacks.apply_damage, *button

    def action(self, who):
        skills = ["Physical", "Mental"] if who and who.is_npc else ["Medical", "Hacking", "Ballistic"]
        return Action(self.any(skills), self.any(ATTRIBUTES[2:5]), self.rng.randint(-1, 1))

    def card_moves(self):
        who, other = self.someone("faith", "faith-npc"), self.someone("faith", "faith-npc")
        bleeding = getattr(other.sheet, "state", "") == "bleeding_out"
        stakes = (
            Stakes(patient=other.name)
            if bleeding
            else Stakes(self.any([None, other.name, other.name]), damage=1)
        )
        yield from [(self.player(who.number), declarations.declare, who.number, self.action(who), stakes)] * 2
        yield self.player(who.number), hands.mulligan, decks.holder_of(who)
        for holder, deck in self.decks.items():
            yield from [
                (self.player(holder), hands.keep, holder, card, card % 2 == 0) for card in deck.choosing
            ] * 4
        for record in self.contests:
            play, number = record.value.play, record.number
            if play.stage == "asked":
                opponent = play.sides[1].who
                yield from [
                    (
                        self.player(opponent),
                        declarations.answer,
                        number,
                        self.action(self.people.get(opponent)),
                    )
                ] * 6
                yield self.any(
                    [(GM, declarations.answer, number, None), (GM, confrontations.call_off, number)]
                )
            elif play.stage == "playing":
                holder = confrontations.holder(play.sides[play.turn])
                me, hand = self.player(holder), self.decks[holder].hand
                yield from [
                    (me, confrontations.play_card, number, holder, card) for card in [None, *hand] * 2
                ]
                yield self.any(
                    [(me, confrontations.pass_turn, number, holder)] * 3
                    + [(GM, confrontations.call_off, number)]
                )
            elif record is self.contests[0]:
                yield GM, declarations.apply_damage, number, None

    async def attempt(self, caller, service, *args):
        """Make a move, and say whether it was allowed. A refused one must change nothing."""
        before = self.state(), self.decks, self.campaign.row.entries
        try:
            await self.club.do(caller, service, *args)
        except RuleError:
            await self.watch()
            assert (self.state(), self.decks, self.campaign.row.entries) == before
            return False
        await self.watch()
        self.done[service.__name__] += 1
        return True

    async def move(self, *kinds):
        return await self.attempt(*self.any(list(self.any(kinds)())))


async def decide(table, number, approve):
    return await approvals.decide_purchase(table, number, approve=approve)


async def end_scene(table, ambience, session):
    if isinstance(warned := await clock.next_scene(table, ambience, session=session), clock.Deaths):
        await clock.next_scene(table, ambience, session=session, confirmed=warned.token)
