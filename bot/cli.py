"""The `starhand` command. Whatever a host can mend ends it with one line, and no traceback."""

import argparse
import asyncio
import os
import sys
from collections.abc import Sequence
from contextlib import aclosing
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from bot import process
from bot.settings import SettingError, read_settings
from bot.storage import backups, copies, files, in_use, ownership, schema
from bot.storage.database import Database, StorageError
from rules.language import ENGLISH, LANGUAGES

# EX_CONFIG of sysexits.h. Starting again cannot help, so a supervisor should not.
BAD_SETTING = 78


async def _run(_: argparse.Namespace) -> None:
    await process.serve(read_settings())


async def _demo(arguments: argparse.Namespace) -> None:
    try:
        demo = import_module("bot.demo")
    except ModuleNotFoundError as error:
        raise SettingError(f'The demo needs {error.name}. Install it with: pip install ".[demo]"') from None
    await demo.main(serve=not arguments.no_serve, code=arguments.language)


async def _start(arguments: argparse.Namespace) -> None:
    if read_settings().discord_token:
        await _run(arguments)
    else:
        print("No DISCORD_TOKEN is set, so this is the demo.", flush=True)
        await _demo(arguments)


async def _backup(arguments: argparse.Namespace) -> None:
    source = Database(read_settings().database_url).file
    if source is None:
        raise SettingError("DATABASE_URL names PostgreSQL. Back that up with pg_dump.")
    in_use.require_current(source)
    copies.backup(source, arguments.file)
    print(f"Backed up {source} to {arguments.file}")


async def _restore(arguments: argparse.Namespace) -> None:
    file = Database(read_settings().database_url).file
    if file is None:
        raise SettingError("DATABASE_URL names PostgreSQL. Restore that with pg_restore.")
    aside = backups.restore(arguments.file, file)
    print(f"Restored {file} from {arguments.file}. Start the bot to play on.")
    print("What members have erased since that backup is back. Ask them to run /privacy erase again.")
    if aside:
        print(f"The database that was there is in {aside}. Delete that once you are sure.")


async def _check(arguments: argparse.Namespace) -> int:
    return 0 if await import_module("bot.check").run(read_settings(), arguments.channel) else 1


async def _adopt(arguments: argparse.Namespace) -> None:
    async with aclosing(Database(read_settings().database_url)) as database:
        if database.file:
            copies.require_file(database.file)
        await schema.upgrade(database)
        await ownership.hand_over(database, arguments.application)
    print(
        f"{database.location} now belongs to application {arguments.application}. "
        "A server that does not have its bot 30 days after it starts loses its data."
    )


async def _copy(arguments: argparse.Namespace) -> None:
    copies.require_file(arguments.file)
    files.require_sound(arguments.file)
    files.require_game(arguments.file)
    async with (
        aclosing(Database(f"sqlite:///{arguments.file}")) as source,
        aclosing(Database(read_settings().database_url)) as target,
    ):
        if target.file:
            raise SettingError("Set DATABASE_URL to the PostgreSQL database to copy into.")
        await schema.upgrade(source)
        await schema.upgrade(target)
        print(f"Copied {await copies.copy_rows(source, target):,} rows to {target.location}")
        in_use.note_move(arguments.file, target.location)


async def _clear_commands(arguments: argparse.Namespace) -> None:
    await process.clear_commands(read_settings(), arguments.server)
    print(f"Server {arguments.server} now has only the global commands.")


def _discord_id(typed: str) -> int:
    if not (typed.isdecimal() and 0 < int(typed) < 2**63):
        raise argparse.ArgumentTypeError("that is not one of Discord's ids, which are long numbers")
    return int(typed)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="starhand",
        description="A Discord bot that keeps the books for RBF and FAITH.",
        epilog="Settings come from the environment or .env; .env.example explains them.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('starhand')}")
    commands = parser.add_subparsers(required=True, dest="command")
    commands.add_parser("run", help="connect to Discord and play").set_defaults(action=_run)
    demo = commands.add_parser("demo", help="try both games, with no token")
    demo.add_argument("--no-serve", action="store_true", help="print the scenes, and serve no browser table")
    demo.add_argument("--language", choices=LANGUAGES, default=ENGLISH, help="the language to play in")
    demo.set_defaults(action=_demo)
    start = commands.add_parser("start", help="run if there is a token, and otherwise the demo")
    start.set_defaults(action=_start, no_serve=False, language=ENGLISH)
    check = commands.add_parser("check", help="try this installation, and say how to fix what fails")
    check.add_argument(
        "channel", metavar="CHANNEL_ID", nargs="?", type=_discord_id, help="also try sample messages here"
    )
    check.set_defaults(action=_check)
    backup = commands.add_parser("backup", help="copy the SQLite database, even while the bot runs")
    backup.add_argument("file", metavar="FILE", type=Path, help="the new file to write")
    backup.set_defaults(action=_backup)
    restore = commands.add_parser("restore", help="put a backup in the SQLite database's place")
    restore.add_argument("file", metavar="FILE", type=Path, help="the backup")
    restore.set_defaults(action=_restore)
    adopt = commands.add_parser("adopt", help="give the database to another Discord application")
    adopt.add_argument("application", metavar="APPLICATION_ID", type=_discord_id, help="the new one's id")
    adopt.set_defaults(action=_adopt)
    copy = commands.add_parser("copy", help="copy a SQLite file into the empty PostgreSQL at DATABASE_URL")
    copy.add_argument("file", metavar="FILE", type=Path, help="the SQLite file to read")
    copy.set_defaults(action=_copy)
    clear = commands.add_parser(
        "clear-commands", help="remove the commands that DEV_GUILD_ID put in a server"
    )
    clear.add_argument("server", metavar="SERVER_ID", type=int, help="what DEV_GUILD_ID was")
    clear.set_defaults(action=_clear_commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and give the exit status."""
    arguments = _parser().parse_args(argv)
    try:
        status: int | None = asyncio.run(arguments.action(arguments))
        sys.stdout.flush()
        return status or 0
    except (SettingError, StorageError, process.Unreachable) as error:
        print(f"starhand: {error}", file=sys.stderr)
        return BAD_SETTING if isinstance(error, SettingError) else 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has seen enough, as `head` does. Python would complain of it again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
