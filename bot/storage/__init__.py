"""SQLAlchemy models, engines and queries."""

# Importing a table adds it to those that are copied and compared.
from bot.storage import ownership  # noqa: F401
