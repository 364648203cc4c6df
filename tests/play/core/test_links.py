"""Web addresses in members' text."""

import pytest

from cogs.ui.markup import escape


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("See https://example.com/a_b?c=d&e#f.", "See <https://example.com/a_b?c=d&e#f>."),
        ("(https://example.com/Nave_(espacial))", "(<https://example.com/Nave_(espacial)>)"),
        ("http://example.com:8080/@ana, then", "<http://example.com:8080/@ana>, then"),
        ("[safe](https://example.com)", r"\[safe\](<https://example.com>)"),
        ("https://example.com/**a** ||b||", r"<https://example.com/>\*\*a\*\* \|\|b\|\|"),
        ("https://example.com/@everyone", r"<https://example.com/>\@everyone"),
        ("https://bank.example@example.com", r"https\://bank.example\@example.com"),
        ("steam://run/1", r"steam\://run/1"),
    ],
)
def test_a_link_is_plain_and_the_rest_is_text(typed, sent):
    assert escape(typed) == sent


async def test_a_link_in_a_note_can_be_clicked(ana):
    (note,) = (await ana.run("note add", text="Map: https://example.com/deck_2")).messages
    assert "<https://example.com/deck_2>" in note.markdown
