import re
from pathlib import Path

from bot.settings import Settings
from tools import rulings
from tools.reference import reference

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").glob("*.md")]


async def test_the_command_reference_is_current():
    written = (ROOT / "docs/commands.md").read_text("utf-8")
    assert written == await reference(), "run: python -m tools.reference docs/commands.md"


def test_the_rulings_page_has_the_help_topics_rulings():
    written = (ROOT / "docs/rulings.md").read_text("utf-8")
    assert written == rulings.updated(written), "run: python -m tools.rulings docs/rulings.md"


def test_every_link_between_pages_leads_somewhere():
    links = [(page, to) for page in PAGES for to in re.findall(r"\]\(([^):#]+)[#)]", page.read_text("utf-8"))]
    assert links
    assert [(page.name, to) for page, to in links if not (page.parent / to).exists()] == []


def test_the_example_settings_name_every_setting():
    named = re.findall(r"^#?([A-Z_]+)=", (ROOT / ".env.example").read_text("utf-8"), re.MULTILINE)
    assert sorted(named) == sorted(name.upper() for name in Settings.model_fields)
