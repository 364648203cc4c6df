"""Runs `starhand` with Discord's addresses replaced by the stand-in's, and every other address refused.

STANDIN_PORT names the stand-in, and STANDIN_ALLOWS lists any database as [host, port] pairs.
STANDIN_SETS gives constants other values, so that a test need not sit out a real wait.
"""

import json
import os
import pkgutil
import runpy
import sys
from functools import partialmethod


def confine():
    port = int(os.environ["STANDIN_PORT"])
    allowed = {("127.0.0.1", port), *map(tuple, json.loads(os.environ.get("STANDIN_ALLOWS", "[]")))}

    def guard(event, arguments):
        if event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
            address = arguments[1]
        elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
            address = arguments
        else:
            return
        if address is not None and tuple(address[:2]) not in allowed:
            print(f"GUARD refused {address[:2]}", file=sys.stderr, flush=True)
            raise PermissionError("only the stand-in may be reached")

    # An audit hook cannot be removed, and sees every socket that any library opens through Python.
    sys.addaudithook(guard)

    import discord
    import yarl

    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")


async def _at_once(*_, **__):
    """The stand-in does not make a bot wait 5 s between one IDENTIFY and the next."""


def shorten():
    pkgutil.resolve_name("discord.Client").before_identify_hook = _at_once
    if wait := os.environ.get("STANDIN_READY_AFTER"):
        # discord.py otherwise waits 2 s after the last server, in case another comes.
        bot = pkgutil.resolve_name("discord.AutoShardedClient")
        bot.__init__ = partialmethod(bot.__init__, guild_ready_timeout=float(wait))
    for path, value in json.loads(os.environ.get("STANDIN_SETS", "{}")).items():
        owner, _, name = path.rpartition(".")
        # It must be there already.
        kind = type(getattr(pkgutil.resolve_name(owner), name))
        setattr(pkgutil.resolve_name(owner), name, tuple(value) if kind is tuple else value)


def main():
    confine()
    shorten()
    runpy.run_module(os.environ.get("STANDIN_RUNS", "bot"), run_name="__main__")


if __name__ == "__main__":
    main()
