"""What is shown of a value, and the before → after between two of them."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from rules.language import N_, _, figure


class ShownFact(NamedTuple):
    """One fact, in the campaign's language. Its group says how to report it being gained or lost."""

    label: str
    value: int | str
    group: Literal["gauge", "level", "item", "talent", "entry", "hidden", "condition", "story", "uses"] = (
        "gauge"
    )
    quantity: int = 1
    # Tells it from the others in its group. Give one wherever two labels could be translated alike.
    key: str = ""
    # The parts of the value, so that a change can name only those that differ.
    facts: tuple[str, ...] = ()

    @property
    def parts(self) -> tuple[str, ...]:
        """Any quantity, and then the value in its parts."""
        parts = self.facts or tuple(filter(None, [str(self.value)]))
        return (f"×{self.quantity}", *parts) if self.quantity > 1 else parts

    @property
    def details(self) -> str:
        """The value, after any quantity."""
        return ", ".join(self.parts)


_COMING_AND_GOING = {
    "item": (N_("gains {name}"), N_("loses {name}")),
    "talent": (N_("gains {name}"), N_("loses {name}")),
    "entry": (N_("adds {name}"), N_("drops {name}")),
    "hidden": (N_("hides {name}"), N_("shows {name} again")),
    "condition": (N_("now {name}"), N_("no longer {name}")),
}


def _shown(reading: ShownFact | None, absent: str) -> str:
    if reading is None:
        return absent
    return figure(reading.value) if isinstance(reading.value, int) else reading.value


def _change(label: str, was: str, now: str) -> str:
    if was and now:
        return f"{label} {was} → {now}"
    said = _("{label} is now {now}") if now else _("{label} is no longer {was}")
    return said.format(label=label, was=was, now=now) if was or now else ""


def _word(old: ShownFact | None, new: ShownFact | None) -> str:
    reading = new or old or ShownFact("", "")
    label, group = reading.label, reading.group
    if group == "story":
        return _("{label} changed").format(label=label)
    if group == "uses" and not (old and new):
        return ""
    if group not in _COMING_AND_GOING:
        absent = "0" if group == "level" else ""
        return _change(label, _shown(old, absent), _shown(new, absent))
    if not (old and new):
        details = f" ({reading.details})" if new and new.details else ""
        return _(_COMING_AND_GOING[group][new is None]).format(name=label) + details
    if old.value == new.value:
        return f"{label} ×{old.quantity} → ×{new.quantity}"
    was, now = old.parts, new.parts
    gone, come = ", ".join(f for f in was if f not in now), ", ".join(f for f in now if f not in was)
    if gone and come:
        return f"{label} ({gone}) → ({come})"
    plain = _("no details")
    return f"{label} ({old.details or plain}) → ({new.details or plain})"


def compare(before: Iterable[ShownFact], after: Iterable[ShownFact]) -> list[str]:
    """Describe each reading that differs."""
    old = {(reading.group, reading.key or reading.label): reading for reading in before}
    new = {(reading.group, reading.key or reading.label): reading for reading in after}
    changes = (_word(old.get(key), new.get(key)) for key in new | old if old.get(key) != new.get(key))
    return [each for each in changes if each]
