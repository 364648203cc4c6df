"""Set up Starhand in `.venv`, and run it.

python3 run.py                 the bot, or the demo while there is no token
python3 run.py test [ARG...]   the tests; arguments go to pytest
python3 run.py ARG...          any `starhand` command, such as: check
"""

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extra: str = "") -> None:
    """Install the bot and any extra that is named, unless that is done and `pyproject.toml` is the same."""
    stamp, project = HOME / f"installed-{extra or 'bot'}", (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == project:
        return
    print(f"Installing into {HOME}", flush=True)
    if not any(HOME.glob("installed-*")):
        venv.create(HOME, with_pip=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f"{ROOT}[{extra}]" if extra else str(ROOT)]):
        sys.exit("The installation failed. Fix what pip says above, and run this again.")
    stamp.write_bytes(project)


def prepare(arguments: list[str]) -> list[str]:
    """Install no more than a command needs, and give the module that runs it, with its arguments."""
    if arguments[0] == "test":
        install("dev")
        return ["pytest", "--numprocesses=auto", *arguments[1:]]
    install()
    asked = subprocess.run([PYTHON, "-m", "bot.extras", *arguments], stdout=subprocess.PIPE, text=True)
    for extra in asked.stdout.split():
        install(extra)
    return ["bot", *arguments]


def wait_for(command: list[str]) -> int:
    """Run a command to its end. Ctrl-C reaches it too, and it must have time to stop by itself."""
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def main(arguments: list[str]) -> None:
    """Install what the command needs, then become it, so that signals reach it."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Starhand needs Python 3.11 or later.")
    command = [str(PYTHON), "-m", *prepare(arguments or ["start"])]
    if os.name == "nt":
        sys.exit(wait_for(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main(sys.argv[1:])
