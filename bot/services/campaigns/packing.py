"""The bytes of an export: plain JSON while it is small, and gzip past that."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator

from rules import limits
from rules.errors import RuleError
from rules.fields import Document
from rules.language import _

# How a gzipped file with one object on each line begins.
_PAGED = (b'{"format":2,', b'{"format":3,')


def encode(value: object) -> bytes:
    """Write JSON on one line."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def count_values(data: bytes) -> int:
    """Count JSON's keys and values, or a few more, without parsing it."""
    return sum(map(data.count, b",:[{"))


def size_limit(filename: str) -> int:
    """Give the most bytes that a campaign file with this name can have."""
    return limits.CAMPAIGN_PACKED if filename.lower().endswith(".gz") else limits.CAMPAIGN_FILE


class _Gzipper:
    """Takes a file piece by piece, and refuses with `too_large` as soon as it is past the limits."""

    def __init__(self, too_large: str) -> None:
        self.too_large = too_large
        self._packed, self._size = bytearray(), 0
        self._gzip = zlib.compressobj(6, wbits=31)

    def _add(self, packed: bytes) -> None:
        self._packed += packed
        if len(self._packed) > limits.CAMPAIGN_PACKED or self._size > limits.CAMPAIGN_PAGES:
            raise RuleError(self.too_large)

    def write(self, piece: bytes) -> None:
        """Add to the file."""
        self._size += len(piece)
        self._add(self._gzip.compress(piece))

    def packed(self) -> bytes:
        """End the file, and give it gzipped."""
        self._add(self._gzip.flush())
        return bytes(self._packed)


class Packer(_Gzipper):
    """Also keeps the file as plain JSON, for as long as it is small."""

    def __init__(self, too_large: str) -> None:
        super().__init__(too_large)
        self._plain: list[bytes] = []

    def write(self, piece: bytes) -> None:
        """Add to the file."""
        super().write(piece)
        if self._size <= limits.CAMPAIGN_FILE:
            self._plain.append(piece)

    def finish(self) -> tuple[bytes, str]:
        """End the file, and give its bytes and its ending."""
        if self._size <= limits.CAMPAIGN_FILE:
            return b"".join(self._plain), ".json"
        return self.packed(), ".json.gz"


class CampaignWriter:
    """Writes a campaign as one object and as pages, and drops the object once that is too large.

    A page holds its rows by column, which packs far tighter.
    """

    def __init__(self, head: Document, tables: list[str], too_large: str) -> None:
        self._head, self._packer, self._rows = encode(head), _Gzipper(too_large), 0
        self._lists: dict[str, list[bytes]] = {key: [] for key in tables}
        self._packer.write(empty := encode(head | self._lists) + b"\n")
        self._size, self._values = len(empty), count_values(empty)

    @property
    def _small(self) -> bool:
        return self._size <= limits.CAMPAIGN_FILE and self._values <= limits.CAMPAIGN_VALUES

    def write(self, key: str, rows: list[Document]) -> None:
        """Add a page of one table."""
        self._rows += len(rows)
        if self._rows > limits.CAMPAIGN_ROWS:
            raise RuleError(self._packer.too_large)
        self._packer.write(encode({key: {name: [row[name] for row in rows] for name in rows[0]}}) + b"\n")
        if self._small:
            self._lists[key].append((listed := encode(rows))[1:-1])
            self._size, self._values = self._size + len(listed), self._values + count_values(listed)
        else:
            self._lists.clear()

    def finish(self) -> tuple[bytes, str]:
        """Give the file's bytes and its ending."""
        if not self._small:
            return self._packer.packed(), ".jsonl.gz"
        lists = (b',"%s":[%s]' % (key.encode(), b",".join(pages)) for key, pages in self._lists.items())
        return b"".join([self._head[:-1], *lists, b"}"]), ".json"


def _unpacked(data: bytes) -> Iterator[bytes]:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            paged = file.read(len(_PAGED[0])) in _PAGED
            file.seek(0)
            if not paged:
                yield file.read(limits.CAMPAIGN_UNPACKED + 1)
                return
            while line := file.readline(limits.CAMPAIGN_UNPACKED + 1):
                limits.file_size(file.tell(), limits.CAMPAIGN_PAGES)
                yield line
    except (OSError, EOFError, zlib.error):
        raise RuleError(_("That file is named .gz but is not whole gzip data. Export it again.")) from None


def objects(data: bytes, filename: str) -> Iterator[bytes]:
    """Give the text of each JSON object in a campaign file, once it is known to be small enough to parse."""
    limits.file_size(len(data), size_limit(filename))
    for each in _unpacked(data) if filename.lower().endswith(".gz") else [data]:
        limits.file_size(len(each), limits.CAMPAIGN_UNPACKED)
        if count_values(each) > limits.CAMPAIGN_VALUES:
            words = _("That file is too large: the limit is {limit:,} JSON keys and values.")
            raise RuleError(words.format(limit=limits.CAMPAIGN_VALUES))
        yield each
