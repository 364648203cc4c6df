"""The games, as pure functions over frozen values."""

from rules import moved_names

moved_names.install()
