"""Money, items, XP and cards are conserved, and nothing changes unless the log says so."""

import re
from collections import Counter

RULE = "goods are conserved"
# The taps that may make or use up goods: purchases, awards by form, burns and updates from a sheet.
_XP_LABELS = re.compile(r".*XP|Approve|Award|Update|Confirm|Complete")
_OTHER_LABELS = re.compile(r"Approve|Update|Confirm")

# A tap has no command.
_USES = ("use", "attack", "confront", "roll", "", None)


def _is_one_use(deed):
    found, had = changes(deed), deed.before.holders
    return any(found == {n: {name: -1}} for n in had.keys() & found for name in had[n].single_use)


def difference(before, after):
    """Give each of a holder's goods that changed, and by how much."""
    had = before.goods if before else Counter()
    return {good: change for good in (*had, *after.goods) if (change := after.goods[good] - had[good])}


def changes(deed):
    """Give what each holder gained or lost. A new character brings their own; the stash begins empty."""
    found = {
        number: difference(was, now)
        for number, now in deed.after.holders.items()
        if (was := deed.before.holders.get(number)) is not now and (was or now.game == "stash")
    }
    return {number: change for number, change in found.items() if change}


def _handed_over(each, good, amount):
    return sorted(each, key=lambda change: change.get(good, 0)) == [{good: -amount}, {good: amount}]


def _given(each, typed):
    return _handed_over(each, next(iter(each[0])), typed.get("quantity", 1))


def _paid(each, typed):
    if "to" in typed:
        return _handed_over(each, "money", abs(typed["change"]))
    return each == [{"money": typed["change"]}]


def _awarded_money(each, typed):
    if typed.get("split"):
        return sum(change["money"] for change in each) == typed["amount"]
    return all(change == {"money": typed["amount"]} for change in each)


def _bought(each, typed):
    total, quantity = Counter(), typed.get("quantity", 1)
    for change in each:
        total.update(change)
    paid = -total.pop("money", 0)
    fair = paid == typed["price"] * quantity if "price" in typed else paid >= 0
    return fair and total == {typed["name"]: quantity}


def _only(good, holds):
    return lambda each, typed: all(change.keys() == {good} and holds(change[good], typed) for change in each)


# What each command may do, given every holder's changes and the options. Any other may change no goods.
ALLOWED = {
    "item give": _given,
    "item add": _bought,
    "item remove": lambda each, typed: [list(change.values()) for change in each] == [[-1]],
    "item edit": lambda each, typed: "quantity" in typed or not sum(each[0].values()),
    "money": _paid,
    "award money": _awarded_money,
    "award item": lambda each, typed: all(change == {typed["name"]: 1} for change in each),
    # Open Mind adds 1.
    "award xp": _only("xp", lambda change, typed: change - typed["amount"] in (0, 1)),
    "xp burn": _only("xp", lambda change, typed: change == -1),
    "xp spend": _only("xp", lambda change, typed: change < 0),
    "gm set": lambda each, typed: [list(change) for change in each] == [[typed["field"]]],
}


def _check_goods(table, deed):
    if deed.undo or not (each := list(changes(deed).values())):
        return
    if deed.command in _USES and _is_one_use(deed):
        fair = True
    elif deed.command:
        fair = deed.command in ALLOWED and ALLOWED[deed.command](each, deed.options)
    elif deed.label == "Complete":
        # It is one award, to which Open Mind adds 1, and FAITH characters get none of it.
        paid = [change["xp"] for change in each if change.keys() == {"xp"}]
        games = {deed.after.holders[number].game for number in changes(deed)}
        fair = len(paid) == len(each) and 0 < min(paid) >= max(paid) - 1 and games == {"rbf"}
    elif "(1 XP" in deed.label or "Reroll" in deed.label:
        fair = each == [{"xp": -1}]
    else:
        only_xp = all(change.keys() == {"xp"} for change in each)
        fair = (_XP_LABELS if only_xp else _OTHER_LABELS).match(deed.label)
    if not fair or not deed.entries:
        table.fault(RULE, f"The goods changed by {each}.")


def _check_cards(table, books):
    for holder, piles in books.decks.items():
        cards = sorted(card for pile in piles.values() for card in pile)
        # Only the GM's deck has jokers, which are numbered after the pack.
        if cards[:52] != list(range(52)) or len(cards) != (52 if holder else len(set(cards))):
            table.fault(RULE, f"The deck of holder {holder} is not whole: {piles}")
        if len(piles["face_down"]) > (min(1, len(books.fights)) if holder else len(books.fights)):
            table.fault(RULE, f"Holder {holder} has {piles['face_down']} face down.")
    played = Counter((holder, card) for holder, piles in books.decks.items() for card in piles["in_play"])
    if played != (lying := table.inside.cards_on_table()):
        table.fault(RULE, f"The decks have {[*played]} in play, and the confrontations {[*lying]}.")


def watch(table, deed):
    if not deed.changed:
        return
    if deed.refused and deed.reply.private:
        table.fault("a refusal changes nothing", deed.reply.text)
    _check_goods(table, deed)
    if deed.after.decks:
        _check_cards(table, deed.after)


def check_xp(table):
    """Each character's XP is what their log adds up to."""
    logged = table.inside.xp_in_log()
    for number, each in table.books.holders.items():
        if each.goods["xp"] != logged.get(number, 0):
            table.fault(RULE, f"{each.name} has {each.goods['xp']} XP, and the log {logged.get(number)}.")
