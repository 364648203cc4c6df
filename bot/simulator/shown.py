"""Messages as a member sees them, read from Discord's components."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from discord import ComponentType

Json = dict[str, Any]
_MARKUP = re.compile(r"\\(.)|<(https?://[^\s>]+)>|\*\*|^-# |^#+ ", re.MULTILINE)


def walk(components: Sequence[Json]) -> Iterator[Json]:
    """Give every component, however deep."""
    for each in components:
        yield each
        yield from walk(
            [*each.get("components", ()), *(each[k] for k in ("accessory", "component") if k in each)]
        )


@dataclass(frozen=True)
class Shown:
    """One message, at one moment."""

    id: int
    channel_id: int
    private: bool
    components: Sequence[Json]
    pings: Sequence[int] = ()
    files: Mapping[str, bytes] = field(default_factory=dict)
    # The one member who sees it, if it is private.
    viewer: int | None = None

    @cached_property
    def parts(self) -> list[Json]:
        """Every component, from the top down."""
        return list(walk(self.components))

    def of(self, kind: ComponentType) -> list[Json]:
        """List the components of one kind."""
        return [each for each in self.parts if each["type"] == kind.value]

    @cached_property
    def markdown(self) -> str:
        """The words, as they were sent."""
        return "\n".join(each["content"] for each in self.of(ComponentType.text_display))

    @cached_property
    def text(self) -> str:
        """The words, as they read. A dropped die keeps its `~~`, and a time, which each app words, is `…`."""
        return _MARKUP.sub(r"\1\2", re.sub(r"<t:\d+(:\w)?>", "…", self.markdown))

    @cached_property
    def buttons(self) -> dict[str, str]:
        """Each button's label and id."""
        return {each["label"]: each["custom_id"] for each in self.of(ComponentType.button)}

    @cached_property
    def controls(self) -> list[Json]:
        """Every button and menu that can be used, even those that share a label."""
        return [each for each in self.parts if "custom_id" in each and not each.get("disabled")]

    @property
    def menus(self) -> dict[str, Json]:
        """Each menu, by its title."""
        return {each["placeholder"]: each for each in self.of(ComponentType.string_select)}

    def button(self, label: str) -> str | None:
        """Give the id of the button with this label, or else of the first that starts with it."""
        starting = (target for each, target in self.buttons.items() if each.startswith(label))
        return self.buttons.get(label) or next(starting, None)

    def menu(self, values: Sequence[str], title: str = "") -> str | None:
        """Give the id of the first menu that offers all these values."""
        for name, menu in self.menus.items():
            if name.startswith(title) and {*values} <= {option["value"] for option in menu["options"]}:
                return str(menu["custom_id"])
        return None


@dataclass(frozen=True)
class Reply:
    """All that one command or click brought about: the messages posted or changed, or a form."""

    messages: Sequence[Shown]
    form: Json | None = None

    @property
    def text(self) -> str:
        """The words of all the messages."""
        return "\n".join(each.text for each in self.messages)

    @property
    def public(self) -> str:
        """The words that everyone can see."""
        return "\n".join(each.text for each in self.messages if not each.private)

    @property
    def private(self) -> bool:
        """Whether only the member saw anything."""
        return all(each.private for each in self.messages)

    @property
    def buttons(self) -> dict[str, str]:
        """The buttons of all the messages."""
        return {label: target for each in self.messages for label, target in each.buttons.items()}

    @property
    def files(self) -> dict[str, bytes]:
        """The files of all the messages."""
        return {name: data for each in self.messages for name, data in each.files.items()}
