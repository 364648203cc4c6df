"""Fails a run of all the play tests that leaves a command or a button unused, also with parallel workers."""

from pathlib import Path

import pytest

from tests.play.coverage import PLAYED

_PLAY = Path(__file__).parent / "play"
_played, _registered = set(), set()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_makereport(item, call):
    """Send what a test played along with its report, since workers share no memory."""
    if call.when == "call":
        item.user_properties.append(("played", sorted(PLAYED)))
        PLAYED.clear()


def pytest_runtest_logreport(report):
    for name, value in report.user_properties if report.when == "call" else ():
        {"played": _played, "registered": _registered}.get(name, set()).update(value)


def collected_all(request):
    collected = {item.path for item in request.session.items}
    return not request.config.option.keyword and collected >= set(_PLAY.rglob("test_*.py"))


def pytest_sessionfinish(session, exitstatus):
    if exitstatus == 0 and not hasattr(session.config, "workerinput") and _registered - _played:
        print(f"\nFAILED: no play test uses {sorted(_registered - _played)}")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
