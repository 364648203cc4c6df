"""After an undo, the numbers are those of a model that plays everything again without the entry."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from tests.play.random_table import goods, health_model
from tests.play.random_table.inside import Health

RULE = "an undo is as if it had never been"


@dataclass
class Step:
    entry: int | None
    before: object
    play: Callable


@dataclass
class Timeline:
    """All that has happened to one holder's health, or to their goods."""

    steps: list[Step] = field(default_factory=list)
    # For each undo or redo: the step that it was about, and how many steps there were by then.
    undos: list[tuple[int, int]] = field(default_factory=list)

    def without(self, undone, entry, now):
        """Give the states that may follow from leaving these entries out, `entry` being the newly changed."""
        start = next((at for at, step in enumerate(self.steps) if step.entry == entry), None)
        if start is None:
            return {now}
        self.undos.append((start, len(self.steps)))
        # A step's `before` is out of date if an earlier step has been undone or redone since.
        while earlier := [at for at, then in self.undos if at < start < then]:
            start = min(earlier)
        states = {self.steps[start].before}
        for step in self.steps[start:]:
            if step.entry not in undone:
                results = [step.play(state) for state in states]
                if None in results:
                    return None
                states = set().union(*results)
        return states


def _frozen(counts):
    return frozenset((good, count) for good, count in counts.items() if count)


def _goods_step(deed, change, now):
    """Money or XP that was set to a number stays at it. Any other change is by an amount."""
    typed = deed.options
    was_set = typed["value"].isdigit() if deed.command == "gm set" else deed.label in ("Update", "Approve")
    fixed = {good: now.goods[good] for good in change if was_set and (deed.command or good == "money")}
    return partial(_changed, change, fixed)


def _changed(change, fixed, state):
    counts = Counter(dict(state))
    counts.update(change)
    return {_frozen({**counts, **fixed})}


def _take_what_is_left(timeline, entry, state):
    """Let what was spent of a free gift stay spent, as a GM may choose. Only the rest can then be redone."""
    if not (spent := {good: -count for good, count in state if count < 0}):
        return {state}
    step = next(each for each in timeline.steps if each.entry == entry)
    rest = ({good: n - spent.get(good, 0) for good, n in each.items()} for each in step.play.args)
    step.play = partial(_changed, *rest)
    timeline.steps.append(Step(None, state, partial(_changed, spent, {})))
    return timeline.steps[-1].play(state)


class UndoModel:
    def __init__(self, table):
        self.table = table
        self.health, self.goods = defaultdict(Timeline), defaultdict(Timeline)
        self.undone = set()
        # The entry that each undo or redo is about, at the start of its chain.
        self.first = {}
        # The entries that cost nobody anything.
        self.gifts = set()

    def watch(self, deed):
        if deed.undo:
            self._check(deed)
        elif deed.entries:
            self._note(deed)
        elif deed.changed:
            self._note_unlogged(deed)
        if not deed.undo and deed.refused and "undo" in (deed.command or deed.label).lower():
            self.table.tally["undos refused"] += 1

    def _pairs(self, deed):
        was = deed.before.holders
        return [(number, was[number], now) for number, now in deed.after.holders.items() if number in was]

    def _note_unlogged(self, deed):
        for _, was, now in self._pairs(deed):
            if was.health != now.health:
                self.table.fault("every change is logged", f"{was.name}: {was.health} became {now.health}.")

    def _note(self, deed):
        def entry(number, among="patients"):
            """Give the entry that did it, where a deed has several."""
            likely = [each for each in deed.entries if number in getattr(each, among)]
            named = [each for each in deed.entries if number in each.subjects]
            return (likely or named or deed.entries)[0].number

        trade = partial(entry, among="traders")
        # Someone who enters by being named may be hit at once.
        new = [(n, now) for n, now in deed.after.holders.items() if n not in deed.before.holders and now.npc]
        hit = [(n, replace(now, health=Health()), now) for n, now in new if deed.names(now)]
        for number, was, now in self._pairs(deed) + hit:
            if (was.active or now.active or was != now) and (play := health_model.step(deed, was, now)):
                self.health[number].steps.append(Step(entry(number), was.health, play))
                if (foreseen := play(was.health)) is not None and now.health not in foreseen:
                    words = f"{was.name}: {was.health} became {now.health}, and not one of {foreseen}."
                    self.table.fault("health follows the rules", words)
        changes = goods.changes(deed)
        if all(amount > 0 for change in changes.values() for amount in change.values()):
            self.gifts.update(map(trade, changes))
        for number, change in changes.items():
            was, now = deed.before.holders.get(number), deed.after.holders[number]
            before = _frozen(was.goods if was else {})
            self.goods[number].steps.append(Step(trade(number), before, _goods_step(deed, change, now)))

    def _check(self, deed):
        tally, undo = self.table.tally, deed.undo
        entry = self.first[undo.number] = self.first.get(undo.reverses, undo.reverses)
        self.undone ^= {entry}
        tally["undos" if entry in self.undone else "redos"] += 1
        for number, was, now in self._pairs(deed):
            timeline = self.health[number]
            health = timeline.without(self.undone, entry, was.health)
            if health is None or was.build != now.build:
                tally["undos of health that the model cannot follow"] += health is None
                timeline.steps.append(Step(None, was.health, health_model.unknown))
            else:
                self._compare(entry, timeline, was.name, now.health, health)
            held = self.goods[number].without(self.undone, entry, _frozen(was.goods))
            if held and entry in self.gifts & self.undone and deed.label == "Confirm":
                held = _take_what_is_left(self.goods[number], entry, *held)
            self._compare(entry, self.goods[number], was.name, _frozen(now.goods), held)

    def _compare(self, entry, timeline, name, found, expected):
        entries = [step.entry for step in timeline.steps]
        if entry in entries:
            what = "goods" if isinstance(found, frozenset) else "health"
            self.table.tally[f"{'last' if entry == entries[-1] else 'late'} undos of {what} compared"] += 1
        if expected is not None and found not in expected:
            wanted = " or ".join(sorted(_words(each) for each in expected)) or "a refusal"
            self.table.fault(RULE, f"Without entry {entry}, {name} has {_words(found)}. Expected: {wanted}.")
            timeline.steps.append(Step(None, found, health_model.unknown))


def _words(state):
    return str(dict(sorted(state)) if isinstance(state, frozenset) else state)
