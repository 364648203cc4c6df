"""Parsing a JSON file, and saying in plain words where a hand-written one goes wrong."""

import json
import re
from typing import Any

from rules import text
from rules.errors import RuleError
from rules.fields import Document
from rules.language import N_, _

_TRAILING_COMMA = N_("Line {line} has a comma after the last entry. Remove that comma.")
# What stands where the parser stopped, and what that means. The first that fits is the cause.
_FOUND = {
    r",\s*[}\]]": _TRAILING_COMMA,
    r"```|~~~": N_("Line {line} has the ``` of a Markdown code block. Remove those lines from both ends."),
    r"//|/\*|#": N_("Line {line} has a comment, which JSON does not allow. Remove it."),
    r"[“”‘’„«»]": N_('Line {line} has curly quotes where JSON needs straight ones (").'),
    r"'": N_('Line {line} has single quotes where JSON needs double ones (").'),
    r"\\rtf": N_("Line {line} shows that it was saved as rich text. Save it as plain text."),
    r"[\xa0\u2000-\u200f\u202f\u2060\u3000\ufeff]": N_(
        "Line {line} has a special space or an invisible character at column {column}. Delete it."
    ),
    r"\s*\Z": N_("It stops at line {line} with something still open. Add the missing }} or ]."),
}
# The same, by how the parser's own message starts.
_EXPECTED = {
    "Extra data": N_("Line {line} has more text after the closing }}. Keep one object, and nothing else."),
    "Expecting ','": N_("Line {line} needs a comma or a closing bracket before column {column}."),
    "Expecting ':'": N_("Line {line} needs a colon after the key, before column {column}."),
    "Expecting property": N_('Line {line} needs a key in double quotes (") at column {column}.'),
    "Invalid \\": N_("Line {line} has a backslash at column {column}. Remove it, or write it twice."),
    "Unterminated": N_('Line {line} has text with no closing quote (").'),
    "Invalid control": N_(
        'Line {line} has text with no closing quote ("), or with a tab or control character in it.'
    ),
}
_NO_VALUE = N_("Line {line} needs a value at column {column}, such as a number or text in double quotes.")


def _cause(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if not error.doc.strip():
        return _("It is empty.")
    if before.endswith(",") and after.startswith(("}", "]")):
        return _(_TRAILING_COMMA).format(line=before.count("\n") + 1)
    found = [said for start, said in _FOUND.items() if re.match(start, after)]
    expected = [said for start, said in _EXPECTED.items() if error.msg.startswith(start)]
    otherwise = _NO_VALUE if before else N_("Line {line} must start with {{, and have nothing before that.")
    return _([*found, *expected, otherwise][0]).format(line=error.lineno, column=error.colno)


def _once_each(pairs: list[tuple[str, Any]]) -> Document:
    document: Document = {}
    for key, value in pairs:
        if key in document:
            raise RuleError(
                _("The key {key} is given twice in that file. Keep one.").format(key=text.quote(key))
            )
        document[key] = value
    return document


def parse(data: bytes) -> Document:
    """Turn a file's bytes into its top-level object."""
    try:
        document = json.loads(data, object_pairs_hook=_once_each)
    except json.JSONDecodeError as error:
        raise RuleError(text.sentences(_("That file is not JSON."), _cause(error))) from None
    except UnicodeDecodeError:
        raise RuleError(_("That file is not UTF-8 text. Save it as UTF-8 JSON and try again.")) from None
    except (ValueError, RecursionError):
        raise RuleError(_("That file has a number too long, or nesting too deep, to read.")) from None
    if not isinstance(document, dict):
        raise RuleError(_("That file should hold one JSON object, in { }."))
    return document
