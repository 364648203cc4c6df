"""The application: services, storage and the command line."""

from rules import moved_names

moved_names.install()
