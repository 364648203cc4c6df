"""Stacked decks, and short ways through a FAITH confrontation."""

import re

from rules.faith import cards
from tests.play.table import seat

NAMES = {cards.name(card): card for card in range(cards.PACK + 1)}


def stack(dice, *names):
    """Have the next shuffle leave these cards on top, in this order."""

    def shuffle(pile):
        del dice.shuffle
        dice.shuffle(pile)
        top = [NAMES[name] for name in names]
        pile[:] = top + [card for card in pile if card not in top]

    dice.shuffle = shuffle


def suit(name, *values):
    return [f"{name} {value}" for value in values]


async def deal(dice, member, *names):
    """Open a member's first hand, from a deck that begins with these cards."""
    stack(dice, *names)
    return await member.run("hand")


async def seat_ozens(gm, *players, **changes):
    """Give each player a copy of Ozen: Hacking 5, Initiative 2, Link 3, Mind 2, health 4 and 4."""
    for player, name in zip(players, ("Ozen", "Pell", "Quill"), strict=False):
        await seat(gm, player, "ozen", name=name, **changes)


def held(reply):
    """The cards of the hand that a reply shows."""
    hand = next(each for each in getattr(reply, "messages", [reply]) if "’s hand\n" in each.text)
    (picture,) = (each["items"][0] for each in hand.parts if "items" in each)
    return set(picture["description"].removeprefix("Cards: ").split(", "))


def in_deck(reply):
    return int(re.search(r"(\d+) cards? in the deck", reply.text)[1])


def card_names(words):
    return set(re.findall(r"(?:Urban|Wilderness|Space|OS) \d+", words))


def headline(reply):
    """The first line of the public message that a reply posted or changed."""
    return reply.public.splitlines()[0]


async def oppose(member, skill, attribute, edge=()):
    """Answer an action as a character."""
    form = (await member.click("Confront…")).form
    return await member.fill(**chosen(form, skill=skill, attribute=attribute), edge=edge)


def offered(form):
    """What each menu of a form offers."""
    fields = [label["component"] for label in form["components"]]
    return {each["custom_id"]: [option["value"] for option in each.get("options", ())] for each in fields}


def chosen(form, **starts):
    """Pick from a form's menus, each option by the start of it."""
    menus = offered(form)
    return {key: next(o for o in menus[key] if o.startswith(start)) for key, start in starts.items()}


async def confirmed(member, label, **where):
    """Click a button that asks first, and say yes."""
    question = await member.click(label, **where)
    assert question.private, question.public
    return await member.click("Confirm", on=question)


def hand_of(member):
    """The newest hand on a member's screen."""
    return [each for each in member.seen if "’s hand\n" in each.text][-1]


def public(reply):
    return [each for each in reply.messages if not each.private]
