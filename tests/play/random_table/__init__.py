"""A table whose members type and tap at random, and what must hold whatever they do.

A new command needs a `Move` in `commands.py`, whose options may plant a secret with `s.secret()`. If it makes
or uses up goods, it needs a line in `goods.ALLOWED` too. New buttons, menus and forms are found on the
screen. Only `inside.py` knows how the bot is built.
"""
