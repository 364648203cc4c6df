"""The text that a JSON column is stored as."""

from typing import Any

from pydantic_core import from_json, to_json

from bot.storage.models import Json


class _Encoded(dict[str, Any]):
    """A value that carries its own text."""

    def __init__(self, value: Json) -> None:
        super().__init__(value)
        self.text = _encode(value)


def _encode(value: object) -> str:
    return value.text if isinstance(value, _Encoded) else to_json(value).decode()


def ahead(value: object) -> object:
    """Turn a column's JSON into text now, so that saving it holds the lock for less time."""
    return _Encoded(value) if isinstance(value, dict) else value


# pydantic's functions are several times as fast as the standard library's.
ENGINE_OPTIONS: dict[str, Any] = {"json_serializer": _encode, "json_deserializer": from_json}
