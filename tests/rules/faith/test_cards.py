from dataclasses import replace
from random import Random

import pytest

from rules.faith import cards, confrontation, initiative, sides
from rules.faith.cards import Deck
from rules.faith.confrontation import ACTOR, OPPONENT, Confrontation, Side
from rules.faith.npc import Npc
from rules.faith.sides import Approach
from rules.fights import turns
from rules.fights.turns import Fight
from tests.rules.samples import HOUSE, refused, sheet

RNG = Random(1)
CARDS = {cards.name(card): card for card in range(53)}
OZEN = sheet("ozen")
HACKER = sides.acting(1, OZEN, Approach("hacking", " LINK"))
GUARD = Npc(name="Guard", physical_skill=4, mental_skill=2, health=4, neural_maximum=4)
WATCH = sides.acting(2, GUARD, Approach("mental"))


def pile(names):
    return tuple(CARDS[name] for name in names.split(", "))


def played(names, hand="OS 13", stock="OS 7, OS 8, OS 9", side=HACKER, other=WATCH, ambience=None):
    contest = Confrontation((side, other), ambience, "playing")
    return confrontation.play(contest, Deck(pile(stock), pile(f"{names}, {hand}")), CARDS[names], RNG)


def test_a_deck_has_four_suits_of_13_and_the_gms_has_jokers_too():
    deck = cards.deal(7, 0, RNG)
    assert (len(deck.hand), len(deck.stock), deck.whole) == (7, 45, True)
    assert sorted(map(cards.value, deck.cards)) == sorted([*range(1, 14)] * 4)
    assert [cards.name(c) for c in cards.deal(7, cards.gm_jokers(3), RNG).cards].count("Joker") == 8


def test_the_gms_jokers_follow_the_party_but_never_leave_her_hand():
    deck = Deck(tuple(range(54)), hand=(54, 55, 56))
    assert sorted(cards.set_jokers(deck, 2, RNG).cards) == [*range(52), 54, 55, 56]
    assert sorted(cards.set_jokers(deck, 8, RNG).cards) == list(range(60))


def test_one_mulligan_before_any_card_is_played():
    first = cards.deal(8, 0, RNG)
    second = cards.mulligan(first, RNG)
    assert (len(second.hand), second.whole) == (8, True)
    assert second.hand != first.hand
    for deck in (second, cards.lay(first, first.hand[0], RNG)):
        with refused("first hand"):
            cards.mulligan(deck, RNG)


def test_the_discards_become_the_deck_as_its_last_card_is_drawn():
    deck = cards.draw(Deck((0,), discards=(1, 2)), 1, RNG)
    assert (deck.hand, sorted(deck.stock), deck.discards) == ((0,), [1, 2], ())


def test_a_new_scene_tops_a_hand_up_and_never_trims_it():
    assert [len(cards.top_up(cards.deal(held, 0, RNG), 7, RNG).hand) for held in (2, 9)] == [7, 9]


@pytest.mark.parametrize(
    ("ambience", "card", "hand", "choosing"),
    [
        ("Urban", "Urban 3", 2, 0),
        ("Urban", "Urban 9", 2, 0),
        ("Urban", "Space 5", 2, 0),
        ("Urban", "Space 9", 1, 0),
        ("Space", "Space 3", 1, 2),
        (None, "Joker", 1, 0),
    ],
)
def test_draws_with_skill_5_and_affinity_space(ambience, card, hand, choosing):
    _, deck = played(card, ambience=ambience)
    assert (len(deck.hand), len(deck.choosing)) == (hand, choosing)


def test_the_card_not_kept_goes_on_the_deck_or_the_discards():
    _, deck = played("Space 3", ambience="Space")
    assert cards.keep(deck, CARDS["OS 8"], other_on_top=True).stock == pile("OS 7, OS 9")
    kept = cards.keep(deck, CARDS["OS 8"], other_on_top=False)
    assert (kept.hand, kept.discards) == (pile("OS 13, OS 8"), pile("OS 7"))
    with refused("First keep one"):
        cards.lift(deck, CARDS["OS 13"], RNG)


def test_damage_lowers_the_value_and_the_draw_for_a_low_card():
    hurt = sides.acting(1, replace(OZEN, neural=1), Approach("Hacking", "Link"))
    contest, deck = played("Space 5", side=hurt)
    assert (contest.sides[ACTOR].value, len(deck.hand)) == (9, 1)


def test_an_empty_hand_draws_a_card_that_must_wait():
    contest, deck = confrontation.play(Confrontation((HACKER, WATCH)), Deck((0, 1), (12,)), 12, RNG)
    assert (deck.hand, contest.sides[ACTOR].can_play(deck)) == ((0,), False)
    with refused("same confrontation"):
        confrontation.play(confrontation.pass_turn(contest), deck, 0, RNG)


def test_a_joker_cancels_the_opponents_last_card():
    contest, _ = played("Joker", side=WATCH, other=replace(HACKER, played=pile("OS 2, OS 12")))
    assert [side.value for side in contest.sides] == [2, 7]


@pytest.mark.parametrize(
    ("card", "counts"), [("Urban 3", "OS 7"), ("Urban 9", "Urban 9"), ("Space 1", "Space 1")]
)
def test_on_an_ambience_match_an_npc_swaps_in_a_higher_card(card, counts):
    contest, deck = played(card, side=WATCH, other=HACKER, ambience="Urban")
    assert contest.sides[ACTOR].played == deck.in_play == pile(counts)
    assert (len(deck.hand), len(deck.cards)) == (1, 5)


@pytest.mark.parametrize(
    ("limit", "mine", "theirs", "limits"),
    [
        (3, 0, 1, [2, 2]),
        (3, -5, 0, [2, 2]),
        (3, 1, 1, [3, 2]),
        (3, 1, 0, [3, 1]),
        (1, 0, 1, [1, 2]),
        (0, 0, 1, [0, 2]),
    ],
)
def test_inferiority_costs_one_card_but_never_the_last(limit, mine, theirs, limits):
    asked = Confrontation((replace(HACKER, limit=limit, edge=mine), Side("npc")))
    assert [side.limit for side in confrontation.oppose(asked, replace(WATCH, edge=theirs)).sides] == limits


def test_a_rounds_cards_are_shared_by_attribute():
    earlier = [replace(HACKER, played=(0, 1)), replace(HACKER, who=9, played=(2,))]
    assert [sides.acting(1, OZEN, Approach("EVA", a), earlier).limit for a in ("Link", "Mind")] == [1, 2]
    with refused("all the cards it may"):
        played("OS 1", side=replace(HACKER, limit=0))


def test_the_gm_has_the_actors_attribute_and_affinity_and_no_skill():
    side = sides.gm(HACKER, OZEN, confrontation.GM_ADVANTAGES)
    assert (side.base, side.limit, side.affinity, side.edge) == (0, 3, "Space", 1)


def test_a_wound_has_a_card_for_each_point_below_0():
    assert sides.wound(replace(HACKER, skill="Medical"), replace(OZEN, physical=7)).limit == 3
    with refused("uses Medical"):
        sides.wound(HACKER, replace(OZEN, physical=7))


def test_only_two_passes_in_a_row_end_it():
    contest, _ = confrontation.play(
        confrontation.pass_turn(Confrontation((WATCH, HACKER))), Deck(hand=(9,)), 9, RNG
    )
    once = confrontation.pass_turn(contest)
    assert (once.stage, confrontation.pass_turn(once).stage) == ("playing", "done")


@pytest.mark.parametrize(
    ("value", "winner", "grade"),
    [
        (1, OPPONENT, "success"),
        (2, None, "success"),
        (6, ACTOR, "success"),
        (7, ACTOR, "decisive success"),
        (11, ACTOR, "decisive success"),
        (12, ACTOR, "critical success"),
    ],
)
def test_the_result_against_a_value_of_2(value, winner, grade):
    contest = Confrontation((replace(HACKER, base=value), WATCH), stage="done")
    assert (contest.winner, contest.grade(HOUSE.options)) == (winner, grade)


def test_an_initiative_card_draws_nothing():
    assert cards.lay(Deck((5, 6), (0, 1)), 0, RNG) == Deck((5, 6), (1,), face_down=(0,), may_mulligan=False)


def test_the_highest_initiative_goes_first_and_characters_win_ties():
    fight = initiative.ranked(
        Fight(9, "faith", order=(4, 2, 1, 3)), {1: OZEN, 2: GUARD, 3: OZEN, 4: OZEN}, {1: 7, 2: 5, 3: 8}
    )
    assert (fight.order, fight.initiative) == ((3, 1, 2, 4), {1: 9, 2: 9, 3: 10})
    assert initiative.arrive(replace(fight, gm_card=5), 5, replace(GUARD, physical_skill=5))[1] == 2


def test_the_turn_never_jumps():
    a, b, c, d = able = (1, 2, 3, 4)
    fight = turns.advance(turns.advance(Fight(9, "rbf", order=(a, b, c)), able), able)
    fight = turns.move(turns.join(turns.leave(fight, a), [d], 1), c, 1)
    assert fight.turn == b
    fight = turns.advance(turns.leave(fight, b), able)
    assert (fight.turn, turns.advance(fight, able).turn) == (c, None)
